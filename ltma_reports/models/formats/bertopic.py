"""BERTopic: the folder from `save(serialization="safetensors")`, and its two tables."""

import ast
from collections.abc import Mapping, Sequence
from functools import partial
from typing import TYPE_CHECKING, Any

from ltma_reports.corpus.files import read_bytes
from ltma_reports.errors import InputError
from ltma_reports.models.formats.files import ModelFile
from ltma_reports.models.formats.headers import ID_COLUMNS, MOST_COLUMNS, find_column, find_header
from ltma_reports.models.formats.part import Part
from ltma_reports.models.size import check_size
from ltma_reports.models.topic_ids import OUTLIERS, topic_id

if TYPE_CHECKING:
    from pandas import DataFrame

FAMILY = "BERTopic"
_part = partial(Part, description="BERTopic")
_KEYS = ("topic_representations", "topic_mapper", "topic_sizes", "topic_labels")


def recognises(file: ModelFile) -> bool:
    return _is_topics_file(file) or bool(find_header(file, is_header))


def is_header(columns: Sequence[str]) -> bool:
    names = set(columns) if len(columns) <= MOST_COLUMNS else set()
    return {"topic", "name"} <= names and bool(names & {"representation", "top_n_words", "count"})


def read(file: ModelFile) -> list[Part]:
    if not _is_topics_file(file):
        return [table_part(file.table(find_header(file, is_header)), file.name)]
    saved = file.json
    try:
        return [saved_part(saved, file.name, **_term_weights(file))]
    except (KeyError, TypeError, IndexError, AttributeError) as error:
        raise InputError(f"{file.name} lacks part of a BERTopic model. Save it again.") from error


def saved_part(saved: Mapping[str, Any], source: str, **more: Any) -> Part:
    """`saved` has the keys of topics.json. The rows of any matrix follow the sorted topic ids."""
    representations = {int(topic): words for topic, words in saved["topic_representations"].items()}
    topics = sorted(representations)
    labels = {int(topic): label for topic, label in (saved.get("topic_labels") or {}).items()}
    custom = dict(zip(topics, saved.get("custom_labels") or (), strict=False))
    lists = [[word for word, *_ in representations[topic] if word] for topic in topics]
    # A language model's label is saved as a single word with a score of 1.
    scored_one = [all(score == 1 for word, score in representations[t] if word) for t in topics]
    keywords, written = _split_labels(lists, scored_one)
    return _part(
        file=source,
        kind="saved",
        topics=list(map(str, topics)),
        topic_names=[
            _written_name(str(topic), custom.get(topic), labels.get(topic)) or label
            for topic, label in zip(topics, written, strict=True)
        ],
        keywords=keywords,
        assignments=saved.get("topics") or None,
        **more,
    )


def table_part(table: "DataFrame", source: str) -> Part:
    """The table of `get_topic_info` or of `get_document_info`."""

    def column(name: str, rows: "DataFrame") -> list[Any]:
        found = find_column(table, (name,))
        return [None] * len(rows) if found is None else rows[found].tolist()

    assigned = list(map(topic_id, column("topic", table)))
    firsts = table.assign(_topic=assigned).drop_duplicates("_topic")
    firsts = firsts[~firsts["_topic"].isin(["", OUTLIERS])]
    topics, default_names = firsts["_topic"].tolist(), column("name", firsts)
    cells = zip(column("representation", firsts), column("top_n_words", firsts), strict=True)
    lists = [
        _words(listed, joined, name, f"{source}, line {line}")
        for (listed, joined), name, line in zip(cells, default_names, firsts.index, strict=True)
    ]
    keywords, written = _split_labels(lists, [True] * len(lists))
    names = zip(topics, column("customname", firsts), default_names, written, strict=True)
    by_document = find_column(table, ("count",)) is None
    texts, ids = (find_column(table, names) for names in (("document",), ID_COLUMNS))
    return _part(
        file=source,
        kind="documents" if by_document else "topics",
        topics=topics,
        lists_all_topics=not by_document,
        topic_names=[_written_name(topic, *given) or label for topic, *given, label in names],
        keywords=keywords,
        assignments=assigned if by_document else None,
        texts=table[texts].tolist() if by_document and texts else None,
        document_ids=table[ids].tolist() if by_document and ids else None,
    )


def _is_topics_file(file: ModelFile) -> bool:
    return file.head.lstrip().startswith("{") and any(f'"{key}"' in file.head for key in _KEYS)


def _term_weights(file: ModelFile) -> dict[str, Any]:
    """The c-TF-IDF matrix and its vocabulary, where they were saved."""
    config = next((f for f in file.folder if '"ctfidf_model"' in f.head[:1000]), None)
    tensors = next((f for f in file.folder if b'"indptr":{"dtype"' in f.start[:1000]), None)
    if config is None or tensors is None:
        return {}
    from safetensors import SafetensorError
    from safetensors.numpy import load
    from scipy.sparse import csr_array

    try:
        parts = load(read_bytes(tensors.path))
        shape = tuple(parts["shape"].tolist())
        matrix = csr_array((parts["data"], parts["indices"], parts["indptr"]), shape=shape)
        matrix.check_format()
    except (SafetensorError, ValueError, KeyError) as error:
        raise InputError(f"{tensors.name} is damaged. Save the model again.") from error
    if shape[0] != len(file.json["topic_representations"]):
        raise InputError(
            f"{file.name} and {tensors.name} have different numbers of topics. Save the model "
            "again into an empty folder."
        )
    check_size(shape[1], shape[0], tensors.name)
    columns = config.json["vectorizer_model"]["vocab"]
    return {
        "term_weights": matrix.astype("float32").toarray().clip(min=0),
        "terms": sorted(columns, key=columns.get),
        "terms_file": config.name,
    }


def _words(listed: object, joined: str | None, name: str, place: str) -> list[str]:
    if listed is None:
        # Early releases give a topic's words only in its name.
        words = str(name).split("_")[1:] if joined is None else joined.split(" - ")
        return [word for word in words if word.strip(" -")]
    try:
        items: Any = ast.literal_eval(listed) if isinstance(listed, str) else listed
        return [str(word) for word in items if word]
    except (ValueError, SyntaxError, TypeError, RecursionError) as error:
        raise InputError(
            f"{place}: Representation is not a list of words. Export the table again."
        ) from error


def _split_labels(
    lists: Sequence[list[str]], may_be_label: Sequence[bool]
) -> tuple[list[list[str]], list[str]]:
    """Tell keyword lists from written labels that were saved in their place."""
    single = [len(words) == 1 and may for words, may in zip(lists, may_be_label, strict=True)]
    labels = [
        words[0]
        if alone and (all(single) or " " in words[0] or words[0] != words[0].lower())
        else ""
        for words, alone in zip(lists, single, strict=True)
    ]
    return [[] if label else words for words, label in zip(lists, labels, strict=True)], labels


def _written_name(topic: str, *names: str | None) -> str:
    """The first name that is not BERTopic's own `3_word_word_word`."""
    return next((str(n) for n in names if n and not str(n).startswith(f"{topic}_")), "")
