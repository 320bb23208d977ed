"""Our own format: a folder with model.json, terms.parquet and documents.parquet.

Users keep these folders, so every later release must open each version written here.
"""

import json
from dataclasses import asdict
from pathlib import Path
from typing import Any

import numpy as np
import pyarrow as pa
import pyarrow.parquet as pq

from ltma_reports import arrow
from ltma_reports.arrays import Floats
from ltma_reports.errors import InputError
from ltma_reports.models.record import UNASSIGNED, Origin, TopicModel
from ltma_reports.models.size import check_size

FORMAT = "ltma-reports model"
VERSION = 1
DESCRIPTION_FILE = "model.json"
_TERMS_FILE = "terms.parquet"
_DOCUMENTS_FILE = "documents.parquet"


def model_files(model: TopicModel) -> dict[str, bytes]:
    """The content of each file of the model's folder. The same model gives the same bytes."""
    topics = None
    if model.assignments is not None:
        positions = arrow.numbers(model.assignments, present=model.assignments != UNASSIGNED)
        topics = arrow.strings(model.topics).take(positions)
    tables = {
        _TERMS_FILE: {
            "term": _strings(model.terms or None),
            "idf": model.idf,
            "documents": model.document_frequencies,
            "word_class": _strings(model.term_classes),
            **_weight_columns(model, model.term_weights),
        },
        _DOCUMENTS_FILE: {
            "document": _strings(model.document_ids),
            "fingerprint": model.fingerprints,
            "topic": topics,
            **_weight_columns(model, None if model.mixtures is None else model.mixtures.T),
        },
    }
    files = {}
    for name, columns in tables.items():
        present = {
            key: arrow.numbers(values) if isinstance(values, np.ndarray) else values
            for key, values in columns.items()
            if values is not None
        }
        if present:
            files[name] = _parquet(pa.Table.from_arrays(list(present.values()), list(present)))
    description = {
        "format": FORMAT,
        "version": VERSION,
        "files": list(files),
        "topics": model.topics,
        "topic_names": model.topic_names,
        "signed": model.signed,
        "origin": asdict(model.origin),
        "keywords": model.ranked_terms,
    }
    text = json.dumps(description, ensure_ascii=False, indent=1) + "\n"
    return {DESCRIPTION_FILE: text.encode(), **files}


def is_saved_model(folder: Path) -> bool:
    description = folder / DESCRIPTION_FILE
    if not description.is_file():
        return False
    with description.open("rb") as file:
        return FORMAT.encode() in file.read(4096)


def read_saved_model(folder: Path) -> TopicModel:
    try:
        description = json.loads((folder / DESCRIPTION_FILE).read_bytes())
        if description["version"] > VERSION:
            raise InputError(
                f"{folder.name}/{DESCRIPTION_FILE} is in format {description['version']}, and "
                f"this release reads up to format {VERSION}. Upgrade ltma-reports."
            )
        return _checked(_read_version_1(folder, description))
    except InputError:
        raise
    except (ValueError, KeyError, TypeError, pa.ArrowException) as error:
        raise _damaged(f"{folder.name}/{DESCRIPTION_FILE} or a table beside it") from error


def _read_version_1(folder: Path, description: dict[str, Any]) -> TopicModel:
    topics = tuple(description["topics"])
    terms, documents = (
        _read_parquet(folder / name, len(topics)) if name in description["files"] else pa.table({})
        for name in (_TERMS_FILE, _DOCUMENTS_FILE)
    )
    assignments = None
    if "topic" in documents.column_names:
        coded = documents["topic"].combine_chunks().dictionary_encode()
        positions = [*map(topics.index, coded.dictionary.to_pylist()), UNASSIGNED]
        assignments = np.array(positions, dtype=np.int32)[coded.indices.fill_null(-1).to_numpy()]
    names, keywords, origin = (description[key] for key in ("topic_names", "keywords", "origin"))
    return TopicModel(
        topics=topics,
        topic_names=None if names is None else tuple(names),
        terms=_texts(terms, "term") or (),
        term_weights=_weights(terms, topics, 0, f"{folder.name}/{_TERMS_FILE}"),
        ranked_terms=None if keywords is None else tuple(map(tuple, keywords)),
        mixtures=_weights(documents, topics, 1, f"{folder.name}/{_DOCUMENTS_FILE}"),
        assignments=assignments,
        signed=description["signed"],
        document_ids=_texts(documents, "document"),
        fingerprints=_numbers(documents, "fingerprint"),
        idf=_numbers(terms, "idf"),
        document_frequencies=_numbers(terms, "documents"),
        term_classes=_texts(terms, "word_class"),
        origin=Origin(**{**origin, "notes": tuple(origin["notes"])}),
    )


def _checked(model: TopicModel) -> TopicModel:
    by_topic = (model.topics, model.topic_names, model.ranked_terms)
    lengths = {len(part) for part in by_topic if part is not None}
    if len(lengths) > 1 or not model.topics or (model.term_weights is not None and not model.terms):
        raise ValueError("The parts do not fit together.")
    return model


def _strings(values: Any) -> pa.Array | None:
    return None if values is None else arrow.strings(values)


def _weight_columns(model: TopicModel, rows: Floats | None) -> dict[str, Floats]:
    if rows is None:
        return {}
    rows = np.ascontiguousarray(rows)
    return {f"topic:{topic}": row for topic, row in zip(model.topics, rows, strict=True)}


def _parquet(table: pa.Table) -> bytes:
    sink = pa.BufferOutputStream()
    pq.write_table(
        table, sink, compression="snappy", use_dictionary=["topic"], write_statistics=False
    )
    return sink.getvalue().to_pybytes()


def _read_parquet(path: Path, topic_count: int) -> pa.Table:
    source = f"{path.parent.name}/{path.name}"
    try:
        with pq.ParquetFile(path) as file:
            check_size(file.metadata.num_rows, min(topic_count, file.metadata.num_columns), source)
            return file.read()
    except (OSError, pa.ArrowException) as error:
        raise _damaged(source) from error


def _damaged(source: str) -> InputError:
    return InputError(f"{source} is missing or damaged. Copy the model's whole folder again.")


def _texts(table: pa.Table, column: str) -> tuple[str, ...] | None:
    return tuple(table[column].to_pylist()) if column in table.column_names else None


def _numbers(table: pa.Table, column: str) -> Any:
    return table[column].to_numpy().copy() if column in table.column_names else None


def _weights(table: pa.Table, topics: tuple[str, ...], axis: int, source: str) -> Floats | None:
    """The weight columns as a matrix with the topics along `axis`."""
    if not any(name.startswith("topic:") for name in table.column_names):
        return None
    matrix = np.stack([table[f"topic:{topic}"].to_numpy() for topic in topics])
    finite = np.isfinite(matrix).all(axis=0)
    if not finite.all():
        raise InputError(
            f"{source}, row {finite.argmin() + 1}: a weight is not a number. Build the model again."
        )
    return np.ascontiguousarray(matrix.T) if axis else matrix
