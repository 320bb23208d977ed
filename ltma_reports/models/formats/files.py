"""A file that may belong to a model. Each reading of it is made on first use."""

import gzip
import json
import re
import zlib
from collections.abc import Sequence
from dataclasses import dataclass, field
from functools import cached_property
from io import BytesIO
from pathlib import Path
from typing import TYPE_CHECKING, Any
from zipfile import BadZipFile

import numpy as np

from ltma_reports.config.corpus import CorpusSettings
from ltma_reports.corpus.files import File, detect_encoding, read_bytes, read_text
from ltma_reports.corpus.readers import workbook
from ltma_reports.corpus.tables import read_table
from ltma_reports.errors import InputError
from ltma_reports.limits import MAX_UNPACKED_BYTES
from ltma_reports.models.topic_ids import topic_id
from ltma_reports.wording import natural_key

if TYPE_CHECKING:
    from pandas import DataFrame

_HEAD_BYTES = 1 << 17
_LONG_HEAD_BYTES = 1 << 23
_HEAD_LINES = 30
_WORKBOOKS = (".xlsx", ".xls", ".ods")


@dataclass(eq=False)
class ModelFile:
    path: Path
    # All the files of its folder, itself included.
    folder: Sequence["ModelFile"] = field(default=(), repr=False)
    # Whether the user named this very file.
    chosen: bool = False

    @property
    def name(self) -> str:
        return self.path.name

    @cached_property
    def start(self) -> bytes:
        """The first bytes, unpacked. Formats are told from these, as the file may be a corpus."""
        try:
            with self.path.open("rb") as file:
                packed = file.peek(2)[:2] == b"\x1f\x8b"
                stream = gzip.GzipFile(fileobj=file) if packed else file
                start = stream.read(_HEAD_BYTES)
                # With a column for each term, a header and one row run to megabytes.
                if start.count(b"\n") + start.count(b"\r") < 6 and b"\0\0" not in start:
                    start += stream.read(_LONG_HEAD_BYTES - _HEAD_BYTES)
                return start
        except (OSError, EOFError, zlib.error) as error:
            raise InputError(
                f"{self.name} cannot be read or is cut short. Copy it again."
            ) from error

    @cached_property
    def head(self) -> str:
        """The first bytes as text; nothing for a binary file."""
        encoding = detect_encoding(self.start)
        return self.start.decode(encoding, "replace") if encoding else ""

    @cached_property
    def head_lines(self) -> list[str]:
        """The first lines that are not blank. Only a very long first line may be cut short."""
        lines = re.split(r"\r\n?|\n", self.head)
        if len(self.start) in (_HEAD_BYTES, _LONG_HEAD_BYTES):
            lines = lines[:-1] or lines
        return [line for line in lines if line.strip()][:_HEAD_LINES]

    @cached_property
    def lines(self) -> list[str]:
        return read_text(self.path).split("\n")

    @property
    def is_binary_table(self) -> bool:
        return self.start.startswith(b"PAR1") or self.path.suffix.lower() in _WORKBOOKS

    def table(self, header: Sequence[str] = ()) -> "DataFrame":
        """The cells as text, indexed by line or row. `header` has names from the header row."""
        if self.is_binary_table:
            return self._binary_table
        return read_table(self.path, expected=[name for name in header if name])

    @cached_property
    def _binary_table(self) -> "DataFrame":
        import pandas as pd

        if self.start.startswith(b"PAR1"):
            try:
                return frame_table(pd.read_parquet(BytesIO(read_bytes(self.path))))
            except (ValueError, OSError) as error:
                raise InputError(f"{self.name} is damaged or cut short. Save it again.") from error
        table = workbook.read(File(self.path), CorpusSettings.model_validate({"text": "topic"}))
        if table is None:
            raise InputError(f"{self.name} is not a workbook. Save it again, or as CSV.")
        # A workbook holds every number with decimals, even an id.
        columns = {place: list(map(topic_id, cells)) for place, cells in enumerate(table.columns)}
        frame = pd.DataFrame(columns, index=table.numbers)
        return frame.set_axis(list(map(topic_id, table.header)), axis="columns")

    @cached_property
    def json(self) -> Any:
        return parse_json(read_text(self.path), self.name)

    @cached_property
    def arrays(self) -> dict[str, Any]:
        """The arrays of a .npz file by name, or that of a .npy file under ""."""
        content = BytesIO(read_bytes(self.path))
        try:
            loaded = np.load(content, allow_pickle=False)
            if isinstance(loaded, np.ndarray):
                return {"": loaded}
            if sum(entry.file_size for entry in loaded.zip.infolist()) <= MAX_UNPACKED_BYTES:
                return dict(loaded)
        except (ValueError, OSError, EOFError, MemoryError, BadZipFile, zlib.error) as error:
            damaged = f"{self.name} is damaged or cut short. Save it again."
            raise InputError(
                pickled_array(self.name) if "allow_pickle" in str(error) else damaged
            ) from error
        raise InputError(
            f"{self.name} unpacks to more than {MAX_UNPACKED_BYTES:,} bytes. Use a smaller model."
        )


def frame_table(frame: "DataFrame") -> "DataFrame":
    """A DataFrame as if saved and read again: row labels are a column, and rows count from 1."""
    names = [name or "" for name in frame.index.names]
    frame = frame.reset_index(names=names, allow_duplicates=True)
    categories = {name: object for name, kind in frame.dtypes.items() if kind == "category"}
    return frame.astype(categories).rename(columns=str).set_axis(range(1, len(frame) + 1))


def pickled_array(name: str) -> str:
    return (
        f"{name} holds pickled objects, which can run code and so are never opened. "
        "Save its arrays again as numbers and plain text:\n"
        '    numpy.savez("model.npz", topic_word=weights, vocab=numpy.array(terms, dtype=str), '
        "doc_topic=mixtures)"
    )


def parse_json(text: str, source: str) -> Any:
    """The JSON value at the start of the text."""
    try:
        return json.JSONDecoder().raw_decode(text.lstrip())[0]
    except json.JSONDecodeError as error:
        raise InputError(
            f"{source}, line {error.lineno}: the JSON is damaged or cut short. Save it again."
        ) from error


def visible_entries(folder: Path) -> list[Path]:
    """Without hidden files, and the lock files of open spreadsheets."""
    try:
        entries = [path for path in folder.iterdir() if not path.name.startswith((".", "~$", "__"))]
    except OSError as error:
        raise InputError(f"The folder {folder.name} cannot be read: {error.strerror}.") from error
    return sorted(entries, key=lambda path: natural_key(path.name))


def folder_files(folder: Path) -> list[ModelFile]:
    files: list[ModelFile] = []
    files += [ModelFile(path, files) for path in visible_entries(folder) if path.is_file()]
    return files
