"""Tables with a row for each topic and term, or document and topic: plain tables and tidytext."""

import re
from collections.abc import Sequence
from typing import TYPE_CHECKING, Any

import numpy as np

from ltma_reports.arrays import Floats, Integers
from ltma_reports.errors import InputError
from ltma_reports.models.formats.cells import coded, numbers, spread
from ltma_reports.models.formats.files import ModelFile
from ltma_reports.models.formats.headers import (
    DOCUMENT_COLUMNS,
    MOST_COLUMNS,
    TERM_COLUMNS,
    column_key,
    find_column,
    find_header,
)
from ltma_reports.models.formats.part import Part
from ltma_reports.models.record import MAX_KEYWORDS
from ltma_reports.models.topic_ids import OUTLIERS, topic_ids
from ltma_reports.models.weights import are_logs

if TYPE_CHECKING:
    from pandas import DataFrame

FAMILY = "tables"
_TOPIC = ("topic", "topic_id", "topic_number", "dominant_topic")
_WORD_LIST = ("keywords", "words", "terms", "top_words", "top_terms")
_WEIGHT = ("weight", "beta", "gamma", "theta", "probability", "prob", "proportion", "score")
_OTHER_WEIGHT = ("value", "count", "loading")
_NAME = ("topic_name", "name", "topic_label", "label")


def recognises(file: ModelFile) -> bool:
    return bool(find_header(file, is_header))


def is_header(columns: Sequence[str]) -> bool:
    names = set(columns)
    if "document" in names and any(name.startswith("topic:") for name in names):
        return True
    if len(columns) > MOST_COLUMNS:
        return False
    # A corpus may well have the columns `id`, `topic` and `text`.
    documents = ("document",) if "text" in names else DOCUMENT_COLUMNS
    return bool(names & {*_TOPIC} and names & {*TERM_COLUMNS, *_WORD_LIST, *documents})


def read(file: ModelFile) -> list[Part]:
    return table_parts(file.table(find_header(file, is_header)), file.name)


def table_parts(table: "DataFrame", source: str) -> list[Part]:
    if table.empty:
        raise InputError(f"{source} has a header but no rows. Export the model again.")
    by_model = [name for name in table.columns if column_key(name).startswith("topic:")]
    if by_model and (ids := find_column(table, ("document",))):
        # A report's own documents.csv.
        return [
            _part(table[[ids, name]].rename(columns={name: "topic"}), source, name.split(":", 1)[1])
            for name in by_model
        ]
    if (column := find_column(table, ("model",))) is None:
        return [_part(table, source, "")]
    _require(table, column, source)
    groups = table.groupby(column, sort=False)
    return [_part(rows, source, str(model).strip()) for model, rows in groups]


def _part(table: "DataFrame", source: str, model: str) -> Part:
    topic = find_column(table, _TOPIC)
    if topic is None:
        raise InputError(f"{source} has no column 'topic'. Check its header row.")
    term, document = find_column(table, TERM_COLUMNS), find_column(table, DOCUMENT_COLUMNS)
    weight = find_column(table, (*_WEIGHT, *_OTHER_WEIGHT))
    # Beside a document, a list of words or a name is more likely its own than its topic's.
    about_terms = term is not None or document is None
    if about_terms:
        _require(table, topic, source)
    cells, spellings = coded(table[topic].fillna("").astype(str))
    places, topics = coded(topic_ids(spellings))
    rows = _Rows(table, source, places[cells], topics, weight)
    if term is not None:
        content = rows.terms(term)
    else:
        content = rows.word_lists() if about_terms else rows.documents(document)
    if (name := find_column(table, _NAME if about_terms else _NAME[:1])) is not None:
        names = dict(zip(rows.topics[::-1], table[name].fillna("")[::-1], strict=True))
        content["topic_names"] = [names[place] for place in range(len(topics))]
    tidy = column_key(weight) in ("beta", "gamma")
    return Part(
        file=source,
        description="tidytext tables" if tidy else "Plain tables",
        kind="terms" if about_terms else "documents" if "mixtures" in content else "assignments",
        model=model,
        topics=topics,
        lists_all_topics=content.pop("dense", False) and tidy,
        **content,
    )


def _require(table: "DataFrame", column: str, source: str) -> None:
    blank = table[column].fillna("").astype(str).str.strip() == ""
    if blank.any():
        raise InputError(
            f"{source}, line {blank.idxmax()}: '{column}' is blank. Fill it in, or delete the row."
        )


