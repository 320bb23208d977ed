"""MALLET's outputs. They have no names of their own, so each is told by the shape of its lines."""

import html
import re
from collections.abc import Callable, Sequence
from functools import partial

import numpy as np
import pyarrow.compute as pc

from ltma_reports.arrays import Floats, Integers, distributions
from ltma_reports.errors import InputError
from ltma_reports.models.document_names import unless_row_numbers
from ltma_reports.models.formats.cells import NUMBER, Lines, coded, is_number, spread, whole_numbers
from ltma_reports.models.formats.files import ModelFile
from ltma_reports.models.formats.part import Part, numbered
from ltma_reports.models.size import check_size

FAMILY = "MALLET"
_part = partial(Part, description="MALLET")

_ID = "[0-9]{1,9}"
_KEYS = rf"(?P<topic>{_ID})\t(?P<alpha>[0-9][0-9.,eE-]*)(?:\t(?P<words>.*))?"
_WEIGHTS = rf"(?P<topic>{_ID})\t(?P<word>[^\t]*)\t(?P<weight>{NUMBER})\s*"
_COUNTS = rf"{_ID} (?P<word>.*?)(?P<counts>(?: {_ID}:{_ID})*) *"
# A source is a path that may hold spaces, so the line is read from both ends.
_STATE = rf"(?P<row>{_ID}) (?P<source>.*) {_ID} {_ID} (?P<word>.+) (?P<topic>{_ID}) *"
_TOPIC_DOCUMENTS = rf"(?P<topic>{_ID}) (?P<row>{_ID}) (?P<name>.+) (?P<share>{NUMBER}) *"


def recognises(file: ModelFile) -> bool:
    return _reader(file) is not None


def read(file: ModelFile) -> list[Part]:
    reader = _reader(file)
    assert reader is not None
    return [reader(file)]


def _reader(file: ModelFile) -> Callable[[ModelFile], Part] | None:
    for mark, reader in (
        (r"^#doc source pos typeindex", _state),
        (r"^#topic\sdoc\sname", _topic_documents),
        (r"^#doc\s(name|source)\stopic", _document_topics),
        (r"<model>\s*<topic id=", _diagnostics),
    ):
        if re.search(mark, file.head[:2000], re.MULTILINE):
            return reader
    lines = [line for line in file.head_lines if line[0].isdigit()]
    if not lines or not lines[0].startswith(("0\t", "0 ")):
        return None

    def mostly(test: Callable[[str], object]) -> bool:
        return sum(map(bool, map(test, lines))) >= len(lines) / 2

    repeats_topic = len({line.split()[0] for line in lines}) < len(lines)
    if repeats_topic and mostly(partial(re.fullmatch, _WEIGHTS)):
        return _word_weights
    if mostly(_is_mixture):
        return _document_topics
    if mostly(partial(re.fullmatch, _KEYS)) and any(map(_has_words, lines)):
        return _keys
    return _word_counts if mostly(partial(re.fullmatch, rf"{_ID} .+ {_ID}:{_ID} *")) else None


def _is_mixture(line: str) -> bool:
    cells = line.split("\t", 2)[2].split() if line.count("\t") > 1 else []
    if not cells or not all(map(is_number, cells)):
        return False
    return not abs(sum(float(cell.replace(",", ".")) for cell in cells) - 1) > 0.05


def _has_words(line: str) -> bool:
    return line.count("\t") == 2 and not all(map(is_number, line.split()))


def _keys(file: ModelFile) -> Part:
    lines = Lines.of(file.name, file.lines)
    fields = lines.fields(_KEYS, "a topic, its alpha and its words, with tabs between")
    alphas = [alpha.replace(",", ".") for alpha in fields["alpha"].to_pylist()]
    return _part(
        file=file.name,
        kind="keys",
        topics=fields["topic"].to_pylist(),
        keywords=[words.split() for words in fields["words"].to_pylist()],
        prior=np.array(alphas, dtype=float) if all(map(is_number, alphas)) else None,
    )


def _document_topics(file: ModelFile) -> Part:
    lines = Lines.of(file.name, file.lines)
    gap = r"\t" if "\t" in lines.texts[0].as_py() else " "
    fields = lines.fields(
        rf"{_ID}{gap}(?P<name>[^{gap}]*)(?:{gap}(?P<weights>.*))?", "a number, a name and weights"
    )
    items, rows = lines.items(fields["weights"])
    filled = pc.not_equal(items, "").to_numpy(zero_copy_only=False)
    items, rows = items.filter(filled), rows[filled]
    # The header announces pairs even above dense rows. Only pairs begin with a whole number.
    whole = pc.utf8_is_digit(items).to_numpy(zero_copy_only=False)
    first = np.flatnonzero(np.diff(rows, prepend=-1))
    paired = whole[first].sum() > len(first) / 2 and not whole.all()
    mixtures = _pairs(lines, items, rows, whole) if paired else lines.matrix(items, rows)
    return _part(
        file=file.name,
        kind="documents",
        topics=numbered(mixtures.shape[1]),
        lists_all_topics=not paired or len(items) == 2 * mixtures.size,
        mixtures=mixtures,
        document_ids=_document_ids(fields["name"].to_pylist()),
    )


