"""Which topics came or went because the texts changed, and not by the chance of a refit.

A refit can swap one weak topic for another on nearly the same texts, and that moves as many
documents as a new subject does. But it leaves every word as common as it was.
"""

from dataclasses import dataclass

import numpy as np

from ltma_reports.models.record import TopicModel

KEYWORDS = 10
# A keyword has shifted when its share of documents is this many times the other corpus's.
MIN_RATIO = 1.5
# In standard errors of the log ratio, so that a few documents more or less prove nothing.
MIN_SURPRISE = 2.0
# The share of a topic's keywords that must have shifted.
MIN_SHIFTED = 0.4


@dataclass(frozen=True)
class SubjectChanges:
    """Topics are positions."""

    # The later model's topics whose keywords became commoner.
    rising: tuple[int, ...]
    # The earlier model's topics whose keywords became rarer.
    fading: tuple[int, ...]


def subject_changes(earlier: TopicModel, later: TopicModel) -> SubjectChanges | None:
    """Each model as fitted, on its own texts. None unless both know their words' frequencies."""
    if earlier.document_frequencies is None or later.document_frequencies is None:
        return None
    return SubjectChanges(_commoner(later, earlier), _commoner(earlier, later))


def _commoner(model: TopicModel, other: TopicModel) -> tuple[int, ...]:
    """The model's topics whose keywords are commoner in its own texts than in the other's."""
    assert model.sizes is not None and other.sizes is not None
    scale = other.sizes.sum() / model.sizes.sum()
    found = []
    for topic, words in enumerate(model.keywords(KEYWORDS)):
        here, there = (np.array(_documents_with(words, side)) for side in (model, other))
        shift = np.log(here / there * scale)
        least = np.maximum(np.log(MIN_RATIO), MIN_SURPRISE * np.sqrt(1 / here + 1 / there))
        if words and np.mean(shift >= least) >= MIN_SHIFTED:
            found.append(topic)
    return tuple(found)


def _documents_with(words: tuple[str, ...], model: TopicModel) -> list[int]:
    """A word that missed the vocabulary counts as only just too rare for it."""
    assert model.document_frequencies is not None
    unlisted = max(model.origin.tokenisation.get("min_documents", 1) - 1, 1)
    columns = map(model.term_index.get, words)
    return [unlisted if at is None else int(model.document_frequencies[at]) for at in columns]
