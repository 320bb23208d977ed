"""How alike two groupings of the same documents are."""

from dataclasses import dataclass

import numpy as np

from ltma_reports.arrays import Integers


@dataclass(frozen=True)
class Agreement:
    """Each score is symmetric, and 1 for groupings that differ only in their names."""

    # The share of document pairs that both groupings join or both separate.
    rand: float
    # The share that both join, among the pairs that either joins.
    jaccard: float
    # Rand, rescaled so that chance gives 0.
    adjusted_rand: float
    # Mutual information over the mean of the two entropies.
    nmi: float
    # How many documents both groupings hold.
    documents: int


def agreement(a: Integers, b: Integers) -> Agreement | None:
    """Compare two assignments, leaving out -1. None if under two documents are in both."""
    both = (a >= 0) & (b >= 0)
    documents = int(both.sum())
    if documents < 2:
        return None
    a, b = a[both].astype(np.int64), b[both].astype(np.int64)
    # Only the occupied cells: a full cross-table of many small groups would be quadratic.
    cells = np.unique(a * (b.max() + 1) + b, return_counts=True)[1]
    sizes_a, sizes_b = np.bincount(a), np.bincount(b)

    pairs = documents * (documents - 1) // 2
    in_a, in_b, in_both = _pairs(sizes_a), _pairs(sizes_b), _pairs(cells)
    if in_a == in_b == in_both:
        return Agreement(1.0, 1.0, 1.0, 1.0, documents)
    expected = in_a * in_b / pairs
    entropies = _entropy(sizes_a) + _entropy(sizes_b)
    return Agreement(
        rand=1 - (in_a + in_b - 2 * in_both) / pairs,
        jaccard=in_both / (in_a + in_b - in_both),
        adjusted_rand=(in_both - expected) / ((in_a + in_b) / 2 - expected),
        nmi=max(0.0, 2 * (entropies - _entropy(cells)) / entropies),
        documents=documents,
    )


def _pairs(sizes: Integers) -> int:
    return int((sizes * (sizes - 1) // 2).sum())


def _entropy(sizes: Integers) -> float:
    shares = sizes[sizes > 0] / sizes.sum()
    return float(-(shares * np.log(shares)).sum())
