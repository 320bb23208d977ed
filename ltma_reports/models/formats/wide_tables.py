"""Tables with a column or a row for each topic, as R's `write.csv` and pandas save a matrix."""

import re
from collections.abc import Sequence
from functools import partial
from typing import TYPE_CHECKING, Any

import numpy as np

from ltma_reports.arrays import Floats
from ltma_reports.errors import InputError
from ltma_reports.models.document_names import row_numbers, unless_row_numbers
from ltma_reports.models.formats.cells import is_number, numbers
from ltma_reports.models.formats.files import ModelFile
from ltma_reports.models.formats.headers import (
    DOCUMENT_COLUMNS,
    TERM_COLUMNS,
    column_key,
    find_column,
    head_rows,
)
from ltma_reports.models.formats.part import Part
from ltma_reports.models.topic_ids import topic_ids
from ltma_reports.models.weights import from_logs

if TYPE_CHECKING:
    from pandas import DataFrame

FAMILY = "tables"
_TOPIC = re.compile(r"(?P<prefix>topic|t|v|x)?[_#]*(?P<id>0|[1-9][0-9]{0,5})")
_RANK = re.compile(r"(word|term|key|keyword|rank|v|x)?_?[0-9]{1,4}")
_MOST_OTHER_COLUMNS = 3


def recognises(file: ModelFile) -> bool:
    return bool(_header(file))


def _header(file: ModelFile) -> list[str]:
    rows = next(head_rows(file), [])
    for header, *below in (rows[start:] for start in range(min(len(rows) - 1, 8))):
        if _is_header([column_key(cell) for cell in header], below):
            return header
        if len(header) > 1 and all(map(is_number, header[2:] or header)):
            break
    return []


def _is_header(names: list[str], below: list[list[str]]) -> bool:
    if names in (["", "x"], ["", "v1"]):
        return all(row[-1].isdigit() or row[-1] == "NA" for row in below)
    ids = [match["id"] for match in map(_TOPIC.fullmatch, names) if match]
    if len(ids) > 1 and len(names) - len(ids) <= _MOST_OTHER_COLUMNS:
        counting = len(set(ids)) == len(ids) and row_numbers(ids) is not None
        return counting or any(name.startswith("topic") for name in names)
    if names[:2] == ["", "topic"]:
        names, below = names[1:], [row[1:] or row for row in below]
    labels = [column_key(row[0]) for row in below]
    if len(names) < 3 or names[0] not in ("", "topic") or not all(map(_TOPIC.fullmatch, labels)):
        return False
    cells = [cell for row in below for cell in row[1:]]
    weights = all(map(is_number, cells[:50])) and not all(map(str.isdigit, cells))
    # A model has more terms than topics; a table of scores has fewer columns.
    return (weights and len(names) > len(below) + 1) or all(map(_RANK.fullmatch, names[1:]))


def read(file: ModelFile) -> list[Part]:
    return [table_part(file.table(_header(file)), file.name)]


def table_part(table: "DataFrame", source: str) -> Part:
    if table.empty:
        raise InputError(f"{source} has a header but no rows. Export the model again.")
    table = _without_row_numbers(table)
    part = partial(Part, file=source, description="Wide tables")
    matches = {name: _TOPIC.fullmatch(column_key(name)) for name in table.columns}
    topics = {name: match["id"] for name, match in matches.items() if match}
    others = [name for name in table.columns if name not in topics]
    first = table.iloc[:, 0].astype(str).str.strip().tolist()

    if len(table.columns) == 2 and column_key(table.columns[1]) in ("x", "v1"):
        assigned = topic_ids(table.iloc[:, 1])
        return part(
            kind="assignments",
            topics=list(dict.fromkeys(assigned)),
            lists_all_topics=False,
            assignments=assigned,
            document_ids=unless_row_numbers(first),
        )
    if len(others) > _MOST_OTHER_COLUMNS or len(topics) < 2 or _ranks_across(table, topics, source):
        return part(kind="terms", topics=_ids(first), **_by_row(table.iloc[:, 1:], source))
    cells = table[list(topics)]
    if not _is_numeric(cells):
        lists = [cells[name].fillna("").astype(str).tolist() for name in topics]
        return part(kind="keywords", topics=list(topics.values()), keywords=lists)

    weights = _weights(cells, source)
    if column_key(first[-1]) in ("total", "sum") and _ends_in_totals(weights):
        table, weights = table.iloc[:-1], weights[:-1]
    named = find_column(table, (*TERM_COLUMNS, *DOCUMENT_COLUMNS))
    # Any other column, such as a document's text or its top topic, is no name.
    if named is None and others and others[0] == table.columns[0] and not _is_text(first):
        named = others[0]
    labels = None if named is None else table[named].astype(str).str.strip().tolist()
    if labels is not None and _rows_are_terms(column_key(named), labels, weights):
        return part(kind="terms", topics=[*topics.values()], terms=labels, term_weights=weights.T)
    if labels is not None and column_key(named) not in DOCUMENT_COLUMNS:
        labels = unless_row_numbers(labels)
    names: dict[str, Any] = {"texts" if labels and _is_text(labels) else "document_ids": labels}
    return part(kind="documents", topics=[*topics.values()], mixtures=weights, **names)


