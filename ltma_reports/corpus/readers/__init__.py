"""The formats that texts come in, each told by its content."""

from collections.abc import Callable
from pathlib import Path

from ltma_reports.config.corpus import CorpusSettings
from ltma_reports.corpus.files import File
from ltma_reports.corpus.readers import (
    bag_of_words,
    delimited,
    folder,
    json_records,
    lines,
    parquet,
    pickles,
    workbook,
)
from ltma_reports.corpus.tables import Table

Reader = Callable[[File, CorpusSettings], Table | bag_of_words.Bag | None]

# Asked in this order. Each gives None for a file that is not its own.
READERS: tuple[Reader, ...] = (
    pickles.read,
    parquet.read,
    workbook.read,
    json_records.read,
    bag_of_words.read,
    delimited.read,
)


def read_path(path: Path, settings: CorpusSettings) -> Table | bag_of_words.Bag:
    if path.is_dir():
        return bag_of_words.read_folder(path, settings) or folder.read(path, settings)
    file = File(path, settings.encoding)
    found = (reader(file, settings) for reader in READERS)
    return next(filter(None, found), None) or lines.read(file)
