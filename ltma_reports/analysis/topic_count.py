"""Which of the numbers of topics that were tried suits the corpus best."""

from collections import defaultdict
from collections.abc import Mapping, Sequence
from dataclasses import dataclass

import numpy as np

from ltma_reports.analysis.quality import Quality
from ltma_reports.analysis.seeds import Family
from ltma_reports.arrays import Floats, divide

MEASURES = ("stability", "npmi", "c_v", "exclusivity", "diversity")
# Scores closer than this are never told apart, however little the seeds vary.
LEAST_DIFFERENCE = 0.02


@dataclass(frozen=True, eq=False)
class Curves:
    """One entry's measures against its numbers of topics."""

    entry: str
    counts: tuple[int, ...]
    # By measure, and for "score": (counts, seeds). A measure that a run lacks is left out.
    values: Mapping[str, Floats]


@dataclass(frozen=True, eq=False)
class Recommendation:
    topics: int
    # Every number tried that scores about as well, `topics` included, rising.
    as_good: tuple[int, ...]
    tried: tuple[int, ...]
    curves: tuple[Curves, ...]

    @property
    def beyond(self) -> tuple[int, ...]:
        """Numbers worth trying next, where the best lies at an end of those tried."""
        if self.topics == self.tried[-1]:
            return (round(self.topics * 1.5), self.topics * 2)
        if self.topics == self.tried[0]:
            fewer = {self.topics // 2, self.topics * 3 // 4}
            return tuple(sorted(count for count in fewer if count > 1))
        return ()


def recommend_topic_count(
    families: Sequence[Family], quality: Mapping[str, Quality]
) -> Recommendation | None:
    """None unless an entry was fitted with several numbers of topics."""
    by_entry: dict[str, list[Family]] = defaultdict(list)
    for family in families:
        by_entry[family.entry].append(family)
    curves = [_curves(own, quality) for own in by_entry.values() if len(own) > 1]
    if not curves:
        return None
    scores: dict[int, list[float]] = defaultdict(list)
    for own in curves:
        means = own.values["score"].mean(axis=1)
        for count, shortfall in zip(own.counts, means - means.max(), strict=True):
            scores[count].append(shortfall)
    tried = sorted(scores)
    score = np.array([np.mean(scores[count]) for count in tried])
    seed_spread = np.mean([_seed_spread(own.values["score"]) for own in curves])
    least = score.max() - max(LEAST_DIFFERENCE, float(seed_spread))
    as_good = [count for count, value in zip(tried, score, strict=True) if value >= least]
    return Recommendation(tried[score.argmax()], tuple(as_good), tuple(tried), tuple(curves))


def _seed_spread(scores: Floats) -> float:
    return float(np.sqrt(scores.var(axis=1, ddof=1).mean())) if scores.shape[1] > 1 else 0


def _curves(families: Sequence[Family], quality: Mapping[str, Quality]) -> Curves:
    def value(family: Family, name: str, measure: str) -> float | None:
        if measure != "stability":
            return getattr(quality[name], measure)
        return float(family.stability[name].mean()) if family.stability else None

    tables = {
        measure: np.array([[value(f, name, measure) for name in f.names] for f in families], float)
        for measure in MEASURES
    }
    values = {measure: table for measure, table in tables.items() if not np.isnan(table).any()}
    counts = tuple(family.topics for family in families)
    parts = dict(values)
    if "exclusivity" in parts:
        # Even identical topics have 1/K of each word, which would flatter small models.
        chance = 1 / np.array(counts)[:, None]
        parts["exclusivity"] = divide(parts["exclusivity"] - chance, 1 - chance)
    score = sum(parts.values(), np.zeros_like(tables["stability"])) / max(len(parts), 1)
    return Curves(families[0].entry, counts, {**values, "score": score})