def _ends_in_totals(weights: Floats) -> bool:
    return len(weights) > 2 and np.allclose(weights[-1], weights[:-1].sum(axis=0), rtol=0.01)


def _is_text(cells: Sequence[str]) -> bool:
    return bool(np.median([cell.count(" ") for cell in cells[:1000]]) >= 12)


def _ids(labels: Sequence[str]) -> list[str]:
    matches = [_TOPIC.fullmatch(column_key(label)) for label in labels]
    return [match["id"] if match else label for match, label in zip(matches, labels, strict=True)]


def _without_row_numbers(table: "DataFrame") -> "DataFrame":
    """pandas and R number the rows even where the next column names them."""
    first, second, *_ = (*map(column_key, table.columns), "")
    named = second in ("topic", "name", "title", *TERM_COLUMNS, *DOCUMENT_COLUMNS)
    if first or not named or re.fullmatch(r"-?[0-9]+[.,e][-+0-9e]+", str(table.iloc[0, 1])):
        return table
    numbered = row_numbers(table.iloc[:, 0].astype(str).tolist()) is not None
    return table.iloc[:, 1:] if numbered else table


def _ranks_across(table: "DataFrame", numbered: dict[Any, str], source: str) -> bool:
    """Whether the numbered columns are ranks, so that each row lists one topic's words."""
    named_topics = any(not column_key(name).isdigit() for name in numbered)
    if table.columns[0] in numbered or _is_numeric(table[list(numbered)]):
        return False
    corner, first_row = column_key(table.columns[0]), column_key(table.iloc[0, 0])
    if corner.startswith("topic") or first_row.startswith("topic"):
        return True
    if not (named_topics or corner):
        raise InputError(
            f"{source} has words under bare numbers, so its topics could be the rows or the "
            "columns. Label them 'topic 0', 'topic 1' and so on."
        )
    return False


def _by_row(cells: "DataFrame", source: str) -> dict[str, Any]:
    if _is_numeric(cells):
        return {"terms": list(map(str, cells.columns)), "term_weights": _weights(cells, source)}
    if not all(_RANK.fullmatch(column_key(name)) for name in cells.columns):
        raise InputError(
            f"{source} is no table of topics. Give it the columns topic and term, or document and "
            "topic, or one column for each topic."
        )
    return {"keywords": cells.fillna("").astype(str).to_numpy().tolist()}


def _is_numeric(cells: "DataFrame") -> bool:
    sample = [str(cell).strip().rstrip("%") for cell in cells.iloc[:20, :50].to_numpy().ravel()]
    return sum(map(is_number, sample)) > 0.75 * sum(map(bool, sample))


def _weights(cells: "DataFrame", source: str) -> Floats:
    lines = np.repeat(cells.index.to_numpy(), cells.shape[1])
    return numbers(cells.to_numpy().ravel(), source, lines).reshape(cells.shape)


def _rows_are_terms(header: str, labels: list[str], weights: Floats) -> bool:
    if header in (*TERM_COLUMNS, *DOCUMENT_COLUMNS):
        return header in TERM_COLUMNS
    if row_numbers(labels) is not None or np.allclose(from_logs(weights).sum(axis=1), 1, atol=0.02):
        return False
    if np.allclose(from_logs(weights.T).sum(axis=1), 1, atol=0.02):
        return True
    return sum(label.replace(" ", "").isalpha() for label in labels) > len(labels) / 2
