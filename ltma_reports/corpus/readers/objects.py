"""Texts that are already in Python: a DataFrame, a dict of columns, or a list."""

from collections.abc import Iterable, Mapping, Sequence
from typing import Any

from ltma_reports.corpus.tables import Table
from ltma_reports.errors import InputError

NAME = "corpus"


def read_object(data: Any) -> Table:
    import pandas as pd

    if isinstance(data, str | bytes) or not isinstance(data, Iterable):
        raise InputError(
            f"{NAME}: cannot be a {type(data).__name__}. Give a path, a DataFrame or a list."
        )
    if isinstance(data, Mapping) and all(isinstance(text, str) for text in data.values()):
        return Table.of(NAME, {"id": list(data), "text": list(data.values())})
    if isinstance(data, Mapping):
        data = pd.DataFrame(data)
    if isinstance(data, pd.Series):
        data = data.to_frame("text")
    if not isinstance(data, pd.DataFrame):
        return table_of_records(NAME, [None if item is pd.NA else item for item in data])
    if data.index.name is not None and data.index.name not in data.columns:
        data = data.reset_index()
    columns = [
        cells.astype(object).where(cells.notna(), None).tolist() for _, cells in data.items()
    ]
    return Table(NAME, list(map(str, data.columns)), columns, range(1, len(data) + 1), "row")


def table_of_records(name: str, records: Sequence[Any]) -> Table:
    """A row for each record: a mapping of columns, or else just a text."""
    if not any(isinstance(record, Mapping) for record in records):
        return Table.of(name, {"text": records}, "item")
    rows = [
        _flat(record) if isinstance(record, Mapping) else {"text": record} for record in records
    ]
    keys = dict.fromkeys(key for row in rows for key in row)
    return Table(
        name, list(keys), [_Field(rows, key) for key in keys], range(1, len(rows) + 1), "item"
    )


def _flat(record: Mapping[Any, Any]) -> dict[str, Any]:
    """The record with an inner object's fields named like `user.name`."""
    flat: dict[str, Any] = {}
    for key, value in record.items():
        if isinstance(value, dict):
            flat |= {f"{key}.{inner}": cell for inner, cell in value.items()}
        else:
            flat[str(key)] = value
    return flat


class _Field(Sequence[Any]):
    """A column that is made only when read, as records may each have keys of their own."""

    def __init__(self, rows: list[dict[str, Any]], key: str) -> None:
        self._rows, self._key = rows, key

    def __len__(self) -> int:
        return len(self._rows)

    def __getitem__(self, row: int | slice) -> Any:
        if isinstance(row, slice):
            return [fields.get(self._key) for fields in self._rows[row]]
        return self._rows[row].get(self._key)
