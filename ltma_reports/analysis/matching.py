"""Layered topic matching of two models (El-Assady et al., 2018, Algorithm 1)."""

from dataclasses import dataclass
from functools import cached_property
from typing import Literal

import numpy as np

from ltma_reports.analysis.drift import Drift, measure_drift
from ltma_reports.analysis.overlap import Overlap, measure_overlap
from ltma_reports.analysis.similarity import absolute_similarities, scaled_similarities
from ltma_reports.arrays import Floats, Mask
from ltma_reports.config.analysis import MatchingSettings
from ltma_reports.models.record import TopicModel

MatchType = Literal["complete", "similarity-only", "overlap-only"]
MATCH_TYPES: tuple[MatchType, ...] = ("complete", "similarity-only", "overlap-only")
Layers = Literal["both", "keywords", "documents"]


@dataclass(frozen=True)
class Match:
    """Topics `a` and `b` are positions. The last three fields are None without documents."""

    a: int
    b: int
    type: MatchType
    similarity: float
    absolute_similarity: float
    # In the order of model a's list.
    shared_keywords: tuple[str, ...]
    dmf_a: float | None
    dmf_b: float | None
    shared_documents: float | None


@dataclass(frozen=True, eq=False)
class PairMatching:
    """Two models, matched. Matrices are (Ka, Kb); each result is worked out on first use."""

    name_a: str
    name_b: str
    model_a: TopicModel
    model_b: TopicModel
    settings: MatchingSettings
    overlap: Overlap | None

    @cached_property
    def length(self) -> int:
        """How many keywords are compared: the setting, or fewer where a model saved fewer."""
        count = self.settings.keywords
        return min(max(map(len, model.keywords(count))) for model in (self.model_a, self.model_b))

    @property
    def layers(self) -> Layers:
        """The evidence that both models have."""
        if self.overlap is None:
            return "keywords"
        return "both" if self.length else "documents"

    @cached_property
    def live(self) -> Mask:
        """The pairs that can match: neither topic is without words or without documents."""
        return np.outer(_live_topics(self.model_a), _live_topics(self.model_b))

    @cached_property
    def absolute(self) -> Floats:
        lists = (model.keywords(self.length) for model in (self.model_a, self.model_b))
        return absolute_similarities(next(lists), next(lists), self.length) * self.live

    @cached_property
    def similarity(self) -> Floats:
        return scaled_similarities(self.absolute)

    @cached_property
    def similar(self) -> Mask:
        """The similarity candidates. Scaling always crowns a best pair, hence the floor."""
        return (self.similarity > self.settings.threshold) & self._reaches_floor

    @cached_property
    def overlapping(self) -> Mask:
        """The overlap candidates."""
        if self.overlap is None:
            return np.zeros_like(self.live)
        return self.overlap.candidates(self.settings.min_overlap) & self.live

    @cached_property
    def agreed(self) -> Mask:
        """The matches that every available layer supports: with both, the complete ones."""
        if self.layers == "both":
            return self.similar & self.overlapping
        return self.similar | self.overlapping

    @cached_property
    def matches(self) -> tuple[Match, ...]:
        """By type, then most similar first."""
        found = (
            self._match(a, b) for a, b in np.argwhere(self.similar | self.overlapping).tolist()
        )
        return tuple(sorted(found, key=lambda m: (MATCH_TYPES.index(m.type), -m.similarity)))

    @cached_property
    def splits(self) -> dict[int, tuple[int, ...]]:
        """Each topic of a that b divides, with its parts."""
        return _several_partners(self._links)

    @cached_property
    def merges(self) -> dict[int, tuple[int, ...]]:
        """Each topic of b that joins several of a's, with those."""
        return _several_partners(self._links.T)

    @cached_property
    def unmatched(self) -> tuple[tuple[int, ...], tuple[int, ...]]:
        """The topics of a, and of b, with no match of any type."""
        matched = self.similar | self.overlapping
        of_a, of_b = (tuple(np.flatnonzero(~matched.any(axis=axis)).tolist()) for axis in (1, 0))
        return of_a, of_b

    @cached_property
    def drift(self) -> Drift:
        keepable = self.live.copy()
        if self.layers != "keywords":
            keepable &= self.overlapping
        if self.layers != "documents":
            keepable &= self._reaches_floor & (self.absolute > 0)
        links = self._links
        in_group = (links.sum(axis=1, keepdims=True) > 1) | (links.sum(axis=0, keepdims=True) > 1)
        return measure_drift(self.absolute, self.overlap, keepable, links & in_group, self.live)

    def reversed(self) -> "PairMatching":
        """The same pair with b as the first model."""
        overlap = self.overlap and Overlap(
            self.overlap.counts.T, self.overlap.shared.T, self.overlap.left_out
        )
        return PairMatching(
            self.name_b, self.name_a, self.model_b, self.model_a, self.settings, overlap
        )

    @property
    def _reaches_floor(self) -> Mask:
        return self.absolute >= self.settings.min_absolute_similarity

    @property
    def _links(self) -> Mask:
        # Like keywords on other documents are no split, so documents decide where there are any.
        return self.similar if self.overlap is None else self.overlapping

    def _match(self, a: int, b: int) -> Match:
        words_a = self.model_a.topic_keywords(a, self.length)
        words_b = set(self.model_b.topic_keywords(b, self.length))
        kind: MatchType = "overlap-only"
        if self.similar[a, b]:
            kind = "complete" if self.overlapping[a, b] else "similarity-only"
        overlap = self.overlap
        return Match(
            a=a,
            b=b,
            type=kind,
            similarity=float(self.similarity[a, b]),
            absolute_similarity=float(self.absolute[a, b]),
            shared_keywords=tuple(word for word in words_a if word in words_b),
            dmf_a=None if overlap is None else float(overlap.dmf_a[a, b]),
            dmf_b=None if overlap is None else float(overlap.dmf_b[a, b]),
            shared_documents=None if overlap is None else float(overlap.shared[a, b]),
        )


def match_models(
    name_a: str, a: TopicModel, name_b: str, b: TopicModel, settings: MatchingSettings
) -> PairMatching:
    """Match two models whose document rows, where they have any, are the same documents."""
    return PairMatching(name_a, name_b, a, b, settings, measure_overlap(a, b, settings.overlap))


def _live_topics(model: TopicModel) -> Mask:
    live = np.ones(model.topic_count, dtype=bool) if model.empty.all() else ~model.empty
    return live & ~model.unused if not model.unused.all() else live


def _several_partners(links: Mask) -> dict[int, tuple[int, ...]]:
    return {
        topic: tuple(np.flatnonzero(links[topic]).tolist())
        for topic in np.flatnonzero(links.sum(axis=1) > 1).tolist()
    }
