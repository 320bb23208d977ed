"""Documents laid out so that an EM step is a few dense matrix products, and that step."""

from dataclasses import dataclass
from functools import cached_property

import numpy as np
from scipy.sparse import csc_array, csr_array

from ltma_reports.arrays import Floats, Integers
from ltma_reports.parallel import checkpoint

# The topic weights gathered for one block stay in the processor's cache while they are reused.
_BLOCK_CELLS = 400_000
_FEWEST_SHORT_STEPS = 3


@dataclass(frozen=True, eq=False)
class _Block:
    rows: slice
    # Each (documents, longest document). Padding has a count of 0.
    terms: Integers
    counts: Floats
    ratios: Floats


class Batch:
    """Some documents, none empty, with their weights on `width` topics."""

    # A block's longest document has at most this many times the terms of its shortest, plus one.
    length_spread = 1.3

    def __init__(self, counts: csr_array, documents: Integers, width: int) -> None:
        lengths = counts.indptr[documents + 1] - counts.indptr[documents]
        order = np.argsort(lengths, kind="stable")
        self.documents, lengths = documents[order], lengths[order]
        self.weights = np.zeros((len(documents), width), np.float32)
        spans = _similar_lengths(lengths, width, self.length_spread)
        padded = np.concatenate([np.full(s.stop - s.start, lengths[s.stop - 1]) for s in spans])
        starts = np.concatenate([[0], np.cumsum(padded)]).astype(counts.indptr.dtype)

        own = counts[self.documents]
        places = np.arange(own.nnz) + np.repeat(starts[:-1] - own.indptr[:-1], lengths)
        terms, values = np.zeros(starts[-1], starts.dtype), np.zeros(starts[-1], np.float32)
        terms[places], values[places] = own.indices, own.data
        # Observed over expected counts. The blocks write into this matrix through their views.
        self._ratios = csc_array((np.zeros_like(values), terms, starts), shape=own.shape[::-1])
        self._blocks = [
            _Block(
                span,
                *(
                    flat[starts[span.start] : starts[span.stop]].reshape(span.stop - span.start, -1)
                    for flat in (terms, values, self._ratios.data)
                ),
            )
            for span in spans
        ]

    def update(self, topics: Floats, prior: Floats, steps: int) -> tuple[Floats, float]:
        """Take EM steps on `weights`, holding the (terms, width) `topics` fixed.

        Gives the expected (terms, width) counts and the log-likelihood, both at the last step.
        """
        before = np.empty_like(self.weights)
        likelihood = 0.0
        for block in self._blocks:
            checkpoint()
            gathered = topics.take(block.terms, axis=0)
            weights: Floats = self.weights[block.rows]
            for _ in range(steps):
                previous = weights
                expected = (gathered @ weights[:, :, None])[:, :, 0]
                np.divide(block.counts, expected, out=block.ratios)
                weights = (block.ratios[:, None, :] @ gathered)[:, 0]
                weights *= previous
                weights += prior
            expected /= np.einsum("ij->i", previous)[:, None]
            likelihood += float(np.vdot(block.counts, np.log(expected, out=expected)))
            before[block.rows] = previous
            self.weights[block.rows] = weights
        statistics = self._ratios @ before
        statistics *= topics
        return statistics, likelihood


class ShortBatch(Batch):
    """For documents of a few words, in which each word is placed by the others alone.

    In plain EM such a word is much of its own document, so it confirms whichever topic it has and
    the topics stay random. Leaving it out is the documents' half of collapsed inference.
    """

    # No padding, since a padded word has no share of its own to leave out.
    length_spread = 0

    def update(self, topics: Floats, prior: Floats, steps: int) -> tuple[Floats, float]:
        """As for `Batch`, but from the words alone, whatever `weights` held."""
        ones = np.ones(topics.shape[1], np.float32)
        expected = np.empty((self._ratios.nnz, len(ones)), np.float32)
        likelihood, start = 0.0, 0
        for block in self._blocks:
            checkpoint()
            gathered = topics.take(block.terms, axis=0)
            shares = expected[start : start + block.terms.size].reshape(gathered.shape)
            start += block.terms.size
            counts = block.counts[:, None, :]
            np.divide(gathered, (gathered @ ones)[:, :, None], out=shares)
            for _ in range(max(steps - 1, _FEWEST_SHORT_STEPS)):
                # The factor keeps rounding from taking a weight below zero.
                weights = counts @ shares * np.float32(1 + 1e-6) + prior
                np.subtract(weights, shares, out=shares)
                shares *= gathered
                totals = shares @ ones
                shares /= totals[:, :, None]
            others = block.counts.sum(axis=1, keepdims=True) - 1 + prior.sum()
            likelihood += float(np.vdot(block.counts, np.log(totals / others)))
            self.weights[block.rows] = (counts @ shares)[:, 0] + prior
        return self._entries @ expected, likelihood

    @cached_property
    def _entries(self) -> csc_array:
        """(terms, entries): each entry's count, in its term's row."""
        counts = np.concatenate([block.counts.ravel() for block in self._blocks])
        terms = self._ratios.indices
        columns = np.arange(len(terms) + 1, dtype=terms.dtype)
        return csc_array((counts, terms, columns), shape=(self._ratios.shape[0], len(terms)))


def _similar_lengths(lengths: Integers, width: int, spread: float) -> list[slice]:
    """Cut ascending `lengths` into blocks that need little padding."""
    spans = []
    start = 0
    while start < len(lengths):
        longest = lengths.dtype.type(max(lengths[start], lengths[start] * spread + 1))
        end = int(np.searchsorted(lengths, longest, side="right"))
        end = min(end, start + max(1, _BLOCK_CELLS // (width * int(lengths[end - 1]))))
        spans.append(slice(start, end))
        start = end
    return spans
