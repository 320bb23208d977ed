"""A named model of one report."""

from dataclasses import dataclass
from typing import Literal

from ltma_reports.models.record import TopicModel

# How a model's documents were found among the corpus's; "none" if it has no documents.
Join = Literal["fitted", "id", "fingerprint", "position", "none"]


@dataclass(frozen=True, eq=False)
class Run:
    name: str
    # The config's model entry. The runs of one sweep share it.
    entry: str
    # With a row for each of the corpus's documents, in the corpus's order.
    model: TopicModel
    # As fitted or read; this is what gets saved.
    original: TopicModel
    join: Join = "fitted"
    # Sentences for the reader on how the join went.
    notes: tuple[str, ...] = ()
