"""Models without a library: arrays, keyword lists, a dict of named arrays, or DataFrames."""

from collections.abc import Mapping, Sequence
from dataclasses import replace
from typing import TYPE_CHECKING, Any

import numpy as np

from ltma_reports.errors import InputError
from ltma_reports.models.assemble import assemble
from ltma_reports.models.live.objects import is_a
from ltma_reports.models.record import TopicModel

if TYPE_CHECKING:
    from ltma_reports.models.formats.part import Part

_CHOICES = (
    "Give a scikit-learn, gensim, tomotopy or BERTopic model, a path, DataFrames, "
    "(term_weights, terms, mixtures), or TopicModel.from_arrays(...)."
)


def adapt(source: Any) -> TopicModel:
    from ltma_reports.models.formats.merge import merge
    from ltma_reports.models.formats.named_arrays import holds_model, mapping_part

    objects = _items(source) or [source]
    if is_a(objects[0], "DataFrame") and all(np.ndim(given) == 2 for given in objects[1:]):
        return merge([_part(given, number) for number, given in enumerate(objects, 1)])
    if isinstance(source, Mapping):
        if holds_model(source):
            return merge([mapping_part(source, "the dict")])
        if source and all(map(_is_word_list, source.values())):
            return assemble(keywords=source.values(), topics=source)
    elif all(map(_is_word_list, objects)):
        return assemble(keywords=objects)
    elif len(objects) == 2 and all(map(_is_word_list, _items(objects[0]) or [None])):
        # As TopMost's `train()` returns them.
        return assemble(keywords=objects[0], mixtures=objects[1])
    elif len(getattr(source, "shape", ())) == 2:
        raise InputError(f"a matrix alone has no words. {_CHOICES}")
    elif len(objects) in (2, 3) and _is_word_list(objects[1]):
        return assemble(*objects)
    raise InputError(f"this {type(source).__name__} is not a model that can be read. {_CHOICES}")


def _items(value: Any) -> list[Any]:
    listed = isinstance(value, Sequence | np.ndarray) or is_a(value, "Series", "Index")
    return list(value) if listed and not isinstance(value, str) else []


def _is_word_list(value: Any) -> bool:
    """Words, (word, weight) pairs, or words between spaces."""
    if isinstance(value, str):
        return " " in value
    words = [item[0] if isinstance(item, tuple) else item for item in _items(value)[:1]]
    return isinstance(words[0], str) if words else isinstance(value, list | tuple)


def _part(frame: Any, number: int) -> "Part":
    from ltma_reports.models.formats import bertopic, long_tables, wide_tables
    from ltma_reports.models.formats.files import frame_table
    from ltma_reports.models.formats.headers import column_key
    from ltma_reports.models.formats.named_arrays import mapping_part

    if not is_a(frame, "DataFrame"):
        return mapping_part({"mixtures": frame}, f"array {number}")
    source = f"DataFrame {number}"
    frame = frame if hasattr(frame, "iloc") else frame.to_pandas()
    table = frame_table(frame)
    columns = [column_key(name) for name in table.columns]
    if bertopic.is_header(columns):
        return bertopic.table_part(table, source)
    if long_tables.is_header(columns):
        part, *more = long_tables.table_parts(table, source)
        if more:
            raise InputError(f"{source} holds several models. Give each its own rows and name.")
        return replace(part, model="")
    return wide_tables.table_part(table, source)
