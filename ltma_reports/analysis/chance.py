"""Guards against agreement that chance alone would give."""

from collections.abc import Callable

import numpy as np
from scipy.sparse import csr_array, triu

from ltma_reports.analysis.overlap import Overlap
from ltma_reports.arrays import Integers, Mask, divide, top_indices, unit_rows

# The least part of the way from chance to full overlap that a reliable match covers.
MIN_EXCESS_OVERLAP = 0.15
# Two leftover topics can meet in a document or two by accident.
MIN_SHARED = 3
# The shuffle test reads this many of the commonest terms, in enough documents for so many words.
TERMS, WORDS, MIN_DOCUMENTS = 100, 30_000, 100
# Where those show nothing, it reads all other terms, in up to this many documents.
MOST_DOCUMENTS = 2_000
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
    excess = divide(counts - expected, np.minimum(sizes_a, sizes_b) - expected)
    # Where the average topic has only a few documents, half of them must do.
    fewest = min(MIN_SHARED, overlap.documents / max(counts.shape) / 2)
    return (excess >= MIN_EXCESS_OVERLAP) & (counts >= fewest)


def words_are_grouped(counts: csr_array) -> bool:
    """Whether words keep company more than they do once shuffled between the documents.

    Two models of a small corpus find the same accidents in it, so their agreement cannot tell.
    """
    words = int(counts.sum())
    if words < MIN_WORDS:
        return True
    filled = np.flatnonzero(np.diff(counts.indptr))
    step = max(1, min(words // WORDS, len(filled) // MIN_DOCUMENTS))
    sample = counts[filled[::step]]
    common = top_indices(sample.sum(axis=0), TERMS)
    if _beats_shuffles(sample[:, common], _structure):
        return True
    # With hundreds of topics, the commonest words belong to none of them.
    rarer = np.setdiff1d(np.arange(counts.shape[1]), common)
    return _beats_shuffles(counts[filled[:: -(-len(filled) // MOST_DOCUMENTS)]][:, rarer], _kinship)


def _beats_shuffles(counts: csr_array, measure: Callable[[csr_array], tuple[float, float]]) -> bool:
    cells = counts[np.flatnonzero(np.diff(counts.indptr))].tocoo()
    if not cells.nnz:
        return False
    documents, terms = np.repeat(cells.coords, np.ceil(cells.data).astype(np.intp), axis=1)

    def measured(own: Integers) -> tuple[float, float]:
        return measure(csr_array((np.ones(len(own), np.float32), (documents, own)), cells.shape))

    random = np.random.default_rng(0)
    shuffled = [measured(random.permutation(terms)) for _ in range(SHUFFLES)]
    limits = np.mean(shuffled, axis=0) + MIN_SURPRISE * np.std(shuffled, axis=0)
    return bool((measured(terms) > limits).any())


def _kinship(table: csr_array) -> tuple[float, float]:
    """How often two documents share two terms, and how much each term repeats."""
    present = table.sign()
    shared = triu(present @ present.T, 1).data.astype(np.float64)
    return float(shared @ (shared - 1)), -float(table.nnz)


def _structure(table: csr_array) -> tuple[float, float]:
    """How much terms go together, and how much each repeats, given the documents' lengths.

    Short texts show only the first, and a few long ones mostly the second.
    """
    counts = table.T.toarray()
    lengths = counts.sum(axis=0)
    expected = np.outer(divide(counts.sum(axis=1), counts.sum()), lengths)
    residuals = unit_rows(divide(counts - expected, np.sqrt(lengths + lengths.mean())))
    together = np.linalg.norm(np.triu(residuals @ residuals.T, 1))
    return float(together), -float(table.nnz)
