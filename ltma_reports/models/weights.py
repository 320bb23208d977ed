"""Weights on whatever scale a library left them, brought to the scales of a TopicModel."""

import numpy as np

from ltma_reports.arrays import Floats, Mask

# Rounding leaves the probabilities of a row a little over 1.
_MOST_PROBABILITY = 1.1
# A topic is dead when its weights differ by less than this share of the largest.
_FLAT = 1e-3


def are_logs(matrix: Floats) -> bool:
    """Whether each row holds the logarithms of (part of) a distribution."""
    if not matrix.size or not matrix.max() <= 1e-6 or matrix.min() >= 0:
        return False
    return bool((np.exp(matrix[matrix.any(axis=1)]).sum(axis=1) <= _MOST_PROBABILITY).all())


def from_logs(matrix: Floats) -> Floats:
    """Probabilities for log probabilities; any other weights as they are."""
    return np.exp(matrix) * matrix.any(axis=1, keepdims=True) if are_logs(matrix) else matrix


def from_scores(matrix: Floats) -> Floats:
    """Positive weights in the order of the scores, such as a neural model's logits."""
    return np.exp(matrix - matrix.max(axis=1, keepdims=True)) * (matrix != 0)


def has_negatives(matrix: Floats | None) -> bool:
    """Whether any weight is below zero by more than rounding."""
    return matrix is not None and bool(matrix.min(initial=0) < -1e-9 * matrix.max(initial=0))


def orientation(concepts: Floats) -> Floats:
    """1 or -1 for each row: the sign under which its cubed weights sum above zero.

    A concept's sign is arbitrary, and this gives the same result for either.
    """
    signs = np.ones(len(concepts), dtype=np.float32)
    for position, row in enumerate(concepts):
        cubes = np.square(row, dtype=np.float64) * row
        lean = cubes.sum()
        if cubes.any() and abs(lean) <= 1e-9 * np.abs(cubes).sum():
            lean = cubes[np.flatnonzero(cubes)[0]]
        if lean < 0:
            signs[position] = -1
    return signs


def flat_rows(matrix: Floats) -> Mask:
    """The rows that prefer no column to another."""
    highest = matrix.max(axis=1)
    return highest - matrix.min(axis=1) <= _FLAT * np.abs(highest)
