"""What the libraries' modules share."""

from dataclasses import replace
from typing import Any

import numpy as np

from ltma_reports.corpus.record import Corpus
from ltma_reports.errors import InputError
from ltma_reports.models.record import TopicModel

# For inference that draws random numbers.
SEED = 0


def is_from(value: object, package: str) -> bool:
    """Whether the value's class, or one that it derives from, belongs to the package."""
    return any(cls.__module__.partition(".")[0] == package for cls in type(value).__mro__)


def is_a(value: object, *class_names: str) -> bool:
    return any(cls.__name__ in class_names for cls in type(value).__mro__)


def not_fitted(model: object) -> InputError:
    return InputError(f"this {type(model).__name__} has not been fitted. Fit it first.")


def of_corpus(model: TopicModel, corpus: Corpus) -> TopicModel:
    """The model, whose rows were inferred from the corpus's, with those documents' identities."""
    return replace(model, document_ids=corpus.ids, fingerprints=corpus.fingerprints)


def without_blank_rows(mixtures: Any, counts: Any) -> Any:
    """Zeros for the documents without a known term, to which libraries give their prior."""
    return mixtures * (np.asarray((counts != 0).sum(axis=1)).reshape(-1, 1) > 0)
