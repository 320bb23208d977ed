"""What the module of a fitting method provides, as its `METHOD`."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from importlib import import_module
from typing import Any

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


@dataclass(frozen=True)
class Method:
    # For readers, such as "LDA (MAP EM)".
    description: str
    # Fits one run: the settings have one seed and at most one topic count.
    fit: Callable[[Corpus, ModelSettings], Fit]
    # The (documents, topics) mixtures for new documents' counts, with the topics held fixed.
    fold_in: Callable[[TopicModel, csr_array], Floats] | None
    # It keeps Python's global lock, so it can run beside others only in a process of its own.
    holds_interpreter: bool = False
    uses_all_cores: bool = False
    reads_texts: bool = False


def load_method(name: str) -> Method:
    return import_module(f"{__package__}.{name}").METHOD
