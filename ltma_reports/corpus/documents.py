"""The columns that the config asks for, checked and typed. All other columns end here."""

import unicodedata
from collections import Counter
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from datetime import date, datetime, time
from itertools import islice
from typing import Any

import numpy as np

from ltma_reports import limits
from ltma_reports.config.corpus import CorpusSettings
from ltma_reports.corpus.dates import parse_dates
from ltma_reports.corpus.files import File
from ltma_reports.corpus.record import Categories, Corpus
from ltma_reports.corpus.tables import Table, column_key
from ltma_reports.corpus.tokens import INNER_SPACE
from ltma_reports.errors import InputError, suggest
from ltma_reports.wording import natural_key

_TOKEN_LISTS = (list, tuple, np.ndarray)


@dataclass(frozen=True)
class Documents:
    # With texts and their metadata, but no counts yet.
    corpus: Corpus
    # The texts came as lists of tokens.
    tokenised: bool


def check_document_count(name: str, count: int) -> None:
    if count > limits.MAX_DOCUMENTS:
        raise InputError(
            f"{name}: has more than the limit of {limits.MAX_DOCUMENTS:,} documents. "
            "Use a sample of them."
        )


def check_row_count(file: File, rows: Iterable[object]) -> None:
    """Refuse too many rows by counting them, before any is kept."""
    if sum(map(file.content.count, (b"\n", b"\r"))) >= limits.MAX_DOCUMENTS:
        check_document_count(file.name, sum(1 for _ in islice(rows, limits.MAX_DOCUMENTS + 1)))


def select_documents(table: Table, settings: CorpusSettings) -> Documents:
    check_document_count(table.name, len(table.numbers))
    if not table.numbers:
        raise InputError(f"{table.name}: has no documents. Add a row for each text.")
    cells = _text_column(table, settings.text)
    ids = _column(table, "id", settings.id)
    labels = _column(table, "label", settings.label)
    groups = [labels, *(_column(table, "metadata", name) for name in settings.metadata)]
    if any(column is cells for column in groups):
        raise InputError(
            f"{table.name}: '{settings.text or 'text'}' would be both the column of texts and a "
            "`label` or `metadata` column. Check which column holds the texts."
        )
    if ids is cells and settings.id is None and len(table.columns) > 1:
        raise InputError(
            f"{table.name}: '{settings.text}' is the column of ids. The longest texts are in "
            f"'{likeliest_text_column(table)[:40]}'. If the ids are the texts, set `id` to it too."
        )
    labelled = None if labels is None else _categories(labels)
    dates = None if settings.date is None else _column(table, "date", settings.date)
    corpus = Corpus(
        name=table.name,
        size=len(cells),
        texts=[cell if type(cell) is str else _text(cell) for cell in cells],
        ids=None if ids is None else _unique_ids(table, ids),
        labels=labelled if labelled and labelled.names else None,
        dates=None if dates is None else parse_dates(table, _names(dates), settings.date_order),
        metadata={
            name: _categories(_column(table, "metadata", name) or ()) for name in settings.metadata
        },
        notes=table.notes,
    )
    return Documents(corpus, any(isinstance(cell, _TOKEN_LISTS) for cell in cells))


def _column(table: Table, option: str, name: str | None) -> Sequence[Any] | None:
    """The column that an option names or, if there is one, the column named like the option."""
    wanted = name or option
    matches = [i for i, found in enumerate(table.header) if found == wanted] or [
        i for i, found in enumerate(table.header) if column_key(found) == column_key(wanted)
    ]
    if len(matches) > 1:
        raise InputError(f"{table.name}: has {len(matches)} columns named '{wanted}'. Rename one.")
    if not matches and name is not None:
        raise InputError(
            f"{table.name}: has no column '{name}', which `corpus.{option}` names. "
            + suggest(name, (found[:40] for found in table.header if found))
        )
    return table.columns[matches[0]] if matches else None


def _text_column(table: Table, name: str | None) -> Sequence[Any]:
    cells = _column(table, "text", name)
    if cells is not None:
        return cells
    if len(table.columns) == 1:
        return table.columns[0]
    # Only suggested: a report must never show a column that nobody asked for.
    likeliest = likeliest_text_column(table)
    if not likeliest or len(likeliest) > 40:
        raise InputError(f"{table.name}: has no column 'text'. Add a header row that names it.")
    raise InputError(
        f"{table.name}: has no column 'text'. Did you mean '{likeliest}'? Name it with "
        f'--text "{likeliest}", as `text` under a config\'s `corpus`, or as `text=` in Python.'
    )


def likeliest_text_column(table: Table) -> str:
    """The name of the column with the longest cells."""
    step = len(table.numbers) // 1000 + 1
    sizes = [sum(len(_text(cell)) for cell in column[::step]) for column in table.columns]
    return table.header[sizes.index(max(sizes))] if sizes else ""


def _text(cell: Any) -> str:
    """A cell as its owner sees it in a spreadsheet."""
    if isinstance(cell, str):
        return str(cell)
    if isinstance(cell, _TOKEN_LISTS):
        return " ".join(INNER_SPACE.join(_text(token).split()) for token in cell)
    if cell is None or (isinstance(cell, float | np.floating) and np.isnan(cell)):
        return ""
    if isinstance(cell, float | np.floating) and cell.is_integer():
        return str(int(cell))
    if isinstance(cell, datetime) and cell.time() == time():
        return cell.date().isoformat()
    if isinstance(cell, bytes):
        return cell.decode(errors="replace")
    return cell.isoformat() if isinstance(cell, date) else str(cell)


def _names(cells: Sequence[Any]) -> list[str]:
    texts = (cell if type(cell) is str else _text(cell) for cell in cells)
    return [text.strip() if text.isascii() else _composed(text) for text in texts]


def _composed(text: str) -> str:
    return unicodedata.normalize("NFC", text.encode(errors="replace").decode()).strip()


def _categories(cells: Sequence[Any]) -> Categories:
    """Values that differ only in letter case or spacing are one, under the commonest spelling."""
    values = _names(cells)
    spellings = Counter(values)
    keys = {v: " ".join(unicodedata.normalize("NFKC", v).casefold().split()) for v in spellings}
    shown: dict[str, str] = {}
    for value, _ in spellings.most_common():
        if value:
            shown.setdefault(keys[value], value)
    order = {key: code for code, key in enumerate(sorted(sorted(shown), key=natural_key))}
    codes = np.array([order.get(keys[value], -1) for value in values], dtype=np.int32)
    return Categories(codes, tuple(shown[key] for key in order))


def _unique_ids(table: Table, cells: Sequence[Any]) -> list[str] | None:
    ids = _names(cells)
    if not any(ids):
        return None
    rows: dict[str, int] = {}
    for row, name in enumerate(ids):
        if not name:
            raise InputError(f"{table.place(row)}: has no id. Give every document its own id.")
        if rows.setdefault(name, row) != row:
            raise InputError(
                f"{table.place(row)}: repeats the id '{name[:80]}' of {table.unit} "
                f"{table.numbers[rows[name]]}. Give every document its own id, or name another "
                "column in `corpus.id`."
            )
    return ids
