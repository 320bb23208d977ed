"""Everything worked out for one report: the input of findings, views and publishing."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property

from ltma_reports.analysis.accuracy import Accuracy, assess_accuracy
from ltma_reports.analysis.agreement import agreement
from ltma_reports.analysis.checks import CheckResult, checked_pair
from ltma_reports.analysis.clustering import Clustering
from ltma_reports.analysis.comparability import Comparability
from ltma_reports.analysis.consensus import Consensus
from ltma_reports.analysis.diagnostics.boilerplate import Boilerplate
from ltma_reports.analysis.diagnostics.topics import catch_all_topic
from ltma_reports.analysis.featured import Featured
from ltma_reports.analysis.findings.record import Finding
from ltma_reports.analysis.graph import DocumentGraph
from ltma_reports.analysis.keywords import KeywordJudgement
from ltma_reports.analysis.matching import PairMatching
from ltma_reports.analysis.quality import Quality
from ltma_reports.analysis.solid import CatchAlls, solid_matches
from ltma_reports.analysis.stability import Stability
from ltma_reports.arrays import Mask
from ltma_reports.config.marks import Marks
from ltma_reports.config.root import Config
from ltma_reports.corpus.record import Corpus
from ltma_reports.models.runs import Run

Pair = tuple[str, str]


@dataclass(frozen=True, eq=False, kw_only=True)
class Study:
    """Mappings are keyed by run name, in the config's order."""

    title: str
    # With the default models filled in.
    config: Config
    marks: Marks
    corpus: Corpus
    runs: Mapping[str, Run]
    # The runs whose rows seem to be in another order than the corpus's.
    strays: Sequence[str]
    # Every pair of runs once, the one named first being a.
    pairs: Mapping[Pair, PairMatching]
    quality: Mapping[str, Quality]
    keywords: Mapping[str, KeywordJudgement]
    clusterings: Mapping[str, tuple[Clustering, ...]]
    consensus: Consensus | None
    stability: Stability | None
    featured: Featured
    # Only for featured runs that have one, and for featured pairs.
    graphs: Mapping[str, DocumentGraph]
    comparability: Mapping[Pair, Comparability]
    boilerplate: Sequence[Boilerplate]
    # Worked out from all of the above.
    findings: tuple[Finding, ...] = ()
    checks: tuple[CheckResult, ...] = ()

    def matching(self, name_a: str, name_b: str) -> PairMatching:
        """The matching of two runs, in either order."""
        if (name_a, name_b) in self.pairs:
            return self.pairs[name_a, name_b]
        return self.pairs[name_b, name_a].reversed()

    @cached_property
    def main_pair(self) -> PairMatching | None:
        """The pair that the page opens on. A baseline comes first, as in the checks."""
        if self.featured.pair is None:
            return None
        a, b = self.featured.pair
        return self.matching(b, a) if b == self.baseline else self.matching(a, b)

    @cached_property
    def baseline(self) -> str | None:
        """The run that the checks compare with."""
        return checked_pair(self.config.checks, self.runs)[0] if self.config.checks else None

    @cached_property
    def catch_alls(self) -> CatchAlls:
        return {n: catch_all_topic(run.model, self.keywords[n]) for n, run in self.runs.items()}

    def solid(self, pair: PairMatching) -> Mask:
        """The pair's matches that show a topic to be in both models."""
        return solid_matches(pair, self.catch_alls)

    def mean_stability(self, name: str) -> float | None:
        """None for a model with a single seed."""
        values = self.stability.topic_stability(name) if self.stability else None
        return None if values is None else float(values.mean())

    def label_fit(self, name: str) -> float | None:
        """The NMI of a run's topics and the corpus's labels."""
        topics = None if name in self.strays else self.runs[name].model.top_topics
        labels = self.corpus.labels
        scores = agreement(topics, labels.codes) if labels and topics is not None else None
        return scores.nmi if scores else None

    @cached_property
    def accuracy(self) -> Accuracy | None:
        if self.consensus is None or set(self.consensus.voters) & set(self.strays):
            return None
        return assess_accuracy(self.consensus, self.runs, self.corpus)

    @property
    def input_notes(self) -> dict[str, list[str]]:
        """How the input was understood: each sentence once, with the model entries it is about."""
        notes: dict[str, list[str]] = {note: [] for note in self.corpus.notes}
        for run in self.runs.values():
            for note in (*run.model.origin.notes, *run.notes):
                entries = notes.setdefault(note, [])
                if run.entry not in entries:
                    entries.append(run.entry)
        return notes

    @property
    def featured_runs(self) -> list[Run]:
        return [self.runs[name] for name in self.featured.names]

    @property
    def featured_pairs(self) -> list[PairMatching]:
        return [pair for key, pair in self.pairs.items() if set(key) <= set(self.featured.names)]
