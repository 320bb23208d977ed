"""The names that models give their documents: ids, file paths or mere row numbers."""

import re
from collections.abc import Sequence
from itertools import takewhile
from urllib.parse import unquote

import numpy as np

from ltma_reports.arrays import Integers

_LOCAL_PATH = re.compile(r"file:|~?[/\\]|[a-z]:[/\\]", re.IGNORECASE)
_WHOLE_NUMBER = re.compile(r"0|[1-9][0-9]{0,17}")


def without_local_folders(names: Sequence[str]) -> list[str]:
    """The names, with each absolute path cut down to what lies below the paths' common folder."""
    cleaned = list(names)
    rows = [row for row, name in enumerate(cleaned) if _LOCAL_PATH.match(name)]
    if rows:
        paths = [_steps(cleaned[row]) for row in rows]
        depth = _common_depth(paths)
        # Paths that share no more than `/home` or `C:\Users` would still show whose they are.
        short = _shortest_endings(paths) if depth < 2 else [path[depth:] for path in paths]
        for row, steps in zip(rows, short, strict=True):
            cleaned[row] = "/".join(steps)
    return cleaned


def below_common_folder(names: Sequence[str]) -> list[str]:
    """File paths, absolute or not, from their common folder down."""
    paths = [_steps(name) for name in names]
    depth = _common_depth(paths)
    return ["/".join(path[depth:]) for path in paths]


def consecutive_numbers(names: Sequence[str]) -> Integers | None:
    """The names as numbers, if they are whole numbers that leave no gap, in any order."""
    if not len(names) or not all(map(_WHOLE_NUMBER.fullmatch, names)):
        return None
    numbers = np.fromiter(map(int, names), dtype=np.int64, count=len(names))
    return numbers if np.ptp(numbers) == len(numbers) - 1 else None


def row_numbers(names: Sequence[str]) -> Integers | None:
    """The row that each name stands for, if the names just count from 0 or 1."""
    numbers = consecutive_numbers(names)
    return None if numbers is None or numbers.min() > 1 else numbers - numbers.min()


def unless_row_numbers(names: Sequence[str]) -> Sequence[str] | None:
    """None for the row labels that R, pandas and MALLET write where there are no ids."""
    rows = row_numbers(names)
    return None if rows is not None and (np.diff(rows) == 1).all() else names


def _steps(name: str) -> list[str]:
    if name[:5].lower() == "file:":
        name = unquote(name[5:])
    steps = re.split(r"[/\\]+", re.sub(r"^/*[A-Za-z]:(?=[/\\])", "", name))
    return [step for step in steps if step] or [name]


def _common_depth(paths: list[list[str]]) -> int:
    levels = zip(*{tuple(path[:-1]) for path in paths}, strict=False)
    return len(list(takewhile(lambda steps: len(set(steps)) == 1, levels)))


def _shortest_endings(paths: list[list[str]]) -> list[list[str]]:
    distinct = len(set(map(tuple, paths)))
    length = 1
    while len({tuple(path[-length:]) for path in paths}) < distinct:
        length += 1
    return [path[-length:] for path in paths]
