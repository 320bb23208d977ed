"""Exact cosine neighbours and connected components, without an n x n matrix."""

from collections.abc import Iterator
from dataclasses import dataclass

import numpy as np
from scipy.sparse import coo_array, csr_array

from ltma_reports.arrays import Floats, Integers, unit_rows

BLOCK = 128
ROWS_PER_PIVOT = 300
GROUP = 16
# Below any cosine.
NOTHING = -2.0


@dataclass(frozen=True, eq=False)
class Links:
    """An undirected graph on the rows of a matrix."""

    # (E, 2), the lower row first, in ascending order.
    edges: Integers
    # (E,), each edge's cosine.
    similarities: Floats
    # Each row's number of links if it could pick any number.
    degrees: Integers


def link_neighbours(units: Floats, threshold: float, fewest: int, most: int) -> Links:
    """TopicView's edge rule (5.2.1) on two or more unit rows.

    A row picks its `fewest` nearest rows, then those with a cosine above `threshold`, up to
    `most` in all. Two rows are linked when either picks the other.
    """
    size = len(units)
    fewest = min(fewest, size - 1)
    most = min(max(most, fewest), size - 1)
    picks = np.zeros((size, most), np.intp)
    cosines = np.full((size, most), NOTHING, np.float32)
    above = np.zeros(size, np.intp)

    for rows, columns in _within_reach(units, threshold):
        block = _cosines(units[rows], _padded(units[columns]), len(columns))
        block[np.arange(len(rows)), np.searchsorted(columns, rows)] = NOTHING
        above[rows] = (block > threshold).view(np.uint8).sum(axis=1, dtype=np.uint32)
        count = min(most, len(columns))
        best, cosines[rows, :count] = _largest(block, count)
        picks[rows, :count] = columns[best]

    everything = _padded(units)
    for rows in _blocks(np.flatnonzero(above < fewest)):
        block = _cosines(units[rows], everything, size)
        block[np.arange(len(rows)), rows] = NOTHING
        picks[rows, :fewest], cosines[rows, :fewest] = _largest(block, fewest)

    rows, ranks = np.nonzero(np.arange(most) < np.maximum(above, fewest)[:, None])
    picked = picks[rows, ranks]
    codes = np.minimum(rows, picked) * size + np.maximum(rows, picked)
    codes, first = np.unique(codes, return_index=True)
    edges = np.column_stack(np.divmod(codes, size)).astype(np.int32)
    similarities = np.minimum(cosines[rows, ranks][first], 1)
    weak = edges[similarities <= threshold]
    return Links(edges, similarities, above + np.bincount(weak.ravel(), minlength=size))


def connected_groups(units: Floats, edges: Integers, threshold: float) -> Integers:
    """Each row's component, largest first, under `edges` plus all cosines above `threshold`."""
    pieces = _components(edges, len(units))
    order = np.argsort(pieces, kind="stable")
    starts = np.flatnonzero(np.diff(pieces[order], prepend=-1))
    by_piece = units[order].T
    joins = [np.empty((0, 2), np.intp)]
    # Any link between two pieces has an end outside the largest.
    for rows in _blocks(np.flatnonzero(pieces > 0)):
        near = np.logical_or.reduceat(units[rows] @ by_piece > threshold, starts, axis=1)
        row, piece = np.nonzero(near)
        joins.append(np.column_stack([pieces[rows[row]], piece]))
    return largest_first(_components(np.concatenate(joins), len(starts))[pieces])[0]


def nearest_rows(queries: Floats, units: Floats) -> Integers:
    """For each query, the unit row with the highest cosine."""
    nearest = np.empty(len(queries), np.intp)
    for rows in _blocks(np.arange(len(queries))):
        nearest[rows] = (queries[rows] @ units.T).argmax(axis=1)
    return nearest


def largest_first(groups: Integers) -> tuple[Integers, Integers]:
    """Renumber groups by falling size. Returns the new numbers, and the old ones in new order."""
    order = np.argsort(-np.bincount(groups), kind="stable")
    return np.argsort(order)[groups].astype(np.int32), order


def _components(edges: Integers, size: int) -> Integers:
    from scipy.sparse.csgraph import connected_components

    graph = coo_array((np.ones(len(edges), bool), (edges[:, 0], edges[:, 1])), shape=(size, size))
    return largest_first(connected_components(graph, directed=False)[1])[0]


def _within_reach(units: Floats, threshold: float) -> Iterator[tuple[Integers, Integers]]:
    """Blocks of rows, each with all rows whose cosine to one of them may pass `threshold`.

    A block lies within some angle of a pivot, so by the triangle inequality its neighbours lie
    within that angle plus the threshold's.
    """
    size = len(units)
    pivots = units[::ROWS_PER_PIVOT]
    for _ in range(3):
        owners = (units @ pivots.T).argmax(axis=1)
        members = csr_array((np.ones(size, np.float32), (owners, np.arange(size))))
        pivots = unit_rows(members @ units)
    for pivot in np.unique(owners):
        closeness = units @ pivots[pivot]
        rows = np.flatnonzero(owners == pivot)
        for block in _blocks(rows[np.argsort(-closeness[rows], kind="stable")]):
            # The margins cover float32 rounding.
            radius = np.arccos(np.clip(closeness[block[-1]] - 1e-5, -1, 1))
            reach = np.cos(min(radius + np.arccos(threshold), np.pi)) - 1e-4
            yield block, np.flatnonzero(closeness >= reach)


def _blocks(rows: Integers) -> Iterator[Integers]:
    return (rows[start : start + BLOCK] for start in range(0, len(rows), BLOCK))


def _padded(units: Floats) -> Floats:
    return np.concatenate([units, np.zeros((-len(units) % GROUP, units.shape[1]), units.dtype)])


def _cosines(queries: Floats, padded: Floats, width: int) -> Floats:
    block = queries @ padded.T
    block[:, width:] = NOTHING
    return block


def _largest(block: Floats, count: int) -> tuple[Integers, Floats]:
    """The columns and values of each row's `count` largest entries, largest first."""
    groups = block.shape[1] // GROUP
    row = np.arange(len(block))[:, None]
    if groups > count:
        # The largest entries lie in the groups with the largest maxima, and maxima are cheap.
        maxima = block.reshape(len(block), GROUP, groups).max(axis=1)
        best = np.argpartition(maxima, -count, axis=1)[:, -count:]
        columns = (best[:, :, None] + groups * np.arange(GROUP)).reshape(len(block), -1)
        values = block.ravel().take(columns + row * block.shape[1])
        columns = columns[row, np.argpartition(values, -count, axis=1)[:, -count:]]
    else:
        columns = np.argpartition(block, -count, axis=1)[:, -count:]
    columns = columns[row, np.argsort(-block[row, columns], axis=1, kind="stable")]
    return columns, block[row, columns]
