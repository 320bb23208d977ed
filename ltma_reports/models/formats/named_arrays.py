"""Arrays under their customary names, in a .npz file, a JSON file or a dict.

That covers OCTIS's output, LDAvis's input and what people save with `numpy.savez`.
"""

import re
from collections.abc import Mapping
from typing import Any

import numpy as np

from ltma_reports.errors import InputError
from ltma_reports.models.formats.files import ModelFile
from ltma_reports.models.formats.headers import column_key
from ltma_reports.models.formats.part import Part, numbered
from ltma_reports.models.formats.vocabulary import in_column_order, vocabulary_for
from ltma_reports.models.topic_ids import topic_ids

FAMILY = "LDAvis"
_OCTIS_MIXTURES = "topic_document_matrix"
_NAMES = {
    "term_weights": (
        *("term_weights", "topic_term_dists", "topic_word_matrix", "topic_word", "topic_term"),
        *("phi", "beta", "components", "components_", "h"),
    ),
    "terms": ("terms", "vocab", "vocabulary", "feature_names", "id2word", "words"),
    "mixtures": (
        *("mixtures", "doc_topic_dists", _OCTIS_MIXTURES, "doc_topic", "doc_topics"),
        *("document_topic", "theta", "train_theta", "gamma", "w"),
    ),
    "keywords": ("keywords", "top_words"),
    "assignments": ("assignments",),
    "topics": ("topics",),
    "topic_names": ("topic_names",),
    "document_ids": ("document_ids", "doc_ids", "ids"),
    "texts": ("texts",),
}
_LDAVIS_ONLY = {"doc_length", "doc_lengths", "term_frequency"}
_MAIN = ("term_weights", "keywords", "mixtures", "assignments")


def recognises(file: ModelFile) -> bool:
    if file.start.startswith(b"PK") and b".npy" in file.start[:300]:
        return True
    first = re.match(r'\s*\{\s*"([^"]+)"\s*:\s*\[', file.head)
    known = {*_LDAVIS_ONLY, *(name for names in _NAMES.values() for name in names)}
    return first is not None and column_key(first[1]) in known


def read(file: ModelFile) -> list[Part]:
    arrays = file.arrays if file.start.startswith(b"PK") else file.json
    return [mapping_part(arrays, file.name, file)] if holds_model(arrays) else []


def holds_model(arrays: Mapping[Any, Any]) -> bool:
    return any(field in _fields(arrays) for field in _MAIN)


def mapping_part(arrays: Mapping[Any, Any], source: str, file: ModelFile | None = None) -> Part:
    keys = set(map(column_key, arrays))
    try:
        fields = _fields(arrays)
        for name in {"term_weights", "mixtures"} & fields.keys():
            values = fields[name]
            fields[name] = np.atleast_2d(values.toarray() if hasattr(values, "toarray") else values)
        if "terms" in fields:
            fields["terms"] = in_column_order(fields["terms"])
    except (TypeError, ValueError) as error:
        raise InputError(
            f"{source}: a matrix has rows of different lengths, or the vocabulary is no list. "
            "Export the model again."
        ) from error
    if _OCTIS_MIXTURES in keys and "mixtures" in fields:
        fields["mixtures"] = fields["mixtures"].T
    if "term_weights" in fields and "terms" not in fields:
        _add_vocabulary(fields, source, file)

    ids = fields.pop("topics", None)
    counts = [len(fields[name]) for name in ("term_weights", "keywords") if name in fields]
    counts += [fields["mixtures"].shape[1]] if "mixtures" in fields else []
    if ids is None and not counts:
        ids = dict.fromkeys(topic_ids(fields["assignments"]))
    ldavis = bool(keys & {*_LDAVIS_ONLY, "topic_term_dists"})
    octis = bool(keys & {_OCTIS_MIXTURES, "topic_word_matrix"})
    return Part(
        file=source,
        description="LDAvis input" if ldavis else "OCTIS" if octis else "Arrays",
        kind="arrays",
        topics=numbered(counts[0], first=int(ldavis)) if ids is None else topic_ids(ids),
        has_topic_ids=ids is not None,
        **fields,
    )


def _fields(arrays: Mapping[Any, Any]) -> dict[str, Any]:
    """The entries under the names of a part's fields."""
    given = {column_key(key): value for key, value in arrays.items() if value is not None}
    given = {key: value for key, value in given.items() if getattr(value, "ndim", 1)}
    fields = {
        field: given[found[0]]
        for field, names in _NAMES.items()
        if (found := [name for name in names if name in given])
    }
    # OCTIS keeps its keyword lists under `topics`.
    if len(topics := fields.get("topics", ())) and np.ndim(next(iter(topics))):
        fields["keywords"] = fields.pop("topics")
    if "keywords" in fields:
        lists = fields["keywords"]
        fields["keywords"] = [w.split() if isinstance(w, str) else list(w) for w in lists]
    return fields


def _add_vocabulary(fields: dict[str, Any], source: str, file: ModelFile | None) -> None:
    size = fields["term_weights"].shape[1]
    if file and (vocabulary := vocabulary_for(file, [size])):
        fields |= {"terms": vocabulary.fitted_to(size), "terms_file": vocabulary.file}
    elif "keywords" in fields:
        del fields["term_weights"]
    else:
        raise InputError(
            f"{source} has weights for {size:,} terms, but no vocabulary. Add the terms under "
            "the name 'vocab', in the order of the weights."
        )
