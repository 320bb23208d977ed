"""The one place where arrays and lists from outside become a valid TopicModel."""

from collections import Counter
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from typing import Any
from unicodedata import normalize

import numpy as np
from numpy.typing import ArrayLike

from ltma_reports.arrays import Floats, Integers, distributions
from ltma_reports.errors import InputError
from ltma_reports.models.dead_topics import empty_dead_topics, without_dead_lists
from ltma_reports.models.document_names import without_local_folders
from ltma_reports.models.record import MAX_KEYWORDS, UNASSIGNED, Origin, TopicModel
from ltma_reports.models.size import check_size
from ltma_reports.models.topic_ids import OUTLIERS, topic_ids
from ltma_reports.models.weights import (
    flat_rows,
    from_logs,
    from_scores,
    has_negatives,
    orientation,
)
from ltma_reports.wording import counted, natural_key


def assemble(
    term_weights: ArrayLike | None = None,
    terms: Iterable[object] | None = None,
    mixtures: ArrayLike | None = None,
    *,
    keywords: Iterable[Iterable[object] | str] | None = None,
    assignments: Iterable[object] | None = None,
    topics: Iterable[object] | None = None,
    topic_names: Iterable[str] | None = None,
    document_ids: Iterable[object] | None = None,
    texts: Iterable[str] | None = None,
    signed: bool | None = None,
    origin: Origin | None = None,
    sources: Mapping[str, str] | None = None,
) -> TopicModel:
    """Make a model of K topics, V terms and D documents. Give whichever parts you have.

    term_weights: (K, V) probabilities, log probabilities, counts or signed weights.
    terms: the V terms, in the order of those columns.
    mixtures: (D, K) weights on any scale. A row of zeros is an unassigned document.
    keywords: K lists of terms, strongest first. They win over the order of the weights.
    assignments: each document's topic id, or -1. They win over the mixtures.
    topics: the K topic ids; by default 0, 1, 2... Topic -1 is left out.
    topic_names: K written names.
    document_ids, texts: either lets the D documents be found in any order. No text is kept.
    signed: whether topics are directions, as in LSA; by default, told from the weights.
    sources: what error messages call each argument, such as the name of its file.
    """
    called = _Sources(sources or {})
    words = _matrix(term_weights, called["term_weights"])
    shares = _matrix(mixtures, called["mixtures"])
    lists = None if keywords is None else [_keyword_list(listed) for listed in keywords]
    assigned = None if assignments is None else topic_ids(assignments)
    names = None if topic_names is None else [str(name or "").strip() for name in topic_names]
    ids = None if topics is None else topic_ids(topics)

    by_topic = {"term_weights": words, "keywords": lists, "topic_names": names, "topics": ids}
    count = called.agreed("topic", {**by_topic, "mixtures": None if shares is None else shares.T})
    if ids is None:
        ids = sorted(set(assigned or ())) if count is None else list(map(str, range(count)))
    kept = _topic_order(ids, called)
    ids = [ids[position] for position in kept]
    words = None if words is None else words[kept]
    shares = None if shares is None else shares[:, kept]
    lists = None if lists is None else [lists[position] for position in kept]

    if signed is None:
        signed = has_negatives(words if shares is None else shares)
    vocabulary: tuple[str, ...] = ()
    if words is not None:
        words, vocabulary = _by_distinct_term(words, terms, called)
    words, shares = _oriented(words, shares) if signed else _unsigned(words, shares, called)
    if words is not None and not signed:
        empty_dead_topics(words, vocabulary, lists)
    if words is None and lists is not None:
        lists = without_dead_lists(lists)
    if shares is not None and assigned is None and not signed and len(ids) > 2:
        # Libraries give a blank document their prior, whose top topic is merely the first.
        shares[flat_rows(shares)] = 0

    documents = None if document_ids is None else _document_ids(document_ids, called)
    marks = None if texts is None else _fingerprints(texts)
    by_document = {"mixtures": shares, "assignments": assigned, "document_ids": documents}
    check_size(
        called.agreed("document", {**by_document, "texts": marks}) or 0, len(ids), called.all
    )
    positions = None if assigned is None else _positions(assigned, ids, called)
    if positions is not None and shares is not None:
        shares[positions == UNASSIGNED] = 0
    has_documents = shares is not None or positions is not None
    return TopicModel(
        topics=tuple(ids),
        topic_names=tuple(names[position] for position in kept) if names and any(names) else None,
        terms=vocabulary,
        term_weights=words,
        ranked_terms=None if lists is None else tuple(lists),
        mixtures=shares,
        assignments=positions,
        signed=signed,
        document_ids=documents if has_documents else None,
        fingerprints=marks if has_documents else None,
        origin=origin or Origin(),
    )


@dataclass(frozen=True)
class _Sources:
    names: Mapping[str, str]

    def __getitem__(self, argument: str) -> str:
        return self.names.get(argument, f"`{argument}`")

    @property
    def all(self) -> str:
        return ", ".join(dict.fromkeys(self.names.values())) or "The model"

    def agreed(self, noun: str, parts: Mapping[str, Any]) -> int | None:
        """The length that all the given parts have."""
        lengths = [(name, len(part)) for name, part in parts.items() if part is not None]
        for name, length in lengths[1:]:
            first, expected = lengths[0]
            if length != expected:
                raise InputError(
                    f"{self[first]} has {counted(expected, noun)}, but {self[name]} has "
                    f"{length:,}. Check that both are whole and come from the same run."
                )
        return lengths[0][1] if lengths else None


