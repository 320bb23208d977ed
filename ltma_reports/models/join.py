"""Finding the documents of models from elsewhere among the corpus's, or among each other's."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace
from typing import Any

import numpy as np
from numpy.typing import NDArray

from ltma_reports.arrays import Integers
from ltma_reports.corpus.fingerprints import fingerprints as text_fingerprints
from ltma_reports.corpus.record import Corpus
from ltma_reports.errors import InputError
from ltma_reports.models.document_keys import find_fingerprints, find_ids
from ltma_reports.models.document_names import row_numbers
from ltma_reports.models.record import UNASSIGNED, TopicModel
from ltma_reports.models.runs import Join, Run
from ltma_reports.wording import counted

_UNKNOWN = 0
_BLANK = text_fingerprints([""])[0]


@dataclass(frozen=True, eq=False)
class _Placing:
    # For each of the model's documents, its row in the report, or -1.
    rows: Integers
    join: Join
    notes: tuple[str, ...] = ()


def join_models(
    models: Mapping[str, TopicModel], corpus: Corpus | None
) -> tuple[Corpus, dict[str, Run]]:
    """Give every model a row for each document of the corpus.

    Without a corpus, the documents are all those that any model knows.
    """
    known = _Documents(corpus)
    with_documents = [name for name, model in models.items() if model.top_topics is not None]
    # Models that can name their documents go first, so that the others have rows to follow.
    with_documents.sort(
        key=lambda n: (models[n].document_ids is None, models[n].fingerprints is None)
    )
    placings = {name: known.place(name, models[name]) for name in with_documents}
    corpus = corpus or known.as_corpus()
    runs = {}
    for name, model in models.items():
        if placing := placings.get(name):
            joined = _in_corpus_order(model, placing.rows, corpus)
            runs[name] = Run(name, name, joined, model, placing.join, placing.notes)
        else:
            runs[name] = Run(name, name, model, model, "none")
    return corpus, runs


@dataclass(eq=False)
class _Documents:
    """The report's documents, with what the corpus and the models so far say of each."""

    corpus: Corpus | None
    ids: NDArray[np.object_] = field(init=False)
    fingerprints: NDArray[np.uint64] = field(init=False)
    # By document count: whose order a model without ids is taken to follow, and those rows.
    orders: dict[int, tuple[str, Integers]] = field(default_factory=dict)

    def __post_init__(self) -> None:
        size = self.corpus.size if self.corpus else 0
        self.ids = np.full(size, None, dtype=object)
        self.fingerprints = np.full(size, _UNKNOWN, dtype=np.uint64)
        if self.corpus:
            self.orders[size] = ("the corpus", np.arange(size))
            self._learn(np.arange(size), self.corpus.ids, self.corpus.fingerprints)

    def place(self, name: str, model: TopicModel) -> _Placing:
        placing = self._by_key(name, model) or self._by_position(name, model)
        rows = placing.rows
        if self.corpus is None:
            added = int(np.count_nonzero(rows < 0))
            rows[rows < 0] = len(self.ids) + np.arange(added)
            self.ids = np.concatenate([self.ids, np.full(added, None)])
            self.fingerprints = np.pad(self.fingerprints, (0, added), constant_values=_UNKNOWN)
            self.orders.setdefault(len(rows), (name, rows[np.argsort(_own_rows(model))]))
        if self.corpus is None or self.corpus.ids is None:
            self._learn(rows, model.document_ids, model.fingerprints)
        return placing

    def as_corpus(self) -> Corpus:
        ids = None
        if any(self.ids):
            ids = tuple(name or f"row {row + 1}" for row, name in enumerate(self.ids))
        complete = len(self.fingerprints) and (self.fingerprints != _UNKNOWN).all()
        return Corpus(
            name="The models' documents",
            size=len(self.ids),
            ids=ids,
            fingerprints=self.fingerprints if complete else None,
        )

    def _learn(
        self, rows: Integers, ids: Sequence[str] | None, fingerprints: NDArray[np.uint64] | None
    ) -> None:
        found = np.flatnonzero(rows >= 0)
        if ids is not None:
            new = found[~self.ids[rows[found]].astype(bool)]
            self.ids[rows[new]] = np.fromiter(ids, dtype=object, count=len(ids))[new]
        if fingerprints is not None:
            new = found[self.fingerprints[rows[found]] == _UNKNOWN]
            self.fingerprints[rows[new]] = fingerprints[new]

    def _by_key(self, name: str, model: TopicModel) -> _Placing | None:
        rows = self._by_id(model)
        printed = np.flatnonzero(self.fingerprints != _UNKNOWN)
        if model.fingerprints is None or not len(printed):
            return None if rows is None else _Placing(rows, "id", self._lost(name, rows, "id"))

        if rows is None:
            rows = np.full(len(model.fingerprints), -1)
        theirs = self.fingerprints[rows]
        changed = (rows >= 0) & (theirs != _UNKNOWN) & (theirs != model.fingerprints)
        rows[changed] = -1
        join: Join = "id" if (rows >= 0).any() else "fingerprint"
        free, lost = printed[~np.isin(printed, rows)], np.flatnonzero(rows < 0)
        places = find_fingerprints(model.fingerprints[lost], self.fingerprints[free])
        rows[lost[places >= 0]] = free[places[places >= 0]]
        notes = self._lost(name, rows, "id or text" if join == "id" else "text")
        if changed.any():
            notes += (
                f"{counted(int(changed.sum()), 'id')} of {name} now "
                f"{'stands' if changed.sum() == 1 else 'stand'} for another text, "
                "so the text was followed and not the id.",
            )
        return _Placing(rows, join, notes)

    def _by_id(self, model: TopicModel) -> Integers | None:
        named = np.flatnonzero(self.ids.astype(bool))
        if model.document_ids is None or not len(named):
            return None
        places = find_ids(model.document_ids, self.ids[named].tolist(), self.corpus is not None)
        return None if places is None else np.where(places >= 0, named[places], -1)

    def _by_position(self, name: str, model: TopicModel) -> _Placing:
        own = _own_rows(model)
        if len(own) in self.orders:
            leader, rows = self.orders[len(own)]
            note = (
                f"No ids or texts are shared with {leader}, "
                "so the documents are taken to be in the same order."
            )
            return _Placing(rows[own], "position", (note,))
        if self.corpus:
            raise InputError(
                f"The corpus has {counted(self.corpus.size, 'document')}, but the model '{name}' "
                f"has {counted(len(own), 'row')}, and they share no ids to join by. Give both the "
                "same document ids, or use the corpus that the model was fitted on."
            )
        notes = tuple(
            f"It has {counted(len(own), 'document')} and {other} has {size:,}, with no ids "
            "or texts to join by, so they count as different documents."
            for size, (other, _) in list(self.orders.items())[:1]
        )
        join: Join = "position" if model.fingerprints is None else "fingerprint"
        return _Placing(np.full(len(own), -1), "id" if model.document_ids else join, notes)

    def _lost(self, name: str, rows: Integers, key: str) -> tuple[str, ...]:
        lost = int(np.count_nonzero(rows < 0))
        if self.corpus is None or not lost:
            return ()
        return (
            f"{lost:,} of the {counted(len(rows), 'document')} of {name} could not be found "
            f"in the corpus by {key}, and {'is' if lost == 1 else 'are'} left out.",
        )


def _own_rows(model: TopicModel) -> Integers:
    """Each document's place in the input that the model was fitted on."""
    assert model.top_topics is not None
    numbered = None if model.document_ids is None else row_numbers(model.document_ids)
    return np.arange(len(model.top_topics)) if numbered is None else numbered


def _in_corpus_order(model: TopicModel, rows: Integers, corpus: Corpus) -> TopicModel:
    found = rows >= 0
    if corpus.fingerprints is not None:
        # Libraries give even a blank text a topic, by their prior or its nearest cluster.
        found &= corpus.fingerprints[rows] != _BLANK
    in_order = found.all() and np.array_equal(rows, np.arange(corpus.size))

    def arranged(values: NDArray[Any] | None, absent: int) -> NDArray[Any] | None:
        if values is None or in_order:
            return values
        result = np.full((corpus.size, *values.shape[1:]), absent, dtype=values.dtype)
        result[rows[found]] = values[found]
        return result

    return replace(
        model,
        mixtures=arranged(model.mixtures, 0),
        assignments=arranged(model.assignments, UNASSIGNED),
        document_ids=corpus.ids,
        fingerprints=corpus.fingerprints,
    )
