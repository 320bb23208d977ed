"""Dates as people spell them. The order of day and month is never guessed."""

import re
from collections.abc import Sequence
from datetime import date, datetime, timedelta
from functools import cache
from typing import TYPE_CHECKING

import numpy as np
from numpy.typing import NDArray

from ltma_reports.corpus.tables import Table
from ltma_reports.errors import InputError
from ltma_reports.wording import natural_key

if TYPE_CHECKING:
    from dateutil.parser import parser

_MISSING = frozenset(["", "-", "?", "na", "n/a", "#n/a", "nan", "nat", "none", "null", "unknown"])
_TIME = r"(?:[T ,].*)?"
_YEAR_FIRST = re.compile(rf"(\d{{4}})(?:[-/.年] ?(\d\d?)月?(?:[-/.]? ?(\d\d?)日?)?{_TIME}|年)?")
_YEAR_LAST = re.compile(rf"(\d\d?)[-/. ] ?(\d\d?)[-/. ] ?(\d{{4}}|\d\d){_TIME}")
_MONTH_AND_YEAR = re.compile(r"(\d\d?)[-/.](\d{4})")
_QUARTER = re.compile(r"(?i)(?=.*(\d{4}))(?:\d{4}[- ]?)?Q([1-4])(?:[- /]\d{4})?")
_NUMBER = re.compile(r"(\d+)(?:[.,]\d+)?")
# Two-digit years from here on are in the 1900s, as in POSIX. Today's date must not matter.
_PIVOT = 69
# In English, German, French, Spanish, Italian, Portuguese and Dutch.
_MONTHS = (
    "jan january januar jänner janvier janv enero ene gennaio gen janeiro januari",
    "feb february februar février févr fév febrero febbraio fevereiro fev februari",
    "mar march märz mär mrz mars marzo março maart mrt",
    "apr april avril avr abril abr aprile",
    "may mai mayo maggio mag maio mei",
    "jun june juni juin junio giugno giu junho",
    "jul july juli juillet juil julio luglio lug julho",
    "aug august août agosto ago augustus",
    "sep sept september septembre septiembre settembre set setembro",
    "oct october oktober okt octobre octubre ottobre ott outubro out",
    "nov november novembre noviembre novembro",
    "dec december dezember dez décembre déc diciembre dic dicembre dezembro",
)


def parse_dates(table: Table, values: Sequence[str], order: str | None) -> NDArray[np.datetime64]:
    """Each value's day as written, or NaT. A year or a month stands for its first day."""
    index: dict[str, int] = {}
    codes = [index.setdefault(value, len(index)) for value in values]
    order = order or _evident_order(table, values, list(index))
    days = []
    for value in index:
        try:
            days.append(None if value.lower() in _MISSING else _parse(value, order))
        except (ValueError, OverflowError):
            raise InputError(
                f"{table.place(values.index(value))}: '{value[:40]}' is not a date"
                f"{f' in {order} order' if _YEAR_LAST.fullmatch(value) else ''}. "
                "Write it like 2024-03-31, or leave it blank."
            ) from None
    return np.array(days, dtype="datetime64[D]")[codes]


def reading_order(values: Sequence[str]) -> list[int]:
    """The values' positions by date if all are plainly dates, and else by natural order."""
    order = sorted(range(len(values)), key=lambda at: natural_key(values[at]))
    # Bare numbers are in order already, and only some of their lengths read as dates.
    if not all(re.search(r"\d{4}", value) and not value.isdigit() for value in values):
        return order
    try:
        days = parse_dates(Table.of("", {"": values}), values, None)
    except InputError:
        return order
    return sorted(order, key=days.tolist().__getitem__)


def _evident_order(table: Table, values: Sequence[str], distinct: Sequence[str]) -> str:
    """The order that a day above 12 shows, somewhere in the column."""
    doubtful = None
    for match in filter(None, map(_YEAR_LAST.fullmatch, distinct)):
        first, second = int(match[1]), int(match[2])
        if max(first, second) > 12:
            return "day-first" if first > 12 else "month-first"
        if first != second:
            doubtful = doubtful or match[0]
    if doubtful:
        raise InputError(
            f"{table.place(values.index(doubtful))}: '{doubtful[:40]}' could have the day or the "
            "month first. Set `date_order: day-first` or `date_order: month-first` under `corpus`."
        )
    return "day-first"


def _parse(value: str, order: str) -> date:
    if match := _YEAR_FIRST.fullmatch(value):
        if not re.fullmatch(r"\d{4}\.0", value):
            return date(int(match[1]), int(match[2] or 1), int(match[3] or 1))
    elif match := _YEAR_LAST.fullmatch(value):
        first, second, year = map(int, match.groups())
        month, day = (first, second) if order == "month-first" else (second, first)
        return date(_full_year(year), month, day)
    elif match := _MONTH_AND_YEAR.fullmatch(value):
        return date(int(match[2]), int(match[1]), 1)
    elif match := _QUARTER.fullmatch(value):
        return date(int(match[1]), 3 * int(match[2]) - 2, 1)
    if match := _NUMBER.fullmatch(value):
        return _from_number(match[1])
    # Two defaults show whether the year came from the value.
    one, other = (
        _parser().parse(value, default=datetime(year, 1, 1), ignoretz=True) for year in (4, 8)
    )
    if one != other:
        raise ValueError(value)
    return one.date()


def _from_number(digits: str) -> date:
    """Told by length: a year, a spreadsheet's day number, 202403, 20240331 or Unix time."""
    match len(digits):
        case 3 | 4:
            return date(int(digits), 1, 1)
        case 5:
            return date(1899, 12, 30) + timedelta(days=int(digits))
        case 6 | 8 | 14:
            return date(int(digits[:4]), int(digits[4:6]), int(digits[6:8] or 1))
        case 9 | 10:
            return date(1970, 1, 1) + timedelta(seconds=int(digits))
        case 12 | 13:
            return date(1970, 1, 1) + timedelta(milliseconds=int(digits))
    raise ValueError(digits)


def _full_year(year: int) -> int:
    return year if year >= 100 else year + (1900 if year >= _PIVOT else 2000)


@cache
def _parser() -> "parser":
    from dateutil.parser import parser, parserinfo

    class Spellings(parserinfo):
        MONTHS = [tuple(names.split()) for names in _MONTHS]  # type: ignore[misc]  # noqa: RUF012
        JUMP = [*parserinfo.JUMP, "de", "er"]  # noqa: RUF012

        def convertyear(self, year: int, century_specified: bool = False) -> int:
            return _full_year(year)

    return parser(Spellings())
