"""Which of the numbers of topics that were tried suits the corpus best."""

from collections import defaultdict
from collections.abc import Mapping, Sequence
from dataclasses import dataclass

import numpy as np

from ltma_reports.analysis.quality import Quality
from ltma_reports.analysis.seeds import Family
from ltma_reports.arrays import Floats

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
    as_good = [k for k, s in zip(tried, score, strict=True) if s >= score.max() - LEAST_DIFFERENCE]
    return Recommendation(tried[score.argmax()], tuple(as_good), tuple(tried), tuple(curves))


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
    values["score"] = np.mean(list(values.values()), axis=0)
    return Curves(families[0].entry, tuple(family.topics for family in families), values)
