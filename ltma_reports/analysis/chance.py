"""Guards against agreement that chance alone would give."""

import numpy as np
from scipy.sparse import csr_array

from ltma_reports.analysis.overlap import Overlap
from ltma_reports.arrays import Integers, Mask, cross_table, divide, top_indices, unit_rows

# The least part of the way from chance to full overlap that a reliable match covers.
MIN_EXCESS_OVERLAP = 0.15
# The shuffle test reads this many of the commonest terms, in enough documents for so many words.
TERMS, WORDS, MIN_DOCUMENTS = 100, 30_000, 100
# With fewer words than this, even plain topics would fail the test.
MIN_WORDS = 500
SHUFFLES = 20
# In standard deviations of the shuffled copies.
MIN_SURPRISE = 4


def beyond_chance(overlap: Overlap) -> Mask:
    """The topic pairs that share clearly more documents than two unrelated ones would.

    With two or three topics, a third of any topic's documents is in any other.
    """
    counts = overlap.counts
    sizes_a, sizes_b = counts.sum(axis=1, keepdims=True), counts.sum(axis=0, keepdims=True)
    expected = sizes_a * (sizes_b / overlap.documents)
    return divide(counts - expected, np.minimum(sizes_a, sizes_b) - expected) >= MIN_EXCESS_OVERLAP


def words_are_grouped(counts: csr_array) -> bool:
    """Whether common words keep company more than they do once shuffled between the documents.

    Two models of a small corpus find the same accidents in it, so their agreement cannot tell.
    """
    words = int(counts.sum())
    if words < MIN_WORDS:
        return True
    filled = np.flatnonzero(np.diff(counts.indptr))
    step = max(1, min(words // WORDS, len(filled) // MIN_DOCUMENTS))
    sample = counts[filled[::step]]
    table = np.ceil(sample[:, top_indices(sample.sum(axis=0), TERMS)].toarray()).astype(np.int64)
    table = table[table.any(axis=1)]
    documents, terms = np.divmod(np.repeat(np.arange(table.size), table.ravel()), table.shape[1])
    random = np.random.default_rng(0)
    shuffled = [
        _structure(cross_table(documents, random.permutation(terms), table.shape))
        for _ in range(SHUFFLES)
    ]
    limits = np.mean(shuffled, axis=0) + MIN_SURPRISE * np.std(shuffled, axis=0)
    return bool((_structure(table) > limits).any())


def _structure(table: Integers) -> tuple[float, float]:
    """How much terms go together, and how much each repeats, given the documents' lengths.

    Short texts show only the first, and a few long ones mostly the second.
    """
    counts = table.T.astype(np.float32)
    lengths = counts.sum(axis=0)
    expected = np.outer(divide(counts.sum(axis=1), counts.sum()), lengths)
    residuals = unit_rows(divide(counts - expected, np.sqrt(lengths + lengths.mean())))
    together = np.linalg.norm(np.triu(residuals @ residuals.T, 1))
    return float(together), -float(np.count_nonzero(table))
