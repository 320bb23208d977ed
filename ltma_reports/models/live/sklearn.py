"""scikit-learn: a pipeline, or `(model, vectoriser)` with, optionally, its texts or matrix."""

from collections.abc import Sequence
from copy import copy
from typing import Any

import numpy as np

from ltma_reports.corpus.record import Corpus
from ltma_reports.errors import InputError
from ltma_reports.models.assemble import assemble
from ltma_reports.models.live.objects import (
    SEED,
    is_a,
    is_from,
    not_fitted,
    of_corpus,
    without_blank_rows,
)
from ltma_reports.models.record import Origin, TopicModel

_METHODS = {
    "LatentDirichletAllocation": "LDA",
    "NMF": "NMF",
    "MiniBatchNMF": "NMF",
    "TruncatedSVD": "LSA",
}


def adapt(objects: Sequence[Any], corpus: Corpus | None) -> TopicModel:
    steps = [step for given in objects if is_from(given, "sklearn") for step in _steps(given)]
    data = [given for given in objects if not is_from(given, "sklearn")]
    model = next((step for step in steps if is_a(step, *_METHODS)), None)
    if model is None:
        raise InputError(f"holds no topic model. Of scikit-learn's, give {', '.join(_METHODS)}.")
    if not hasattr(model, "components_"):
        raise not_fitted(model)
    # A pipeline has them before the model; a tuple may have them on either side.
    before = steps[: steps.index(model)] or [step for step in steps if step is not model]
    before = before if any(hasattr(step, "vocabulary_") for step in before) else []
    weights = model.components_
    terms = _terms(model, before, data)
    method = next(name for cls, name in _METHODS.items() if is_a(model, cls))

    matrix = next((given for given in data if len(getattr(given, "shape", ())) == 2), None)
    texts = list(data[0]) if before and data and matrix is None else None
    from_corpus = corpus is not None and matrix is None and texts is None
    if before and (documents := corpus.texts if corpus and from_corpus else texts) is not None:
        matrix = _vectorised(before, documents)
    mixtures = None if matrix is None else _mixtures(model, matrix, method)
    adapted = assemble(
        weights,
        terms,
        mixtures,
        texts=texts and [text if isinstance(text, str) else " ".join(text) for text in texts],
        signed=method == "LSA",
        origin=Origin(f"{method} (scikit-learn)"),
    )
    return of_corpus(adapted, corpus) if corpus and from_corpus and matrix is not None else adapted


def _steps(given: Any) -> list[Any]:
    if hasattr(given, "best_estimator_"):
        return _steps(given.best_estimator_)
    if not hasattr(given, "steps"):
        return [given]
    inner = (step for _, step in given.steps if step not in (None, "passthrough"))
    return [step for nested in inner for step in _steps(nested)]


def _terms(model: Any, before: Sequence[Any], data: Sequence[Any]) -> Sequence[str]:
    terms = None
    for step in before:
        if hasattr(step, "vocabulary_"):
            terms = step.get_feature_names_out()
        elif terms is not None and hasattr(step, "get_support"):
            terms = terms[step.get_support()]
    if not before:
        listed = (given for given in data if len(getattr(given, "shape", (0,))) == 1)
        terms = next(listed, getattr(model, "feature_names_in_", None))
    if terms is None:
        raise InputError(
            "scikit-learn keeps a model's words in its fitted vectoriser. Give both, as "
            "(model, vectorizer), or the pipeline that holds them."
        )
    if len(terms) != model.components_.shape[1]:
        raise InputError(
            f"the model has {model.components_.shape[1]:,} terms, but its vocabulary has "
            f"{len(terms):,}. Give the vectoriser that it was fitted with."
        )
    return list(terms)


def _vectorised(steps: Sequence[Any], texts: Sequence[Any]) -> Any:
    def transformed(documents: Any) -> Any:
        for step in steps:
            documents = step.transform(documents)
        return documents

    documents = list(texts)
    # A vectoriser that was fitted on lists of tokens hands a text back whole, or letter by letter.
    if hasattr(steps[0], "build_analyzer") and isinstance(documents[0], str):
        probe = "two words"
        if list(steps[0].build_analyzer()(probe))[: len(probe)] == list(probe):
            documents = [text.split() for text in documents]
    return transformed(documents)


def _mixtures(model: Any, matrix: Any, method: str) -> Any:
    topics, terms = model.components_.shape
    if matrix.shape[1] == topics != terms:
        mixtures = np.asarray(matrix)
    elif matrix.shape[1] == terms:
        seeded = copy(model)
        seeded.random_state, seeded.verbose = SEED, 0
        if method == "NMF" and hasattr(matrix, "astype"):
            matrix = matrix.astype(model.components_.dtype)
        mixtures = without_blank_rows(np.asarray(seeded.transform(matrix)), matrix)
    else:
        raise InputError(
            f"the matrix has {matrix.shape[1]:,} columns, but the model has {terms:,} terms and "
            f"{topics:,} topics. Give the matrix that it was fitted on."
        )
    # NMF may trade a topic's scale between its two factors.
    return mixtures * np.linalg.norm(model.components_, axis=1) if method == "NMF" else mixtures
