"""Numbers out of the cells and lines of model files, with errors that name the line."""

import re
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from ltma_reports.arrays import Floats, Integers
from ltma_reports.errors import InputError
from ltma_reports.models.size import check_size

NUMBER = r"[-+]?(?:[0-9]+[.,]?[0-9]*|[.,][0-9]+)(?:[eE][-+]?[0-9]+)?|(?i:[-+]?inf(?:inity)?|nan)"
_NUMBER = re.compile(NUMBER)
_GROUPED = r"^[-+]?[1-9][0-9]{0,2}(%s[0-9]{3})+%s$"


def is_number(text: str) -> bool:
    return _NUMBER.fullmatch(text) is not None


def numbers(cells: Any, source: str, lines: Sequence[int] | Integers) -> Floats:
    """Parse cells of text; `lines` has each cell's line. Minus infinity is the log of zero."""
    column = pa.array(cells)
    try:
        values = pc.cast(column, pa.float64())
    except pa.ArrowException:
        values = _spelled_numbers(pc.fill_null(pc.cast(column, pa.string()), ""), source, lines)
    parsed: Floats = values.to_numpy(zero_copy_only=False)
    bad = ~np.isfinite(parsed)
    if bad.any() and not (parsed > 0).any():
        bad &= parsed != -np.inf
    if bad.any():
        place = int(bad.argmax())
        shown = str(column[place].as_py() or "")[:30]
        raise InputError(
            f"{source}, line {lines[place]}: expected a number, but found "
            f"{repr(shown) if shown else 'nothing'}. Correct it, or export the model again."
        )
    return parsed


def _spelled_numbers(cells: Any, source: str, lines: Sequence[int] | Integers) -> Any:
    """Numbers as spreadsheets and other locales write them; null for what is none."""

    def matching(pattern: str) -> Any:
        return pc.match_substring_regex(cells, pattern).to_numpy(zero_copy_only=False)

    cells = pc.replace_substring_regex(cells, r"[\s\x{a0}\x{202f}'’]", "")
    cells = pc.replace_substring(cells, "−", "-")
    commas, points = matching(","), matching(r"\.")
    may_group = matching(_GROUPED % (",", r"(\.[0-9]*)?"))
    if (commas & ~may_group).any():
        grouping = pa.array(matching(_GROUPED % (r"\.", "(,[0-9]*)?")))
        cells = pc.if_else(grouping, pc.replace_substring(cells, ".", ""), cells)
        cells = pc.replace_substring(cells, ",", ".")
    elif commas.any() and not points.any() and not matching(",.*,").any():
        place = int(commas.argmax())
        raise InputError(
            f"{source}, line {lines[place]}: the comma in '{cells[place]}' may mark decimals or "
            "thousands. Save the numbers with a decimal point and no thousands separator."
        )
    else:
        cells = pc.replace_substring(cells, ",", "")
    scale = pa.array(np.where(matching("%$"), 100.0, 1.0))
    cells = pc.replace_substring_regex(cells, "%$", "")
    valid = pa.array(matching(f"^(?:{NUMBER})$"))
    return pc.divide(pc.cast(pc.if_else(valid, cells, None), pa.float64()), scale)


@dataclass(frozen=True)
class Lines:
    """The lines of a file that hold its data, with their numbers."""

    source: str
    texts: Any
    numbers: Integers

    @classmethod
    def of(cls, source: str, lines: Sequence[str]) -> "Lines":
        """Leaves out blank lines, and headers and titles above the first that starts a number."""
        first = next((n for n, line in enumerate(lines) if re.match(r"\s*[-+.]?[0-9]", line)), 0)
        texts = pa.array(lines[first:], pa.large_string())
        filled = pc.not_equal(pc.utf8_trim_whitespace(texts), "")
        rows = np.flatnonzero(filled.to_numpy(zero_copy_only=False))
        if not len(rows):
            raise InputError(f"{source} is empty. Export the model again.")
        return cls(source, texts.filter(filled), rows + first + 1)

    def fields(self, pattern: str, expected: str) -> dict[str, Any]:
        """The pattern's named groups on every line, as columns."""
        found = pc.extract_regex(self.texts, f"^{pattern}$")
        if found.null_count:
            raise self.error(pc.index(found.is_null(), True).as_py(), expected)
        return {field.name: found.field(field.name) for field in found.type}

    def items(self, texts: Any, separator: str = r"\s+") -> tuple[Any, Integers]:
        """The items of one text a line, and the row that each item is in."""
        lists = pc.split_pattern_regex(pc.utf8_trim_whitespace(texts), separator)
        items, rows = pc.list_flatten(lists), pc.list_parent_indices(lists)
        return items, rows.to_numpy()

    def matrix(self, items: Any, rows: Integers) -> Floats:
        widths = np.bincount(rows, minlength=len(self.numbers))
        usual = int(np.flatnonzero(np.bincount(widths) == np.bincount(widths).max())[-1])
        if (widths != usual).any():
            row = int((widths != usual).argmax())
            raise self.error(row, f"{usual:,} weights as on the other lines, not {widths[row]:,}")
        return self.values(items, rows).reshape(-1, usual)

    def values(self, items: Any, rows: Integers | None = None) -> Floats:
        return numbers(items, self.source, self.numbers if rows is None else self.numbers[rows])

    def error(self, row: int, expected: str) -> InputError:
        return InputError(
            f"{self.source}, line {self.numbers[row]}: expected {expected}. "
            "Correct the line, or export the model again."
        )


def coded(cells: Any) -> tuple[Integers, list[str]]:
    """The distinct values in order of appearance, and each cell's place among them."""
    column = pa.array(cells)
    if isinstance(column, pa.ChunkedArray):
        column = column.combine_chunks()
    encoded = column.dictionary_encode()
    return encoded.indices.to_numpy().astype(np.int64), encoded.dictionary.to_pylist()


def whole_numbers(cells: Any) -> Integers:
    return pc.cast(cells, pa.int64()).to_numpy()


def spread(
    rows: Integers, topics: Integers, values: Floats | None, shape: tuple[int, int], source: str
) -> Floats:
    """A (rows, topics) matrix with each value added to its cell; without values, counts."""
    check_size(*shape, source)
    cells = np.bincount(rows * shape[1] + topics, weights=values, minlength=shape[0] * shape[1])
    return cells.reshape(shape).astype(np.float64, copy=False)
