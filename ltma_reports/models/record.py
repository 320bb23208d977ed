"""The one record for every topic model, whatever made it."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from functools import cached_property
from typing import Any

import numpy as np
from numpy.typing import NDArray

from ltma_reports.arrays import Floats, Integers, Mask, top_indices

UNASSIGNED = -1
# The longest keyword list that any stage asks for.
MAX_KEYWORDS = 100


@dataclass(frozen=True)
class Origin:
    """Where a model came from. It is shown and saved, and holds no path or document text."""

    # For readers, such as "LDA (MAP EM)" or "MALLET".
    description: str = "Given as arrays"
    # The config's `algorithm`, for a model that we fitted.
    algorithm: str | None = None
    seed: int | None = None
    # The fit's settings and the corpus's tokenisation, as JSON values.
    settings: Mapping[str, Any] = field(default_factory=dict)
    tokenisation: Mapping[str, Any] = field(default_factory=dict)
    # Sentences for the reader, such as a narrowed vocabulary or a file that was left out.
    notes: tuple[str, ...] = ()


@dataclass(frozen=True, eq=False, kw_only=True)
class TopicModel:
    """K topics over V terms and, optionally, D documents. A part that a model lacks is None."""

    # The model's own ids. Everywhere else, a topic is its position here.
    topics: tuple[str, ...]
    # Written names, one a topic; "" where a topic has none.
    topic_names: tuple[str, ...] | None = None
    terms: tuple[str, ...] = ()
    # (K, V), float32, on any scale. A zero means that the topic does not list the term.
    term_weights: Floats | None = None
    # Each topic's keywords in the model's own order. They win over the order of the weights.
    ranked_terms: tuple[tuple[str, ...], ...] | None = None
    # (D, K), float32. Rows sum to 1 unless `signed`; an unassigned document's row is zero.
    mixtures: Floats | None = None
    # (D,), the position of each document's topic or UNASSIGNED. They win over the mixtures.
    assignments: Integers | None = None
    # Weights may be negative, as in LSA: the topics are directions, not groups.
    signed: bool = False
    document_ids: Sequence[str] | None = None
    fingerprints: NDArray[np.uint64] | None = None
    # (V,), for a model fitted on tf-idf; needed to apply it to new documents.
    idf: Floats | None = None
    # (V,), for a model that we fitted: how many of its documents hold each term.
    document_frequencies: Integers | None = None
    # The word class of each term, where the model was fitted with word classes or lemmas.
    term_classes: tuple[str, ...] | None = None
    origin: Origin = field(default_factory=Origin)

    @staticmethod
    def from_arrays(*arrays: Any, **parts: Any) -> "TopicModel":
        """Make a checked model: `from_arrays(term_weights, terms, mixtures)`.

        `term_weights` is (K, V) and `mixtures` (D, K), on any scale. Give whichever parts you
        have; the others are `keywords`, `assignments`, `topics`, `topic_names`, `document_ids`,
        `texts` and `signed`.
        """
        from ltma_reports.models.assemble import assemble

        return assemble(*arrays, **parts)

    @property
    def topic_count(self) -> int:
        return len(self.topics)

    @cached_property
    def top_topics(self) -> Integers | None:
        """Each document's topic, or UNASSIGNED. None for a model without documents."""
        if self.assignments is not None or self.mixtures is None:
            return self.assignments
        return np.where(self.mixtures.any(axis=1), self.mixtures.argmax(axis=1), UNASSIGNED).astype(
            np.int32
        )

    @cached_property
    def sizes(self) -> Integers | None:
        """How many documents each topic holds."""
        if self.top_topics is None:
            return None
        return np.bincount(self.top_topics[self.top_topics >= 0], minlength=self.topic_count)

    @cached_property
    def term_index(self) -> dict[str, int]:
        return {term: column for column, term in enumerate(self.terms)}

    @cached_property
    def empty(self) -> Mask:
        """The topics that have no keywords."""
        return np.array([not words for words in self._keywords], dtype=bool)

    @cached_property
    def unused(self) -> Mask:
        """The topics in which no document has any weight; none, for a model without documents."""
        if self.sizes is None:
            return np.zeros(self.topic_count, dtype=bool)
        unused = self.sizes == 0
        if self.mixtures is not None:
            unused[unused] = ~self.mixtures[:, unused].any(axis=0)
        return unused

    def keywords(self, count: int) -> list[tuple[str, ...]]:
        """Each topic's top `count` terms, strongest first. A list may be short or empty."""
        return [words[:count] for words in self._keywords]

    def topic_keywords(self, topic: int, count: int) -> tuple[str, ...]:
        return self._keywords[topic][:count]

    def topic_label(self, topic: int, keywords: int = 3) -> str:
        """A topic as readers see it: its id, then its name or first keywords."""
        name = self.topic_names[topic] if self.topic_names else ""
        words = ", ".join(self.topic_keywords(topic, keywords))
        return f"{self.topics[topic]} · {name or words or 'no keywords'}"

    @cached_property
    def _keywords(self) -> Sequence[tuple[str, ...]]:
        if self.ranked_terms is not None:
            return self.ranked_terms
        if self.term_weights is None:
            return [()] * self.topic_count
        return [self._strongest_terms(weights) for weights in self.term_weights]

    def _strongest_terms(self, weights: Floats) -> tuple[str, ...]:
        # Terms at a smoothed topic's lowest weight have only the prior, and their order is
        # the vocabulary's. A dead topic has nothing else.
        lowest = weights.min()
        floor = max(lowest, 0) if np.count_nonzero(weights == lowest) > 1 else 0
        return tuple(
            self.terms[column]
            for column in top_indices(weights, MAX_KEYWORDS)
            if weights[column] > floor
        )
