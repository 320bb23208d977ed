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
    def untried(self) -> tuple[int, ...]:
        """Numbers to try next: in the gaps beside the best, and past it if it is at an end."""
        best, place = self.topics, self.tried.index(self.topics)
        below = self.tried[place - 1] if place else best // 2
        above = self.tried[place + 1] if best < self.tried[-1] else 2 * best + 1
        near = ((below + best) // 2, round(1.25 * best), (best + above) // 2)
        return tuple(sorted({n for n in near if max(below, 1) < n < above and n != best}))

    @property
    def exceptions(self) -> dict[str, int]:
        """The entries that do clearly better at another number, with that number."""
        found = {}
        for own in self.curves:
            means = dict(zip(own.counts, own.values["score"].mean(axis=1).tolist(), strict=True))
            best = max(means, key=means.__getitem__)
            if means[best] - means.get(self.topics, -np.inf) > LEAST_DIFFERENCE:
                found[own.entry] = best
        return found

    @property
    def has_seeds(self) -> bool:
        return any("stability" in own.values for own in self.curves)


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
