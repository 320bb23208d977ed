"""Documents laid out so that an EM step is a few dense matrix products, and that step."""

from dataclasses import dataclass

import numpy as np
from scipy.sparse import csc_array, csr_array

from ltma_reports.arrays import Floats, Integers
from ltma_reports.parallel import checkpoint

# The topic weights gathered for one block stay in the processor's cache while they are reused.
_BLOCK_CELLS = 400_000
# A block's longest document has at most this many times the terms of its shortest.
_LENGTH_SPREAD = 1.3


@dataclass(frozen=True, eq=False)
class _Block:
    rows: slice
    # Each (documents, longest document). Padding has a count of 0.
    terms: Integers
    counts: Floats
    ratios: Floats


class Batch:
    """Some documents, none empty, with their weights on `width` topics."""

    def __init__(self, counts: csr_array, documents: Integers, width: int) -> None:
        lengths = counts.indptr[documents + 1] - counts.indptr[documents]
        order = np.argsort(lengths, kind="stable")
        self.documents, lengths = documents[order], lengths[order]
        self.weights = np.zeros((len(documents), width), np.float32)
        spans = _similar_lengths(lengths, width)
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


def _similar_lengths(lengths: Integers, width: int) -> list[slice]:
    """Cut ascending `lengths` into blocks that need little padding."""
    spans = []
    start = 0
    while start < len(lengths):
        longest = lengths.dtype.type(lengths[start] * _LENGTH_SPREAD + 1)
        end = int(np.searchsorted(lengths, longest, side="right"))
        end = min(end, start + max(1, _BLOCK_CELLS // (width * int(lengths[end - 1]))))
        spans.append(slice(start, end))
        start = end
    return spans
