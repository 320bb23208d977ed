"""Which subjects came or went in the texts, as opposed to topics swapped by the chance of a refit.

A refit can swap one weak topic for another on nearly the same texts, and that moves as many
documents as a new subject does. But it leaves every word as common as it was.
"""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from ltma_reports.arrays import Floats, top_indices
from ltma_reports.models.record import TopicModel

KEYWORDS = 10
# A keyword has shifted when its share of documents is this many times the other corpus's.
MIN_RATIO = 1.5
# In standard errors of the log ratio, so that a few documents more or less prove nothing.
MIN_SURPRISE = 2.0
# The share of a topic's keywords that must have shifted.
MIN_SHIFTED = 0.4
# A subject may have no topic. All terms are then tried, so each must show more: this ratio, this
# G statistic (p < 0.001) and this gain in its share of documents.
LOOSE_RATIO, LOOSE_G, LOOSE_GAIN = 2.0, 11.0, 0.005
FEWEST_LOOSE_WORDS = 8


@dataclass(frozen=True)
class Shift:
    """What is much commoner in one model's texts than in another's."""

    # Positions in that model.
    topics: tuple[int, ...] = ()
    # Where no topic is: the terms, the surest first.
    words: tuple[str, ...] = ()

    @property
    def subjects(self) -> int:
        return len(self.topics) + bool(self.words)


@dataclass(frozen=True)
class SubjectChanges:
    # In the later model's texts, and in the earlier one's.
    rising: Shift
    fading: Shift


def subject_changes(earlier: TopicModel, later: TopicModel) -> SubjectChanges | None:
    """Each model as fitted, on its own texts. None unless both know their words' frequencies."""
    if earlier.document_frequencies is None or later.document_frequencies is None:
        return None
    return SubjectChanges(_commoner(later, earlier), _commoner(earlier, later))


def _commoner(model: TopicModel, other: TopicModel) -> Shift:
    size, other_size = (side.origin.settings["documents"] for side in (model, other))
    here, there = (_documents_with(model.terms, side) for side in (model, other))
    ratios = here / there * other_size / size
    # A word that the other model was told to ignore is no rarer in its texts.
    ignored = [word.lower() for word in other.origin.tokenisation.get("stop_words", ())]
    ratios[[model.term_index[word] for word in ignored if word in model.term_index]] = 1

    errors = np.sqrt(1 / here + 1 / there)
    shifted = np.log(ratios) >= np.maximum(np.log(MIN_RATIO), MIN_SURPRISE * errors)
    topics = tuple(
        topic
        for topic, words in enumerate(model.keywords(KEYWORDS))
        if words and shifted[[model.term_index[word] for word in words]].mean() >= MIN_SHIFTED
    )
    if topics:
        return Shift(topics)

    pooled = (here + there) / (size + other_size)
    g = 2 * (here * np.log(here / size / pooled) + there * np.log(there / other_size / pooled))
    gains = here / size - there / other_size
    loose = (ratios >= LOOSE_RATIO) & (g >= LOOSE_G) & (gains >= LOOSE_GAIN)
    if np.count_nonzero(loose) < FEWEST_LOOSE_WORDS:
        return Shift()
    return Shift(words=tuple(model.terms[at] for at in top_indices(g * loose, FEWEST_LOOSE_WORDS)))


def _documents_with(words: Sequence[str], model: TopicModel) -> Floats:
    """A word that missed the vocabulary counts as only just too rare for it."""
    frequencies, rules = model.document_frequencies, model.origin.tokenisation
    assert frequencies is not None
    is_full = len(model.terms) == rules.get("max_terms")
    unlisted = frequencies.min() if is_full else rules.get("min_documents", 1) - 1
    columns = [model.term_index.get(word, -1) for word in words]
    return np.maximum(np.append(frequencies, unlisted)[columns], 1.0)
