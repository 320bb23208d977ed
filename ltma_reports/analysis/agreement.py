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
    """Compare two assignments, leaving out -1. None if under two documents are in both.

    Of the six pairs below, both join one, both separate two, and either joins four:

    >>> scores = agreement(np.array([0, 0, 1, 1]), np.array([0, 0, 0, 1]))
    >>> scores.rand, scores.jaccard
    (0.5, 0.25)
    """
    both = (a >= 0) & (b >= 0)
    documents = int(both.sum())
    if documents < 2:
        return None
    cells = shared_counts(a, b)[:, 2]
    sizes_a, sizes_b = np.bincount(a[both]), np.bincount(b[both])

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


def shared_counts(a: Integers, b: Integers) -> Integers:
    """A row (group of a, group of b, documents) for each occupied cell, leaving out -1.

    A full cross-table of many small groups would be quadratic.
    """
    both = (a >= 0) & (b >= 0)
    width = int(b.max(initial=0)) + 1
    cells, counts = np.unique(a[both].astype(np.int64) * width + b[both], return_counts=True)
    return np.column_stack([*np.divmod(cells, width), counts])


def label_mixes(groups: Integers, labels: Integers, most: int) -> list[list[list[int]]]:
    """For each group, its `most` commonest labels, each as [label, documents]."""
    mixes: list[list[list[int]]] = [[] for _ in range(int(groups.max()) + 1)]
    cells = shared_counts(groups, labels)
    for group, label, count in cells[np.argsort(-cells[:, 2], kind="stable")].tolist():
        if len(mixes[group]) < most:
            mixes[group].append([label, count])
    return mixes


def purity(groups: Integers, labels: Integers) -> tuple[int, int]:
    """How many groups hold one label only, and how many of those hold all of that label."""
    group, label, _ = shared_counts(groups, labels).T
    pure = np.bincount(group)[group] == 1
    return int(pure.sum()), int((pure & (np.bincount(label)[label] == 1)).sum())
