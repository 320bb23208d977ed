"""The three tables of `data/`, as DataFrames and as CSV that is safe to open in a spreadsheet."""

import re
from collections.abc import Sequence
from typing import Any

import numpy as np
import pandas as pd

from ltma_reports.analysis.study import Study
from ltma_reports.arrays import Integers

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
_NEEDS_QUOTES = re.compile(r'[",;\t\r\n]')
_BLOCK_ROWS = 100_000


def matches_table(study: Study) -> pd.DataFrame:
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
    return pd.DataFrame(rows, columns=list(_MATCH_COLUMNS)).astype(_MATCH_COLUMNS)


def keywords_table(study: Study) -> pd.DataFrame:
    """Ranks count from 1. The weight is missing where a model has only ranks."""
    rows = []
    for name, run in study.runs.items():
        model, judged = run.model, study.keywords[name]
        for topic, words in enumerate(judged.keywords):
            for rank, (term, flag) in enumerate(zip(words, judged.descriptive[topic], strict=True)):
                weight = None
                if model.term_weights is not None and term in model.term_index:
                    weight = model.term_weights[topic, model.term_index[term]]
                rows.append((name, model.topics[topic], rank + 1, term, weight, flag))
    return pd.DataFrame(rows, columns=list(_KEYWORD_COLUMNS)).astype(_KEYWORD_COLUMNS)


def documents_table(study: Study) -> pd.DataFrame:
    """Labels, topics and clusters are categorical. Clusters count from 1, as on the page."""
    corpus, consensus = study.corpus, study.consensus

    def named(codes: Integers | None, names: Sequence[Any]) -> pd.Categorical:
        return pd.Categorical.from_codes(
            np.full(corpus.size, -1) if codes is None else codes, list(names)
        )

    nothing = named(None, ())
    columns = {
        "document": np.arange(1, corpus.size + 1) if corpus.ids is None else list(corpus.ids),
        "label": named(corpus.labels.codes, corpus.labels.names) if corpus.labels else nothing,
    }
    for name, run in study.runs.items():
        columns[f"topic:{name}"] = named(run.model.top_topics, run.model.topics)
        columns[f"cluster:{name}"] = nothing
        for main in study.clusterings[name][:1]:
            columns[f"cluster:{name}"] = named(main.assignments, range(1, len(main.sizes) + 1))
    columns["consensus"], columns["consensus_confidence"] = nothing, np.full(corpus.size, np.nan)
    if consensus and (topics := consensus.model.top_topics) is not None:
        columns["consensus"] = named(topics, consensus.model.topics)
        assert consensus.confidence is not None
        columns["consensus_confidence"] = np.where(topics >= 0, consensus.confidence, np.nan)
    return pd.DataFrame(columns)


def to_csv(table: pd.DataFrame) -> bytes:
    """UTF-8 CSV in which text that a spreadsheet would run as a formula has a leading `'`."""
    blocks = [",".join(map(_cell, table.columns)).encode(errors="replace")]
    for start in range(0, len(table), _BLOCK_ROWS):
        columns = [_cells(column) for _, column in table.iloc[start : start + _BLOCK_ROWS].items()]
        lines = map(",".join, zip(*columns, strict=True))
        blocks.append("\n".join(lines).encode(errors="replace"))
    return b"\n".join([*blocks, b""])


def _cells(column: pd.Series) -> list[str]:
    # Each distinct value is written once; a missing one has the code -1, and so the last cell.
    codes, values = pd.factorize(column)
    return np.array([*map(_cell, values.tolist()), ""], dtype=object)[codes].tolist()


def _cell(value: str | float) -> str:
    if not isinstance(value, str):
        return f"{value:.7g}" if isinstance(value, float) else str(value).lower()
    text = f"'{value}" if _FORMULA.match(value) else value
    return '"' + text.replace('"', '""') + '"' if _NEEDS_QUOTES.search(text) else text
