"""How the topics of two models share documents (LTMA IV-B)."""

from dataclasses import dataclass
from functools import cached_property
from typing import Literal

import numpy as np

from ltma_reports.analysis.memberships import memberships
from ltma_reports.arrays import Floats, Integers, Mask, cross_table, divide
from ltma_reports.models.record import TopicModel

# Below this many a topic, and half of the smaller model's, common documents show nothing.
FEW_DOCUMENTS_A_TOPIC = 5


@dataclass(frozen=True, eq=False)
class Overlap:
    """Covers only the documents that both models assign."""

    # (Ka, Kb), by top topic.
    counts: Integers
    # What the matching uses: the counts, or the expected counts under both models' mixtures.
    shared: Floats
    # Documents that only one of the models assigns.
    left_out: int

    @cached_property
    def documents(self) -> int:
        return int(self.counts.sum())

    @cached_property
    def dmf_a(self) -> Floats:
        """Document-match frequency: the share of each topic of a that each topic of b holds."""
        return divide(self.shared, self.shared.sum(axis=1, keepdims=True))

    @cached_property
    def dmf_b(self) -> Floats:
        return divide(self.shared, self.shared.sum(axis=0, keepdims=True))

    def candidates(self, min_overlap: float) -> Mask:
        """The pairs in which one topic is the other's best partner and holds enough of it.

        A topic that b splits in two is the best partner of both parts:

        >>> counts = np.array([[6, 4, 0], [0, 1, 9]])
        >>> Overlap(counts, counts, left_out=0).candidates(0.3).astype(int).tolist()
        [[1, 1, 0], [0, 0, 1]]
        """
        best_of_a = self.shared == self.shared.max(axis=1, keepdims=True)
        best_of_b = self.shared == self.shared.max(axis=0, keepdims=True)
        return (self.shared > 0) & (
            (best_of_a & (self.dmf_a >= min_overlap)) | (best_of_b & (self.dmf_b >= min_overlap))
        )


def measure_overlap(
    a: TopicModel, b: TopicModel, method: Literal["top", "mixtures"] = "top"
) -> Overlap | None:
    """None where a model has no documents, or the two have too few in common."""
    if a.top_topics is None or b.top_topics is None:
        return None
    counts = cross_table(a.top_topics, b.top_topics, (a.topic_count, b.topic_count))
    common = int(counts.sum())
    assigned = [int(np.count_nonzero(topics >= 0)) for topics in (a.top_topics, b.top_topics)]
    enough = min(FEW_DOCUMENTS_A_TOPIC * max(counts.shape), min(assigned) / 2)
    if common == 0 or common < enough:
        return None
    shared = counts.astype(np.float64)
    if method == "mixtures":
        # Whole 64ths of a document add up exactly in any order, here and in the page.
        of_a, of_b = (memberships(model, whole=model.signed) for model in (a, b))
        shared = np.rint((of_a.T @ of_b).astype(np.float64) * 64) / 64
    return Overlap(counts, shared, left_out=sum(assigned) - 2 * common)
