"""Tables as people save them: any separator, a title above the header, blank rows."""

import csv
import io
import unicodedata
from collections import Counter
from collections.abc import Collection, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from itertools import islice
from pathlib import Path
from typing import TYPE_CHECKING, Any

from ltma_reports import limits
from ltma_reports.corpus.files import File
from ltma_reports.errors import InputError
from ltma_reports.wording import counted

if TYPE_CHECKING:
    from pandas import DataFrame


SEPARATORS = "\t;,|"
# The separator of a table with one column: a character that no text holds.
_NO_SEPARATOR = "\uffff"
_HEAD_ROWS = 50

Row = tuple[int, Sequence[Any]]


@dataclass(frozen=True)
class Table:
    """Named columns, and the number that the user knows each row by."""

    name: str
    header: Sequence[str]
    columns: Sequence[Sequence[Any]]
    numbers: Sequence[int]
    # What `numbers` counts.
    unit: str = "line"
    notes: tuple[str, ...] = ()

    @classmethod
    def of(cls, name: str, columns: Mapping[str, Sequence[Any]], unit: str = "row") -> "Table":
        """A table whose rows are numbered from 1."""
        size = len(next(iter(columns.values()), ()))
        return cls(name, list(columns), list(columns.values()), range(1, size + 1), unit)

    def place(self, row: int) -> str:
        return f"{self.name}, {self.unit} {self.numbers[row]}"


@dataclass(frozen=True)
class Layout:
    separator: str
    # The line on which the header starts.
    header_line: int
    header: Sequence[str]
    # The share of the first rows that are as wide as the header.
    evenness: float


def column_key(name: object) -> str:
    """A column's name without the differences that people do not mean."""
    spaced = unicodedata.normalize("NFKC", str(name)).replace("_", " ").replace("-", " ")
    return " ".join(spaced.casefold().split())


def read_table(
    path: Path, encoding: str | None = None, *, expected: Collection[str] = ()
) -> "DataFrame":
    """A delimited file as strings, indexed by line number.

    The header is the first row to hold one of the `expected` names, in any letter case, or else
    the first row that is as full as those below. A column without a name is named "".
    """
    import pandas as pd

    file = File(path, encoding)
    table = parse_table(file, find_layout(file, expected))
    frame = pd.DataFrame(dict(enumerate(table.columns)), index=table.numbers, dtype=str)
    return frame.set_axis(table.header, axis="columns")


def find_layout(file: File, expected: Collection[str]) -> Layout:
    """The separator and header under which the start of the file looks most like a table."""
    layouts = [_layout(file.head, mark, expected) for mark in SEPARATORS + _NO_SEPARATOR]

    def merit(layout: Layout) -> tuple[bool, bool, float, int]:
        named = names_any(layout.header, expected)
        if layout.separator == _NO_SEPARATOR:
            return named, True, 0.5, 1
        return named, len(layout.header) > 1, layout.evenness, len(layout.header)

    best = max(layouts, key=merit)
    if not best.header:
        raise InputError(f"{file.name}: is empty.")
    return best


def _layout(head: str, separator: str, expected: Collection[str]) -> Layout:
    rows = list(islice(filled_rows(_split(io.StringIO(head), separator)), _HEAD_ROWS))
    if not rows:
        return Layout(separator, 1, (), 0)
    position = find_header([cells for _, cells in rows], expected)
    line, header = rows[position]
    widths = Counter(len(cells) for _, cells in rows[position + 1 :])
    even = widths[len(header)] + 0.9 * widths[len(header) + 1]
    return Layout(separator, line, header, even / widths.total() if widths else 0)


def names_any(cells: Iterable[object], names: Collection[str]) -> bool:
    return not set(map(column_key, names)).isdisjoint(map(column_key, cells))


def find_header(rows: Sequence[Sequence[Any]], expected: Collection[str]) -> int:
    """The position of the header among the first rows, none of which is blank."""
    filled = [sum(map(_is_filled, cells)) for cells in rows[:_HEAD_ROWS]]
    usual = Counter(reversed(filled)).most_common(1)[0][0]
    # A title fills one cell, or a few where it holds the separator. R leaves a corner cell out.
    full = [row for row, count in enumerate(filled) if count >= max(min(usual, 2), usual - 1)]
    named = [row for row in range(len(filled)) if names_any(rows[row], expected)]
    if named:
        return next((row for row in named[:2] if row in full), named[0])
    first = full[0]
    width = len(rows[first + 1]) if first + 1 < len(rows) else 0
    is_title = len(rows[first]) < width and not any(map(_is_number, rows[first + 1]))
    return first + is_title