def _matrix(values: Any, source: str) -> Floats | None:
    if values is None:
        return None
    if len(shape := getattr(values, "shape", ())) == 2:
        check_size(max(shape), min(shape), source)
    try:
        matrix = np.asarray(values.toarray() if hasattr(values, "toarray") else values)
        matrix = matrix if matrix.dtype == np.float32 else matrix.astype(np.float64, copy=False)
    except (TypeError, ValueError) as error:
        raise InputError(f"{source} must hold only numbers, in rows of one length.") from error
    if matrix.ndim != 2 or not matrix.size:
        raise InputError(f"{source} must be a matrix with rows and columns, not {matrix.shape}.")
    matrix = from_logs(matrix)
    # Also false for NaN, and for what would overflow a sum in single precision.
    usable = (matrix < 1e30) & (matrix > -1e30)
    if not usable.all():
        row, column = np.argwhere(~usable)[0]
        raise InputError(
            f"{source}, row {row + 1}: {matrix[row, column]} is not a usable weight. "
            "Fit or export the model again."
        )
    single = matrix.astype(np.float32)
    # Arithmetic on numbers this close to zero is many times slower.
    single[(single < 1e-35) & (single > -1e-35)] = 0
    return single


def _term(term: object) -> str:
    return "" if term is None else normalize("NFC", str(term)).strip()


def _keyword_list(listed: Iterable[object] | str) -> tuple[str, ...]:
    items = listed.split() if isinstance(listed, str) else listed
    words = (_term(item[0] if isinstance(item, tuple | list) else item) for item in items)
    return tuple(dict.fromkeys(filter(None, words)))[:MAX_KEYWORDS]


def _topic_order(ids: Sequence[str], called: _Sources) -> list[int]:
    check_size(0, len(ids), called.all)
    _check_distinct(ids, "topic", called["topics"])
    kept = [position for position, topic in enumerate(ids) if topic != OUTLIERS]
    if not kept:
        raise InputError(f"{called.all} holds no topic. Give keywords, weights or assignments.")
    return sorted(kept, key=lambda position: natural_key(ids[position]))


def _check_distinct(ids: Sequence[str], noun: str, source: str) -> None:
    if len(set(ids)) < len(ids):
        repeated = next(name for name, times in Counter(ids).items() if times > 1)
        raise InputError(f"{source} has the {noun} id '{repeated}' twice. Give each its own id.")


def _by_distinct_term(
    weights: Floats, terms: Iterable[object] | None, called: _Sources
) -> tuple[Floats, tuple[str, ...]]:
    """Drop the columns of padding, and add up those of one term in two spellings."""
    if terms is None:
        raise InputError(f"{called['term_weights']} needs `terms`: a word for each column.")
    if isinstance(terms, Mapping):
        raise InputError("`terms` must be a list in the order of the columns, not a mapping.")
    spelled = [_term(term) for term in terms]
    called.agreed("term", {"term_weights": weights.T, "terms": spelled})
    columns = {term: column for column, term in enumerate(dict.fromkeys(filter(None, spelled)))}
    if not columns:
        raise InputError(f"{called['terms']} holds only blank terms. Export the model again.")
    if len(columns) < len(spelled):
        summed = np.zeros((len(columns) + 1, len(weights)), dtype=np.float32)
        np.add.at(summed, [columns.get(term, -1) for term in spelled], weights.T)
        weights = np.ascontiguousarray(summed[:-1].T)
    return weights, tuple(columns)


def _oriented(words: Floats | None, shares: Floats | None) -> tuple[Floats | None, Floats | None]:
    if words is None:
        return None, None if shares is None else shares * orientation(shares.T)
    signs = orientation(words)
    return words * signs[:, None], None if shares is None else shares * signs


def _unsigned(
    words: Floats | None, shares: Floats | None, called: _Sources
) -> tuple[Floats | None, Floats | None]:
    if has_negatives(shares):
        raise InputError(f"{called['mixtures']} has negative weights, so the model is `signed`.")
    if words is not None:
        words = from_scores(words) if has_negatives(words) else np.maximum(words, 0)
    return words, None if shares is None else distributions(np.maximum(shares, 0, order="C"))


def _document_ids(values: Any, called: _Sources) -> tuple[str, ...]:
    items = values.tolist() if hasattr(values, "tolist") else values
    ids = without_local_folders([str(value).strip() for value in items])
    _check_distinct(ids, "document", called["document_ids"])
    return tuple(ids)


def _fingerprints(texts: Iterable[str]) -> Any:
    from ltma_reports.corpus.fingerprints import fingerprints

    return fingerprints(list(texts))


def _positions(assigned: list[str], ids: Sequence[str], called: _Sources) -> Integers:
    positions = {topic: position for position, topic in enumerate(ids)} | {OUTLIERS: UNASSIGNED}
    try:
        return np.array([positions[topic] for topic in assigned], dtype=np.int32)
    except KeyError as error:
        raise InputError(
            f"{called['assignments']}, row {assigned.index(error.args[0]) + 1}: the model has no "
            f"topic {error}. Its ids run from '{ids[0]}' to '{ids[-1]}'."
        ) from error
