"""Array types and the small array operations that several stages share."""

from typing import Any

import numpy as np
from numpy.typing import NDArray

Floats = NDArray[np.floating[Any]]
Integers = NDArray[np.integer[Any]]
Mask = NDArray[np.bool_]


def divide(numerator: Floats | Integers, denominator: Floats | Integers | float) -> Floats:
    """Divide elementwise, giving 0 where the denominator is 0."""
    return numerator / np.where(denominator == 0, np.inf, denominator).astype(
        np.result_type(numerator, np.float32)
    )


def unit_rows(matrix: Floats) -> Floats:
    """Scale each row to Euclidean length 1. Zero rows stay zero."""
    return divide(matrix, np.linalg.norm(matrix, axis=1, keepdims=True))


def distributions(matrix: Floats) -> Floats:
    """Scale each non-negative row to sum 1. Zero rows stay zero."""
    return divide(matrix, matrix.sum(axis=1, keepdims=True))


def top_indices(values: Floats, count: int) -> Integers:
    """The positions of the `count` largest values, largest first; ties keep their order."""
    if count >= len(values):
        return np.argsort(-values, kind="stable")
    contenders = np.flatnonzero(values >= np.partition(values, -count)[-count])
    return contenders[np.argsort(-values[contenders], kind="stable")[:count]]


def cross_table(rows: Integers, columns: Integers, shape: tuple[int, int]) -> Integers:
    """Count the items in each pair of groups, leaving out those with -1 on either side."""
    both = (rows >= 0) & (columns >= 0)
    cells = rows[both].astype(np.int64) * shape[1] + columns[both]
    return np.bincount(cells, minlength=shape[0] * shape[1]).reshape(shape)
