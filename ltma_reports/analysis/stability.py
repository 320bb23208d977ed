"""What a sweep over seeds or numbers of topics shows."""

from collections.abc import Mapping
from dataclasses import dataclass

from ltma_reports.analysis.drift import Drift
from ltma_reports.analysis.matching import PairMatching
from ltma_reports.analysis.quality import Quality
from ltma_reports.analysis.seeds import Family, Pairs, find_families
from ltma_reports.analysis.topic_count import Recommendation, recommend_topic_count
from ltma_reports.analysis.topic_groups import TopicGroup, group_topics
from ltma_reports.arrays import Floats
from ltma_reports.models.runs import Run
from ltma_reports.wording import percent

# A few seeds do not show their whole range, so a difference counts only well outside it.
SEED_FACTOR, SEED_MARGIN = 1.15, 0.01


@dataclass(frozen=True, eq=False)
class Stability:
    families: tuple[Family, ...]
    groups: tuple[TopicGroup, ...]
    recommendation: Recommendation | None

    def family(self, name: str) -> Family:
        return next(family for family in self.families if name in family.names)

    def seed_drifts(self, name: str) -> tuple[Drift, ...]:
        """The drift between every two seeds of this run's model; empty with a single seed."""
        return self.family(name).drifts

    def topic_stability(self, name: str) -> Floats | None:
        """(K,), from 0 to 1; None with a single seed."""
        return self.family(name).stability.get(name)

    def seed_noise(self, *names: str) -> tuple[float, float] | None:
        """The least and the most documents, as shares, that a seed moves in these runs' models."""
        drifts = [drift for name in names for drift in self.seed_drifts(name)]
        moved = [drift.documents_moved for drift in drifts if drift.documents_moved is not None]
        return (min(moved), max(moved)) if moved else None

    def against_seeds(self, pair: PairMatching) -> tuple[str, str] | None:
        """A verdict and its figures; None for two seeds of one model, or with no seeds to go by."""
        a, b = pair.name_a, pair.name_b
        noise, moved = self.seed_noise(a, b), pair.drift.documents_moved
        if noise is None or moved is None or self.family(a) is self.family(b):
            return None
        span = " to ".join(dict.fromkeys(map(percent, noise)))
        verdict = "about as much as"
        if moved > noise[1] * SEED_FACTOR + SEED_MARGIN:
            verdict = "more than"
        elif moved < noise[0] / SEED_FACTOR - SEED_MARGIN:
            verdict = "less than"
        return (
            f"{a} and {b} differ {verdict} the random seeds of one model do.",
            f"Between them {percent(moved)} of documents move; a new seed alone moves {span}.",
        )

    @property
    def leading(self) -> list[Family]:
        """Each entry's family nearest to the recommended number of topics."""
        wanted = self.recommendation.topics if self.recommendation else 0
        return [
            min(
                (family for family in self.families if family.entry == entry),
                key=lambda family: abs(family.topics - wanted),
            )
            for entry in dict.fromkeys(family.entry for family in self.families)
        ]


def assess_stability(
    runs: Mapping[str, Run], pairs: Pairs, quality: Mapping[str, Quality]
) -> Stability | None:
    """None where no entry has more than one run."""
    if len({run.entry for run in runs.values()}) == len(runs):
        return None
    families = find_families(runs, pairs)
    # Signed concepts are nested, so more of them never changes the first ones.
    grouping = [family for family in families if not runs[family.typical].model.signed]
    recommendation = recommend_topic_count(grouping, quality) or recommend_topic_count(
        families, quality
    )
    return Stability(families, group_topics(runs, pairs), recommendation)


def representatives(runs: Mapping[str, Run], stability: Stability | None) -> list[Run]:
    """One run an entry: of a sweep, the most typical seed at the recommended number of topics."""
    if stability is None:
        return list({run.entry: run for run in runs.values()}.values())
    return [runs[family.typical] for family in stability.leading]