class _Rows:
    """One model's rows. `topics` has each row's place in `ids`."""

    def __init__(
        self, table: "DataFrame", source: str, topics: Integers, ids: list[str], weight: str | None
    ) -> None:
        self.table, self.source, self.topics, self.ids = table, source, topics, ids
        self.weight = weight

    def terms(self, column: str) -> dict[str, Any]:
        codes, terms = coded(self.table[column].fillna("").astype(str).str.strip())
        real = np.array([bool(term) for term in terms])[codes]
        weights = self._weights(real)
        rank = find_column(self.table, ("rank",))
        ranks = None if rank is None else numbers(self.table[rank], self.source, self.table.index)
        content: dict[str, Any] = {}
        if weights is not None:
            # stm gives a topic's terms once for each level of a covariate.
            if find_column(self.table, ("y_level",)) is None:
                self._refuse_repeats(codes, real, "term", terms)
            matrix = self._matrix(codes, len(terms), weights, real, by_topic=True)
            content = {"terms": terms, "term_weights": matrix.T}
            content["dense"] = len(codes) >= matrix.size
            # The whole matrix ranks itself, and signed topics must be oriented first.
            if (content["dense"] and len(terms) > MAX_KEYWORDS) or weights.min() < 0:
                return content
            real &= (weights > 0) | (ranks is not None)
            ranks = -weights if ranks is None else ranks
        order = np.lexsort((np.arange(len(codes)) if ranks is None else ranks, self.topics))
        order = order[real[order]]
        lists = np.split(codes[order], np.searchsorted(self.topics[order], range(1, len(self.ids))))
        return {**content, "keywords": [[terms[code] for code in listed] for listed in lists]}

    def word_lists(self) -> dict[str, Any]:
        keywords: list[list[str]] = [[] for _ in self.ids]
        cells = self.table[find_column(self.table, _WORD_LIST)].fillna("").tolist()
        spaced = not any(re.search("[,;|]", str(cell)) for cell in cells)
        for topic, cell in zip(self.topics, cells, strict=True):
            if isinstance(cell, str):
                words = cell.split() if spaced else re.split("[,;|]", cell)
                cell = [word.strip(" []'\"") for word in words]
            keywords[topic] += list(cell)
        return {"keywords": keywords}

    def documents(self, column: str) -> dict[str, Any]:
        _require(self.table, column, self.source)
        cells = self.table[column].astype(str).str.strip()
        # Whole texts in this column find their documents, but must never be kept as ids.
        if cells.head(1000).str.count(r"\s").median() >= 12 and cells.is_unique | (not self.weight):
            return {"texts": cells.tolist(), "assignments": [self.ids[t] for t in self.topics]}
        codes, names = coded(cells)
        key = (
            "texts"
            if np.median([name.count(" ") for name in names[:1000]]) >= 12
            else "document_ids"
        )
        assigned = np.array([topic != OUTLIERS for topic in self.ids])[self.topics]
        weights = self._weights(assigned)
        if weights is None:
            return {key: cells.tolist(), "assignments": [self.ids[t] for t in self.topics]}
        self._refuse_repeats(codes, assigned, "document", names)
        mixtures = self._matrix(codes, len(names), weights, np.ones_like(assigned), by_topic=False)
        if len(names) == len(codes) and weights.min() >= 0:
            # One row a document names its topic; the weight alone is no mixture.
            labels = np.where(mixtures.any(axis=1), np.array(self.ids)[self.topics], OUTLIERS)
            return {key: names, "assignments": labels.tolist()}
        return {key: names, "mixtures": mixtures, "dense": len(codes) == mixtures.size}

    def _weights(self, needed: Any) -> Floats | None:
        """None where the table has no weights; 0 in the rows that need none."""
        if self.weight is None:
            return None
        cells = self.table[self.weight][needed]
        if (cells.isna() | (cells == "")).all():
            return None
        weights = np.zeros(len(needed))
        weights[needed] = numbers(cells, self.source, cells.index)
        return weights

    def _matrix(
        self, codes: Integers, size: int, weights: Floats, real: Any, *, by_topic: bool
    ) -> Floats:
        """Turns log `weights` into probabilities, since a missing row is no logarithm of 1."""
        shape = (size, len(self.ids))
        if real.any() and weights[real].max() <= 0:
            logs = np.full(shape, -np.inf)
            logs[codes[real], self.topics[real]] = weights[real]
            if weights.any() and are_logs(logs.T if by_topic else logs):
                weights[real] = np.exp(weights[real])
        return spread(codes, self.topics, weights, shape, self.source)

    def _refuse_repeats(self, codes: Integers, real: Any, noun: str, names: list[str]) -> None:
        rows = np.flatnonzero(real)
        cells = codes[rows] * len(self.ids) + self.topics[rows]
        order = np.argsort(cells, kind="stable")
        repeats = rows[order[1:][np.diff(cells[order]) == 0]]
        if len(repeats):
            row = repeats.min()
            raise InputError(
                f"{self.source}, line {self.table.index[row]}: the {noun} "
                f"'{names[codes[row]][:60]}' is listed twice for topic "
                f"{self.ids[self.topics[row]]}. Remove one row, or add a column 'model' if the "
                "table holds several models."
            )