def _pairs(lines: Lines, items: object, rows: Integers, whole: Sequence[bool]) -> Floats:
    odd = np.flatnonzero(np.bincount(rows) % 2)
    broken = odd if len(odd) else rows[::2][~np.asarray(whole)[::2]]
    if len(broken):
        raise lines.error(int(broken[0]), "pairs of a topic and its proportion")
    values = lines.values(items, rows)
    check_size(0, int(values[::2].max()) + 1, lines.source)
    topics = values[::2].astype(np.int64)
    shape = (len(lines.numbers), int(topics.max()) + 1)
    return spread(rows[::2], topics, values[1::2], shape, lines.source)


def _document_ids(names: Sequence[str]) -> Sequence[str] | None:
    unnamed = {"no-name", "null-source", "NA", "null", ""}
    if unnamed.intersection(names) or (len(names) > 1 and len(set(names)) == 1):
        return None
    return unless_row_numbers(names)


def _word_weights(file: ModelFile) -> Part:
    lines = Lines.of(file.name, file.lines)
    fields = lines.fields(_WEIGHTS, "a topic, a word and a weight, with tabs between")
    (topics, ids), (words, terms) = coded(fields["topic"]), coded(fields["word"])
    weights = spread(
        words, topics, lines.values(fields["weight"]), (len(terms), len(ids)), file.name
    )
    return _part(file=file.name, kind="weights", topics=ids, terms=terms, term_weights=weights.T)


def _word_counts(file: ModelFile) -> Part:
    lines = Lines.of(file.name, file.lines)
    fields = lines.fields(_COUNTS, "a number, a word and its topic:count items")
    items, rows = lines.items(fields["counts"], "[ :]")
    filled = pc.not_equal(items, "").to_numpy(zero_copy_only=False)
    values, rows = whole_numbers(items.filter(filled)), rows[filled]
    shape = (len(lines.numbers), int(values[::2].max()) + 1)
    counts = spread(rows[::2], values[::2], values[1::2].astype(float), shape, file.name)
    return _part(
        file=file.name,
        kind="counts",
        topics=numbered(shape[1]),
        lists_all_topics=False,
        terms=fields["word"].to_pylist(),
        term_weights=counts.T,
    )


def _state(file: ModelFile) -> Part:
    lines = Lines.of(file.name, file.lines)
    fields = lines.fields(_STATE, "a document, source, position, word number, word and topic")
    header = next((line for line in file.lines[:9] if line.startswith("#alpha")), "")
    alphas = header.partition(":")[2].split()
    rows, topics = whole_numbers(fields["row"]), whole_numbers(fields["topic"])
    count, size = max(len(alphas), int(topics.max()) + 1), int(rows.max()) + 1
    words, terms = coded(fields["word"])
    mixtures = spread(rows, topics, None, (size, count), file.name)
    if len(alphas) == count and all(map(is_number, alphas)):
        mixtures[mixtures.any(axis=1)] += np.array(alphas, dtype=float)
    # A document without words has no line, and so no name.
    present, first = np.unique(rows, return_index=True)
    ids = _document_ids(fields["source"].take(first).to_pylist())
    named = ids is not None and len(set(ids)) == len(ids)
    return _part(
        file=file.name,
        kind="state",
        topics=numbered(count),
        terms=terms,
        term_weights=spread(words, topics, None, (len(terms), count), file.name).T,
        mixtures=mixtures[present] if named else mixtures,
        document_ids=ids if named else None,
    )


def _topic_documents(file: ModelFile) -> Part:
    lines = Lines.of(file.name, file.lines)
    fields = lines.fields(_TOPIC_DOCUMENTS, "a topic, a document, its name and a proportion")
    rows, topics = whole_numbers(fields["row"]), whole_numbers(fields["topic"])
    shape = (int(rows.max()) + 1, int(topics.max()) + 1)
    shares = spread(rows, topics, lines.values(fields["share"]), shape, file.name)
    # Only each topic's top documents are listed, so a document's own top topic may be missing.
    shares[shares.max(axis=1) <= 1 - shares.sum(axis=1)] = 0
    present, first = np.unique(rows, return_index=True)
    ids = _document_ids(fields["name"].take(first).to_pylist())
    return _part(
        file=file.name,
        kind="top documents",
        topics=numbered(shape[1]),
        lists_all_topics=False,
        mixtures=distributions(shares if ids is None else shares[present]),
        document_ids=ids,
        extract=True,
    )


def _diagnostics(file: ModelFile) -> Part:
    # MALLET does not escape every word, so an XML parser would refuse some of its files.
    topics = re.findall(r"<topic id=.([0-9]+)(.*?)</topic>", "\n".join(file.lines), re.DOTALL)
    if not topics:
        raise InputError(f"{file.name} is cut short. Export the model again.")
    lists = [re.findall(r"<word [^>]*>(.*)</word>", body) for _, body in topics]
    return _part(
        file=file.name,
        kind="diagnostics",
        topics=[topic for topic, _ in topics],
        keywords=[list(map(html.unescape, words)) for words in lists],
    )
