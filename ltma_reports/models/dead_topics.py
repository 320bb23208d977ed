"""Topics that a library lists words for although it never used them."""

from collections.abc import Sequence

import numpy as np

from ltma_reports.arrays import Floats
from ltma_reports.models.weights import (
    flat_rows,
)


def empty_dead_topics(
    weights: Floats, terms: Sequence[str], lists: list[tuple[str, ...]] | None
) -> None:
    """A dead topic has one weight for all terms, or for an alphabetical list of its top terms."""
    level = [not row.any() or flat_rows(row[None, row > 0])[0] for row in weights]
    for topic in np.flatnonzero(level):
        listed = (
            lists[topic] if lists else [terms[i] for i in np.flatnonzero(weights[topic]).tolist()]
        )
        alphabetical = list(listed) in (sorted(listed), sorted(listed, reverse=True))
        smoothed = len(terms) > 1 and weights[topic].all()
        if smoothed or (
            alphabetical and len(listed) > 2 and weights[topic].any() and not all(level)
        ):
            weights[topic] = 0
            if lists:
                lists[topic] = ()


def without_dead_lists(lists: list[tuple[str, ...]]) -> list[tuple[str, ...]]:
    """Without weights, a dead topic shows as one end of the vocabulary, in order."""

    def is_end(listed: tuple[str, ...]) -> bool:
        ordered = sorted(listed)
        if len(listed) < 8 or list(listed) not in (ordered, ordered[::-1]):
            return False
        words = ordered[-1].isalpha() and len(ordered[-1]) > 1 and ordered[-1].isascii()
        return words and (ordered[-1] < "b" or ordered[0] >= "w")

    dead = list(map(is_end, lists))
    return lists if all(dead) else [() if d else w for w, d in zip(lists, dead, strict=True)]
