"""The three tables of `data/`, as DataFrames and as CSV that is safe to open in a spreadsheet."""

import re
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import TYPE_CHECKING, Any

import numpy as np

from ltma_reports.analysis.study import Study
from ltma_reports.arrays import Integers

if TYPE_CHECKING:
    from pandas import DataFrame

_MATCH_COLUMNS = {
    "model_a": "str",
    "topic_a": "str",
    "model_b": "str",
    "topic_b": "str",
    "type": "str",
    "similarity": "float64",
    "absolute_similarity": "float64",
    "shared_keywords": "str",
    "dmf_a": "float64",
    "dmf_b": "float64",
    "shared_documents": "float64",
}
_KEYWORD_COLUMNS = {
    "model": "str",
    "topic": "str",
    "rank": "int64",
    "term": "str",
    "weight": "float64",
    "descriptive": "boolean",
}
_FORMULA = re.compile(r"(?!-[0-9]+(\.[0-9]+)?\Z)(\s*[=+\-@]|[\t\r])")
# More than the csv module quotes: a spreadsheet may split at `;` or a tab, and so bare a formula.
_NEEDS_QUOTES = re.compile(r'[",;\t\r\n]')
_BLOCK_ROWS = 100_000


@dataclass(frozen=True)
class Column:
    # As pandas names it.
    type: str
    # None is a missing value.
    values: Sequence[Any]
    # For a category: each row's position in `values`, or -1.
    codes: Integers | None = None

    def __len__(self) -> int:
        return len(self.values if self.codes is None else self.codes)


# Not a DataFrame, so that the command line never waits for pandas to load.
Table = Mapping[str, Column]


def matches_table(study: Study) -> Table:
    rows = [
        (
            pair.name_a,
            pair.model_a.topics[match.a],
            pair.name_b,
            pair.model_b.topics[match.b],
            match.type,
            match.similarity,
            match.absolute_similarity,
            ", ".join(match.shared_keywords),
            match.dmf_a,
            match.dmf_b,
            match.shared_documents,
        )
        for pair in study.pairs.values()
        for match in pair.matches
    ]
    return _of_rows(rows, _MATCH_COLUMNS)


def keywords_table(study: Study) -> Table:
    """Ranks count from 1. The weight is missing where a model has only ranks."""
    rows = []
    for name, run in study.runs.items():
        model, judged = run.model, study.keywords[name]
        for topic, words in enumerate(judged.keywords):
            for rank, (term, flag) in enumerate(zip(words, judged.descriptive[topic], strict=True)):
                weight = None
                if model.term_weights is not None and term in model.term_index:
                    weight = float(model.term_weights[topic, model.term_index[term]])
                rows.append((name, model.topics[topic], rank + 1, term, weight, flag))
    return _of_rows(rows, _KEYWORD_COLUMNS)


def documents_table(study: Study) -> Table:
    """Labels, topics and clusters are categorical. Clusters count from 1, as on the page."""
    corpus, consensus = study.corpus, study.consensus

    def named(codes: Integers | None, names: Sequence[Any]) -> Column:
        return Column("category", names, np.full(corpus.size, -1) if codes is None else codes)

    nothing = named(None, ())
    numbered = Column("int64", range(1, corpus.size + 1))
    table = {
        "document": numbered if corpus.ids is None else Column("str", corpus.ids),
        "label": named(corpus.labels.codes, corpus.labels.names) if corpus.labels else nothing,
    }
    for name, run in study.runs.items():
        table[f"topic:{name}"] = named(run.model.top_topics, run.model.topics)
        table[f"cluster:{name}"] = nothing
        for main in study.clusterings[name][:1]:
            table[f"cluster:{name}"] = named(main.assignments, range(1, len(main.sizes) + 1))
    table["consensus"], confidence = nothing, [None] * corpus.size
    if consensus and (topics := consensus.model.top_topics) is not None:
        table["consensus"] = named(topics, consensus.model.topics)
        values: Any = consensus.confidence
        confidence = np.where(topics >= 0, values.astype(object), np.array(None)).tolist()
    return table | {"consensus_confidence": Column("float64", confidence)}


def _of_rows(rows: Sequence[Sequence[Any]], types: Mapping[str, str]) -> Table:
    return {
        name: Column(kind, [row[place] for row in rows])
        for place, (name, kind) in enumerate(types.items())
    }


def to_frame(table: Table) -> "DataFrame":
    import pandas as pd

    return pd.DataFrame(
        {
            name: pd.Series(column.values, dtype=column.type)
            if column.codes is None
            else pd.Categorical.from_codes(column.codes, list(column.values))
            for name, column in table.items()
        }
    )


def to_csv(table: Table) -> bytes:
    """UTF-8 CSV in which text that a spreadsheet would run as a formula has a leading `'`."""
    blocks = [",".join(map(_cell, table)).encode(errors="replace")]
    for start in range(0, max(map(len, table.values())), _BLOCK_ROWS):
        columns = [_cells(column, slice(start, start + _BLOCK_ROWS)) for column in table.values()]
        lines = map(",".join, zip(*columns, strict=True))
        blocks.append("\n".join(lines).encode(errors="replace"))
    return b"\n".join([*blocks, b""])


def _cells(column: Column, rows: slice) -> list[str]:
    if column.codes is None:
        return list(map(_cell, column.values[rows]))
    # A missing value has the code -1, and so the last cell.
    return np.array([*map(_cell, column.values), ""], dtype=object)[column.codes[rows]].tolist()


def _cell(value: str | float | None) -> str:
    if value is None:
        return ""
    if not isinstance(value, str):
        return f"{value:.7g}" if isinstance(value, float) else str(value).lower()
    text = f"'{value}" if _FORMULA.match(value) else value
    return '"' + text.replace('"', '""') + '"' if _NEEDS_QUOTES.search(text) else text
