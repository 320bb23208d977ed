"""Alternating K-medoids from the KKZ start (TopicView 3.4), without an n x n matrix."""

import numpy as np

from ltma_reports.analysis.proximity import Measure
from ltma_reports.arrays import Floats, Integers

# Distances closer than this are equal but for rounding.
TOLERANCE = 2e-6
MAX_ROUNDS = 100
BLOCK = 4096


def kkz_start(vectors: Floats, measure: Measure, count: int) -> Integers:
    """The longest vector, then always the one farthest from its nearest exemplar.

    Fewer than `count` where there are not that many different points. The start for a smaller
    count is the beginning of this one.
    """
    points = measure.prepare(vectors)
    chosen = [int(np.linalg.norm(vectors, axis=1).argmax())]
    gaps: Floats = np.full(len(points), np.inf, np.float32)
    while len(chosen) < count:
        gaps = measure.shorten(gaps, points, points[chosen[-1]])
        gaps[chosen[-1]] = 0
        if gaps.max() <= TOLERANCE:
            break
        chosen.append(int(gaps.argmax()))
    return np.array(chosen)


def settle_medoids(vectors: Floats, measure: Measure, start: Integers) -> Integers:
    """Assign the rows and choose each cluster's medoid in turn, until no medoid changes."""
    points = measure.prepare(vectors)
    medoids = start.copy()
    before: Integers = np.full(len(points), -1)
    for _ in range(MAX_ROUNDS):
        clusters = _nearest(points, measure, points[medoids])
        clusters[medoids] = np.arange(len(medoids))
        moved = clusters != before
        changed = np.union1d(clusters[moved], before[moved])
        previous, before = medoids.copy(), clusters
        for cluster in changed[changed >= 0].tolist():
            members = np.flatnonzero(clusters == cluster)
            medoids[cluster] = _best_member(points, measure, members, medoids[cluster])
        if np.array_equal(medoids, previous):
            break
    return medoids


def assign(vectors: Floats, rows: Integers, measure: Measure, medoids: Integers) -> Integers:
    """The nearest medoid of each of `rows`. Prepared in blocks, so no copy of them all is made."""
    centres = measure.prepare(vectors[medoids])
    blocks = (vectors[rows[start : start + BLOCK]] for start in range(0, len(rows), BLOCK))
    return np.concatenate([measure.nearest(measure.prepare(block), centres) for block in blocks])


def _nearest(points: Floats, measure: Measure, centres: Floats) -> Integers:
    starts = range(0, len(points), BLOCK)
    return np.concatenate([measure.nearest(points[at : at + BLOCK], centres) for at in starts])


def _best_member(points: Floats, measure: Measure, members: Integers, medoid: int) -> int:
    """The member with the least summed distance. The medoid stays on a tie, so the rounds end."""
    inside = points[members]
    candidates = np.append(members[measure.candidates(inside)], medoid)
    totals = measure.totals(inside, points[candidates])
    best = totals.argmin()
    return int(candidates[best]) if totals[best] < totals[-1] - TOLERANCE * len(members) else medoid
