"""What the module of a fitting method provides."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from importlib import import_module
from typing import Any, Protocol

from scipy.sparse import csr_array

from ltma_reports.arrays import Floats, Integers
from ltma_reports.config.models import ModelSettings
from ltma_reports.corpus.record import Corpus
from ltma_reports.models.record import TopicModel


@dataclass(frozen=True, eq=False, kw_only=True)
class Fit:
    """A method's result over the corpus's documents and terms; the parts are TopicModel's."""

    term_weights: Floats
    mixtures: Floats | None = None
    assignments: Integers | None = None
    signed: bool = False
    idf: Floats | None = None
    # The values used for options that were left open, and what else `fold_in` needs, as JSON.
    settings: Mapping[str, Any] = field(default_factory=dict)
    notes: tuple[str, ...] = ()


class Method(Protocol):
    # For readers, such as "LDA (MAP EM)".
    DESCRIPTION: str

    def fit(self, corpus: Corpus, settings: ModelSettings) -> Fit:
        """Fit one run: `settings` has one seed and at most one topic count."""

    def fold_in(self, model: TopicModel, counts: csr_array) -> Floats:
        """The (documents, topics) mixtures of new documents, with the topics held fixed."""


def load_method(name: str) -> Method:
    method: Any = import_module(f"{__package__}.{name}")
    return method
