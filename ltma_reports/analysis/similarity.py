"""Keyword similarity from the ranked and weighted penalty distance (LTMA IV-A, IV-C)."""

from collections.abc import Sequence

import numpy as np

from ltma_reports.arrays import Floats, Integers, divide

KeywordLists = Sequence[Sequence[str]]
# Similarities are whole millionths, so that the page gets exactly the values that Python has.
MILLIONTHS = 1_000_000


def absolute_similarities(lists_a: KeywordLists, lists_b: KeywordLists, length: int) -> Floats:
    """1 - rwpd / (the weight of both lists), for every pair of lists, as (Ka, Kb).

    Rank k, from 0, weighs sqrt(length) - sqrt(k). A keyword in one list only costs its weight;
    one at ranks i and j costs |i - j| / length times the mean of its two weights. The result is
    0 with no shared keyword and 1 for identical lists.

    >>> absolute_similarities([["a", "b"]], [["a", "b"], ["b", "a"], ["c", "d"]], 2).tolist()
    [[1.0, 0.75, 0.0]]
    """
    codes: dict[str, int] = {}
    term_a, topic_a, rank_a = _entries(lists_a, length, codes)
    term_b, topic_b, rank_b = _entries(lists_b, length, codes)
    weights = np.sqrt(length) - np.sqrt(np.arange(length))

    # Only shared keywords lower the distance, so sum what each of them saves.
    left, right = _equal_pairs(term_a, term_b)
    i, j = rank_a[left], rank_b[right]
    saved = (weights[i] + weights[j]) * (1 - np.abs(i - j) / (2 * max(length, 1)))
    shape = (len(lists_a), len(lists_b))
    cells = topic_a[left] * shape[1] + topic_b[right]
    savings = np.bincount(cells, saved, shape[0] * shape[1]).reshape(shape)
    totals = np.add.outer(
        np.bincount(topic_a, weights[rank_a], shape[0]),
        np.bincount(topic_b, weights[rank_b], shape[1]),
    )
    return np.rint(divide(savings, totals) * MILLIONTHS) / MILLIONTHS


def scaled_similarities(absolute: Floats) -> Floats:
    """The paper's similarity: min-max scaled over one model pair, unless all values are equal."""
    low, high = absolute.min(), absolute.max()
    return absolute if low == high else (absolute - low) / (high - low)


def _entries(
    lists: KeywordLists, length: int, codes: dict[str, int]
) -> tuple[Integers, Integers, Integers]:
    """The term code, topic and rank of every keyword."""
    entries = [
        (codes.setdefault(term, len(codes)), topic, rank)
        for topic, words in enumerate(lists)
        for rank, term in enumerate(words[:length])
    ]
    terms, topics, ranks = np.array(entries, dtype=np.int64).reshape(-1, 3).T
    return terms, topics, ranks


def _equal_pairs(left: Integers, right: Integers) -> tuple[Integers, Integers]:
    """The positions (i, j) of all left[i] == right[j]."""
    order = np.argsort(right, kind="stable")
    starts = np.searchsorted(right, left, side="left", sorter=order)
    counts = np.searchsorted(right, left, side="right", sorter=order) - starts
    offsets = np.arange(counts.sum()) - np.repeat(np.cumsum(counts) - counts, counts)
    return np.repeat(np.arange(len(left)), counts), order[np.repeat(starts, counts) + offsets]
