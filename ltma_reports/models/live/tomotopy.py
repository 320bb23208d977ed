"""tomotopy: LDA and the models built on it, which hold their own documents."""

from collections.abc import Sequence
from typing import Any

import numpy as np

from ltma_reports.corpus.record import Corpus
from ltma_reports.errors import InputError
from ltma_reports.models.assemble import assemble
from ltma_reports.models.live.counting import count_terms
from ltma_reports.models.live.objects import is_a, not_fitted, of_corpus
from ltma_reports.models.record import Origin, TopicModel

# Their topics lie in levels or periods, so no one matrix holds them.
_UNSUPPORTED = ("DTModel", "HLDAModel", "HPAModel", "MGLDAModel")
_REMEDY = "Give the model with a list of tokens for each document, as (model, tokens)."


def adapt(objects: Sequence[Any], corpus: Corpus | None) -> TopicModel:
    model, *others = objects
    name = type(model).__name__
    if is_a(model, *_UNSUPPORTED) or not hasattr(model, "get_topic_word_dist"):
        raise InputError(
            f"a {name} has no single set of topics. Give the ones to compare to "
            "TopicModel.from_arrays."
        )
    if not model.global_step:
        raise not_fitted(model)
    topics = list(range(model.k2 if is_a(model, "PAModel") else model.k))
    if is_a(model, "HDPModel"):
        topics = list(filter(model.is_live_topic, topics))
    terms = list(model.used_vocabs)
    weights = np.array([model.get_topic_word_dist(topic) for topic in topics])

    mixtures, ids, notes, inferred = None, None, tuple[str, ...](), False
    if others:
        mixtures = _for_tokens(model, [_tokens(document) for document in others[0]], topics)
    elif len(model.docs) and (corpus is None or corpus.size == len(model.docs) or _ids(model)):
        mixtures, ids = _shares(model, model.docs, topics), _ids(model)
    else:
        # tomotopy drops empty documents, after which its rows are not the corpus's.
        counts, notes = count_terms(corpus, terms, weights, _REMEDY)
        if inferred := counts is not None:
            assert counts is not None
            words = np.array(terms, dtype=object)[counts.indices].repeat(counts.data.astype(int))
            ends = np.cumsum(counts.sum(axis=1)).astype(int)[:-1]
            mixtures = _inferred(model, [part.tolist() for part in np.split(words, ends)], topics)
    labels = list(getattr(model, "topic_label_dict", ())) if is_a(model, "LLDAModel") else []
    adapted = assemble(
        weights,
        terms,
        mixtures,
        topics=topics,
        topic_names=[*labels, *[""] * len(topics)][: len(topics)],
        document_ids=ids,
        signed=False,
        origin=Origin(f"{name.removesuffix('Model')} (tomotopy)", notes=notes),
    )
    return of_corpus(adapted, corpus) if corpus and inferred else adapted


def _ids(model: Any) -> list[str] | None:
    ids = [document.uid for document in model.docs]
    return ids if all(ids) else None


def _tokens(document: Any) -> list[str]:
    return document.split() if isinstance(document, str) else list(document)


def _shares(model: Any, documents: Any, topics: list[int]) -> Any:
    """A row for each document; zeros where the model knows none of its words."""
    size, nested = len(model.used_vocabs), is_a(model, "PAModel")
    rows = np.zeros((len(documents), len(topics)))
    for row, document in enumerate(documents):
        if (np.asarray(document.words) < size).any():
            shares = document.get_sub_topic_dist() if nested else document.get_topic_dist()
            rows[row] = np.asarray(shares)[topics]
    return rows


def _for_tokens(model: Any, documents: list[list[str]], topics: list[int]) -> Any:
    """The trained mixtures where these are the training documents, with the empty ones put back."""
    filled = [row for row, tokens in enumerate(documents) if tokens]
    vocabulary = np.array(list(model.vocabs), dtype=object)
    if len(filled) != len(model.docs) or any(
        vocabulary[np.asarray(own.words)].tolist() != documents[row]
        for row, own in zip(filled, model.docs, strict=True)
    ):
        return _inferred(model, documents, topics)
    mixtures = np.zeros((len(documents), len(topics)))
    mixtures[filled] = _shares(model, model.docs, topics)
    return mixtures


def _inferred(model: Any, documents: list[list[str]], topics: list[int]) -> Any:
    known = set(model.used_vocabs)
    rows = [row for row, tokens in enumerate(documents) if not known.isdisjoint(tokens)]
    mixtures = np.zeros((len(documents), len(topics)))
    if rows:
        made = [model.make_doc(documents[row]) for row in rows]
        # One worker samples from one fixed stream of random numbers.
        model.infer(made, workers=1)
        mixtures[rows] = _shares(model, made, topics)
    return mixtures
