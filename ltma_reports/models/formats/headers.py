"""Telling tables by their column names, in any letter case and under any title."""

import re
from collections.abc import Callable, Iterator, Sequence
from typing import TYPE_CHECKING, Any

from ltma_reports.corpus.tables import SEPARATORS
from ltma_reports.errors import InputError
from ltma_reports.models.formats.files import ModelFile

if TYPE_CHECKING:
    from pandas import DataFrame

ID_COLUMNS = ("document_id", "doc_id", "docid", "id")
DOCUMENT_COLUMNS = ("document", "doc", *ID_COLUMNS, "filename", "file")
# A wider table has a column for each term, among which any column name may occur.
MOST_COLUMNS = 50
TERM_COLUMNS = ("term", "word", "keyword", "token")


def column_key(name: object) -> str:
    return re.sub(r"[\s.-]+", "_", str(name).strip().strip("\"'").strip().casefold())


def find_column(table: "DataFrame", names: Sequence[str]) -> Any:
    """The table's own spelling of the first of the names that it has, or None."""
    columns = {column_key(column): column for column in reversed(table.columns)}
    return next((columns[name] for name in names if name in columns), None)


def head_rows(file: ModelFile) -> Iterator[list[list[str]]]:
    """The cells of the first rows under each separator, the likeliest first.

    They are split roughly: enough to tell a layout, not to read it.
    """
    if file.is_binary_table:
        try:
            table = file.table()
        except InputError:
            return
        yield [
            list(map(str, row)) for row in (table.columns, *table.head().astype(object).to_numpy())
        ]
        return
    lines = file.head_lines
    for separator in sorted(SEPARATORS, key=lambda mark: -sum(mark in line for line in lines)):
        rows = [[cell.strip().strip('"') for cell in line.split(separator)] for line in lines]
        yield [row for row in rows if any(row)]


def find_header(file: ModelFile, is_header: Callable[[Sequence[str]], bool]) -> list[str]:
    """The cells of the first row whose column keys pass the test; none if no early row does."""
    rows = (row for rows in head_rows(file) for row in rows[:12])
    return next((row for row in rows if is_header([column_key(cell) for cell in row])), [])
