"""What one file says about a model. Most libraries spread a model over several files."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import Any

from ltma_reports.arrays import Floats
from ltma_reports.models.assemble import assemble
from ltma_reports.models.record import TopicModel

TERM_FIELDS = ("term_weights", "terms", "keywords")
DOCUMENT_FIELDS = ("mixtures", "assignments", "document_ids", "texts")


@dataclass(frozen=True, eq=False, kw_only=True)
class Part:
    """Raw content, under the names of `assemble`'s arguments."""

    file: str
    # For readers, such as "MALLET".
    description: str
    # A model has at most one part of a kind.
    kind: str
    # The ids of the rows of `term_weights` and `keywords`, and of the columns of `mixtures`.
    topics: Sequence[str]
    # False where the file may pass over a topic, as a table of assignments does an unused one.
    lists_all_topics: bool = True
    # False where the file has no ids, so that `topics` only counts.
    has_topic_ids: bool = True
    # Set where one file holds several models.
    model: str = ""

    topic_names: Sequence[str] | None = None
    term_weights: Floats | None = None
    terms: Sequence[str] | None = None
    terms_file: str | None = None
    keywords: Sequence[Sequence[str]] | None = None
    mixtures: Floats | None = None
    assignments: Sequence[str] | None = None
    document_ids: Sequence[str] | None = None
    texts: Sequence[str] | None = None
    # The mixture that the library writes for a document without words.
    prior: Floats | None = None
    # True for an extract, whose weights serve only where no other file has any.
    extract: bool = False
    notes: tuple[str, ...] = ()

    @property
    def has_terms(self) -> bool:
        return self.term_weights is not None or self.keywords is not None

    @property
    def has_documents(self) -> bool:
        return self.mixtures is not None or self.assignments is not None

    def arguments(self, fields: Sequence[str]) -> dict[str, Any]:
        return {name: getattr(self, name) for name in fields if getattr(self, name) is not None}

    def source(self, field: str) -> str:
        return self.terms_file or self.file if field == "terms" else self.file

    @cached_property
    def alone(self) -> TopicModel:
        """The model that this file gives by itself."""
        arguments = self.arguments(("topics", *TERM_FIELDS, *DOCUMENT_FIELDS))
        return assemble(**arguments, sources={name: self.source(name) for name in arguments})


def numbered(count: int, first: int = 0) -> list[str]:
    return [str(number) for number in range(first, first + count)]
