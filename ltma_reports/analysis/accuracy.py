"""Accuracy against known labels, always with the share of documents that it covers."""

from collections.abc import Mapping
from dataclasses import dataclass

import numpy as np

from ltma_reports.analysis.consensus import Consensus
from ltma_reports.analysis.memberships import memberships
from ltma_reports.arrays import Floats, Integers, cross_table
from ltma_reports.corpus.record import Categories, Corpus
from ltma_reports.models.record import TopicModel
from ltma_reports.models.runs import Run

STEPS = 100
# The coverage at which the overview and the bars compare, where all curves reach it.
SUREST = 0.7


@dataclass(frozen=True, eq=False)
class Curve:
    """Accuracy of the surest documents, for rising shares of the labelled documents."""

    coverage: Floats
    accuracy: Floats

    def at(self, coverage: float) -> float:
        return float(np.interp(coverage, self.coverage, self.accuracy))

    @property
    def reach(self) -> float:
        """The share of labelled documents that have a topic at all."""
        return float(self.coverage[-1])


@dataclass(frozen=True, eq=False)
class Accuracy:
    consensus: Curve
    # By voter. A model's surest documents are those most purely in their topic.
    singles: Mapping[str, Curve]
    # The accuracy of giving every document the commonest label.
    guessing: float
    labelled: int

    @property
    def coverage(self) -> float:
        """Where the curves are compared."""
        return min(SUREST, self.consensus.reach, max(c.reach for c in self.singles.values()))

    @property
    def rival(self) -> str:
        """The single model that does best at that coverage."""
        reaching = [name for name, curve in self.singles.items() if curve.reach >= self.coverage]
        return max(reaching, key=lambda name: self.singles[name].at(self.coverage))


def assess_accuracy(
    consensus: Consensus, runs: Mapping[str, Run], corpus: Corpus
) -> Accuracy | None:
    """None without two labels, or where no labelled document has a consensus topic."""
    labels, topics = corpus.labels, consensus.model.top_topics
    if labels is None or len(labels.names) < 2 or topics is None or consensus.confidence is None:
        return None
    combined = accuracy_curve(topics, consensus.confidence, labels)
    curves = {name: _single_curve(runs[name].model, labels) for name in consensus.voters}
    singles = {name: curve for name, curve in curves.items() if curve}
    if not (combined and singles):
        return None
    sizes = np.bincount(labels.codes[labels.codes >= 0])
    return Accuracy(combined, singles, float(sizes.max() / sizes.sum()), int(sizes.sum()))


def accuracy_curve(topics: Integers, confidence: Floats, labels: Categories) -> Curve | None:
    """Accuracy is the share of the covered documents that have their topic's commonest label.

    Equally sure documents are covered together, so the file's order never matters.
    """
    labelled = labels.codes >= 0
    rows = np.flatnonzero(labelled & (topics >= 0))
    if not len(rows):
        return None
    rows = rows[np.argsort(-confidence[rows], kind="stable")]
    doubt = -confidence[rows]
    wanted = -(-np.arange(1, STEPS + 1) * labelled.sum() // STEPS)
    ends = np.unique(np.searchsorted(doubt, doubt[np.minimum(wanted, len(rows)) - 1], "right"))
    table = np.zeros((topics.max() + 1, len(labels.names)), np.int64)
    right = []
    for block in np.split(rows, ends[:-1]):
        table += cross_table(topics[block], labels.codes[block], (len(table), len(labels.names)))
        right.append(table.max(axis=1).sum())
    return Curve(ends / labelled.sum(), np.array(right) / ends)


def _single_curve(model: TopicModel, labels: Categories) -> Curve | None:
    if model.top_topics is None:
        return None
    share = memberships(model)[np.arange(len(model.top_topics)), model.top_topics]
    return accuracy_curve(model.top_topics, share, labels)
