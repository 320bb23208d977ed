"""lda-c's bag of words: a line a document, with its number of terms and then `term:count`s."""

import re
import unicodedata
from dataclasses import dataclass
from pathlib import Path

import numpy as np
from numpy.typing import NDArray
from scipy.sparse import csr_array

from ltma_reports.config.corpus import CorpusSettings
from ltma_reports.corpus.files import File, read_text
from ltma_reports.corpus.fingerprints import fingerprints
from ltma_reports.corpus.readers.lines import filled_lines
from ltma_reports.errors import InputError

_LINE = re.compile(r"\d{1,9}(?:[ \t]+\d{1,9}:\d{1,9})*+")
_OPENING = re.compile(r"\s*(?:0\s+)*\d+(?:[ \t]+\d+:\d+)++[ \t]*(?:\n|\d*:?$)")
# A folder with more files than lda-c reads and writes is a folder of texts.
_MOST_FILES = 10


@dataclass(frozen=True, eq=False)
class Bag:
    name: str
    counts: csr_array
    words: list[str]
    # Equal for documents with the same line.
    identities: NDArray[np.uint64]


def read(file: File, settings: CorpusSettings) -> Bag | None:
    if not _OPENING.match(file.head):
        return None
    vocabulary = settings.vocabulary or _vocabulary_beside(file)
    listed = unicodedata.normalize("NFC", read_text(vocabulary, settings.encoding))
    words = [word.strip() for word in listed.rstrip().split("\n")]
    lines = {number: line.strip() for number, line in filled_lines(file).items()}
    rows = [_parse(file, number, line) for number, line in lines.items()]
    offsets = np.cumsum([0, *map(len, rows)], dtype=np.int32)
    columns, values = np.concatenate(rows).T
    if columns.max() >= len(words):
        raise InputError(
            f"{file.name}: uses term {columns.max()}, counting from 0, but {vocabulary.name} has "
            f"only {len(words):,} lines. Use the vocabulary that was saved with it."
        )
    index: dict[str, int] = {}
    merged = np.array([index.setdefault(word, len(index)) for word in words], dtype=np.int32)
    counts = csr_array(
        (values.astype(np.float32), merged[columns], offsets), shape=(len(rows), len(index))
    )
    counts.sum_duplicates()
    counts.eliminate_zeros()
    return Bag(file.name, counts, list(index), fingerprints(lines.values()))


def read_folder(folder: Path, settings: CorpusSettings) -> Bag | None:
    """The bag in a folder that holds little besides it and its vocabulary."""
    files = sorted(path for path in folder.glob("[!.]*") if path.is_file())
    if len(files) > _MOST_FILES or not any(map(_is_vocabulary, files)):
        return None
    bags = (read(File(path, settings.encoding), settings) for path in files)
    return next(filter(None, bags), None)


def _is_vocabulary(path: Path) -> bool:
    return "vocab" in path.name.lower()


def _vocabulary_beside(file: File) -> Path:
    found = [path for path in file.path.parent.glob("*") if _is_vocabulary(path)]
    found = [path for path in found if path.name.startswith(file.path.stem)] or found
    if len(found) != 1:
        raise InputError(
            f"{file.name}: is a bag of words, which needs its list of words. "
            "Name that file in `corpus.vocabulary`."
        )
    return found[0]


def _parse(file: File, number: int, line: str) -> NDArray[np.int32]:
    """A line's (term, count) pairs."""
    if _LINE.fullmatch(line):
        numbers = np.array(line.replace(":", " ").split(), dtype=np.int32)
        if len(numbers) == 2 * numbers[0] + 1:
            return numbers[1:].reshape(-1, 2)
    raise InputError(
        f"{file.name}, line {number}: should give a number of terms, then that many "
        "`term:count` pairs. Correct it."
    )