def _is_filled(cell: object) -> bool:
    return cell != "" and not (isinstance(cell, str) and cell.isspace())


def _is_number(cell: object) -> bool:
    return str(cell).lstrip("-")[:1].isdigit()


def filled_rows(rows: Iterable[Row]) -> Iterator[Row]:
    return (row for row in rows if any(map(_is_filled, row[1])))


class _QuoteError(Exception):
    """Holds the line of a row whose quotation marks do not pair."""


def _split(lines: Iterable[str], separator: str, **dialect: Any) -> Iterator[Row]:
    """Each row with the line on which it starts."""
    csv.field_size_limit(limits.MAX_UNPACKED_BYTES)
    spaced = separator != _NO_SEPARATOR
    reader = csv.reader(lines, delimiter=separator, skipinitialspace=spaced, **dialect)
    line = 1
    try:
        for cells in reader:
            yield line, cells
            line = reader.line_num + 1
    except csv.Error:
        raise _QuoteError(line) from None


def table_rows(file: File, layout: Layout, **dialect: Any) -> Iterator[Row]:
    """The header and the rows below it, without blank ones."""
    lines = islice(file.open(), layout.header_line - 1, None)
    # A table of one column writes a blank cell as "", to tell it from a blank line.
    blank_cell = [""] if len(layout.header) == 1 else None
    rows = _split(lines, layout.separator, **dialect)
    return (row for row in rows if any(map(str.strip, row[1])) or row[1] == blank_cell)


def parse_table(file: File, layout: Layout) -> Table:
    def parse(**dialect: Any) -> Table:
        rows = table_rows(file, layout, **dialect)
        return tabulate(file.name, rows, "line", layout.header_line - 1)

    try:
        return parse(strict=True)
    except _QuoteError as error:
        line = error.args[0] + layout.header_line - 1
    # Tab-separated files are often written with no quoting, so their marks are just text.
    if layout.separator in ("\t", "|", _NO_SEPARATOR):
        return parse(quoting=csv.QUOTE_NONE)
    raise InputError(
        f"{file.name}, line {line}: a quotation mark is not closed where its cell ends. "
        'Close it, and write "" for a quotation mark inside a cell.'
    )


def tabulate(name: str, rows: Iterator[Row], unit: str, skipped: int = 0) -> Table:
    """A table from its header row and the rows below it. Cells never shift between columns."""
    _, first = next(rows)
    header = [str(cell).strip() for cell in first]
    numbers, body = [], []
    for number, cells in rows:
        # Files that were joined end to end repeat their header.
        if cells != first or len(first) == 1:
            numbers.append(number + skipped)
            body.append(cells)
    while not header[-1] and not any(
        any(map(_is_filled, cells[len(header) - 1 :])) for cells in body
    ):
        header.pop()
    if _has_row_names(len(header), body):
        header.insert(0, "")
    width = len(header)
    for number, cells in zip(numbers, body, strict=True):
        if len(cells) != width and (len(cells) < width or any(map(_is_filled, cells[width:]))):
            raise InputError(
                f"{name}, {unit} {number}: has {counted(len(cells), 'field')}, but the header has "
                f"{width}. Give every row all its fields, and put quotation marks around a cell "
                "that holds the separator."
            )
    columns = [[cells[column] for cells in body] for column in range(width)]
    return Table(name, header, columns, numbers, unit)


def _is_cut_text(body: Sequence[Sequence[Any]], width: int) -> bool:
    """Whether the last two cells of every row could be the halves of one sentence."""
    return all(" " in str(cells[width - 1]) for cells in body)


def _has_row_names(width: int, body: Sequence[Sequence[Any]]) -> bool:
    """R's `write.table` gives every row a unique name, and the header no cell for it."""
    return (
        len(body) > 1
        and all(len(cells) == width + 1 for cells in body)
        and any(_is_filled(cells[-1]) for cells in body)
        and len({cells[0] for cells in body}) == len(body)
        # Otherwise it is as likely that every text holds one unquoted separator.
        and (_is_number(body[0][-1]) or (body[0][0] == "1" and not _is_cut_text(body, width)))
    )
