"""How far one model is from another, under a strict one-to-one pairing of their topics."""

from dataclasses import dataclass

import numpy as np

from ltma_reports.analysis.overlap import Overlap
from ltma_reports.arrays import Floats, Mask


@dataclass(frozen=True)
class Drift:
    """From model a, the baseline, to model b. Topics are positions."""

    # Every one-to-one pair (a, b), and those among them that are close enough to count as kept.
    pairs: tuple[tuple[int, int], ...]
    kept: tuple[tuple[int, int], ...]
    # The topics of a, and of b, that are in no kept pair. Dead topics are neither.
    lost: tuple[int, ...]
    new: tuple[int, ...]
    # Shares of the documents that both models assign; None without documents.
    documents_moved: float | None
    # The part of `documents_moved` that stayed inside a split or a merge.
    moved_within_matches: float | None

    @property
    def topics_kept(self) -> float:
        """The share of a's topics that were kept."""
        return len(self.kept) / max(len(self.kept) + len(self.lost), 1)


def measure_drift(
    absolute: Floats, overlap: Overlap | None, keepable: Mask, regrouped: Mask, live: Mask
) -> Drift:
    """Pair the topics by shared documents, or else by keywords. All arrays are (Ka, Kb).

    `keepable` marks the pairs that pass the limits, `regrouped` the matches of splits and merges,
    and `live` the pairs of two topics that can match at all. Looser rules than one to one would
    pass a collapse: with a single topic left, every document stays inside some match.
    """
    from scipy.optimize import linear_sum_assignment

    # Keywords only break ties: all of them together weigh less than one document.
    gain = absolute if overlap is None else overlap.counts + absolute / (max(absolute.shape) + 1)
    rows, columns = linear_sum_assignment(gain, maximize=True)
    paired = np.zeros(absolute.shape, dtype=bool)
    paired[rows, columns] = True
    kept = paired & keepable

    def share_of_documents(cells: Mask) -> float | None:
        return None if overlap is None else float(overlap.counts[cells].sum() / overlap.documents)

    return Drift(
        pairs=_positions(paired),
        kept=_positions(kept),
        lost=tuple(np.flatnonzero(live.any(axis=1) & ~kept.any(axis=1)).tolist()),
        new=tuple(np.flatnonzero(live.any(axis=0) & ~kept.any(axis=0)).tolist()),
        documents_moved=share_of_documents(~paired),
        moved_within_matches=share_of_documents(regrouped & ~paired),
    )


def _positions(cells: Mask) -> tuple[tuple[int, int], ...]:
    return tuple((row, column) for row, column in np.argwhere(cells).tolist())
