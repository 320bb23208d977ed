"""gensim: LDA, ensemble LDA, HDP, NMF or LSI, optionally with its documents or dictionary."""

from collections.abc import Mapping, Sequence
from copy import copy
from typing import Any

import numpy as np

from ltma_reports.corpus.record import Corpus
from ltma_reports.errors import InputError
from ltma_reports.models.assemble import assemble
from ltma_reports.models.live.counting import count_terms
from ltma_reports.models.live.objects import SEED, is_a, not_fitted, of_corpus
from ltma_reports.models.record import Origin, TopicModel

_METHODS = {
    "LdaModel": "LDA",
    "EnsembleLda": "Ensemble LDA",
    "HdpModel": "HDP",
    "Nmf": "NMF",
    "LsiModel": "LSA",
}
_REMEDY = "Give the model with its own documents, as (model, bow_corpus)."

Bag = list[tuple[int, float]]


def adapt(objects: Sequence[Any], corpus: Corpus | None) -> TopicModel:
    model, *others = objects
    method = next((name for cls, name in _METHODS.items() if is_a(model, cls)), None)
    if method is None:
        raise InputError(
            f"a {type(model).__name__} is not a topic model that can be read. "
            f"Of gensim's, give {', '.join(_METHODS)}, first in any tuple."
        )
    weights = _weights(model, method)
    dictionary = next((given for given in others if isinstance(given, Mapping)), model.id2word)
    if dictionary is None or is_a(dictionary, "FakeDict"):
        raise InputError("the model was fitted without `id2word`. Give it as (model, dictionary).")
    terms = _terms(dictionary, weights.shape[1])

    documents = next((given for given in others if not isinstance(given, Mapping)), None)
    bags, notes = None, tuple[str, ...]()
    if documents is not None:
        bags = _bags(documents, terms)
    else:
        counts, notes = count_terms(corpus, terms, np.abs(weights), _REMEDY)
        if counts is not None:
            cells = (np.split(part, counts.indptr[1:-1]) for part in (counts.indices, counts.data))
            bags = [list(zip(*row, strict=True)) for row in zip(*cells, strict=True)]
    adapted = assemble(
        weights,
        terms,
        None if bags is None else _mixtures(model, method, bags, len(weights)),
        signed=method == "LSA",
        origin=Origin(f"{method} (gensim)", notes=notes),
    )
    return of_corpus(adapted, corpus) if corpus and bags and documents is None else adapted


def _weights(model: Any, method: str) -> Any:
    fitted = {
        "LDA": lambda: model.num_updates > 0,
        "HDP": lambda: model.m_updatect > 0,
        "NMF": lambda: model._W is not None,
        "LSA": lambda: model.projection.u is not None,
    }
    if not fitted.get(method, lambda: True)():
        raise not_fitted(model)
    weights = model.get_topics()
    if not len(weights):
        raise InputError("the ensemble found no stable topic. Try its `recluster` with more `eps`.")
    return weights


def _terms(dictionary: Any, size: int) -> list[str]:
    # Looking up an id would fill a Dictionary's own cache of them.
    if hasattr(dictionary, "token2id"):
        dictionary = {column: term for term, column in dictionary.token2id.items()}
    if max(dictionary, default=-1) + 1 != size:
        raise InputError(
            f"the model has {size:,} terms, but its dictionary has {len(dictionary):,}. "
            "Give the dictionary as it was when the model was fitted."
        )
    return [dictionary.get(column, "") for column in range(size)]


def _bags(documents: Any, terms: Sequence[str]) -> list[Bag]:
    """Bags of words as they are, and lists of tokens as bags."""
    columns = {term: column for column, term in enumerate(terms)}
    bags = []
    for number, document in enumerate(documents, 1):
        if isinstance(document, str):
            raise InputError(f"gensim needs bags of words or lists of tokens, not texts. {_REMEDY}")
        bag = list(document)
        if bag and isinstance(bag[0], str):
            known = [columns[token] for token in bag if token in columns]
            bag = list(zip(*np.unique(known, return_counts=True), strict=True))
        if any(column >= len(terms) for column, _ in bag):
            raise InputError(f"document {number} was counted with another dictionary. {_REMEDY}")
        bags.append(bag)
    return bags


def _mixtures(model: Any, method: str, bags: list[Bag], count: int) -> Any:
    """Whole mixtures: `model[bag]` leaves small topics out, and LDA's starts at random."""
    seeded = copy(model.classic_model_representation if method == "Ensemble LDA" else model)
    seeded.random_state = np.random.RandomState(SEED)
    mixtures = np.zeros((len(bags), count))
    rows = [row for row, bag in enumerate(bags) if bag]
    filled = [[(int(column), float(times)) for column, times in bags[row]] for row in rows]
    if method.endswith("LDA"):
        mixtures[rows] = seeded.inference(filled)[0]
    elif method == "HDP":
        mixtures[rows] = seeded.inference(filled)
    else:
        for row, bag in zip(rows, filled, strict=True):
            found = seeded[bag] if method == "LSA" else seeded.get_document_topics(bag, 0)
            for topic, weight in found:
                mixtures[row, topic] = weight
    if method == "NMF":
        # NMF may trade a topic's scale between its two factors.
        mixtures *= np.linalg.norm(model._W, axis=0)
    return mixtures
