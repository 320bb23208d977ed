"""Bare matrices, as .npy files or as text, with their vocabulary in a file beside them."""

import re
from functools import partial

import numpy as np

from ltma_reports.arrays import Floats
from ltma_reports.errors import InputError
from ltma_reports.models.formats.cells import Lines, is_number
from ltma_reports.models.formats.files import ModelFile
from ltma_reports.models.formats.part import Part, numbered
from ltma_reports.models.formats.vocabulary import (
    NameList,
    name_lists,
    nearest_by_name,
    vocabulary_for,
)

FAMILY = "tables"
# A matrix does not say what it is. Its shape decides, unless its name is plain.
_ABOUT_DOCUMENTS = re.compile(r"doc|theta|gamma|mixture", re.IGNORECASE)
_ABOUT_TERMS = re.compile(r"word|term|beta|phi(?![a-z])|component", re.IGNORECASE)
_NO_PART = re.compile(r"embed|likelihood|doc.?(term|word)|dtm|tf.?idf", re.IGNORECASE)


def recognises(file: ModelFile) -> bool:
    if _NO_PART.search(file.name):
        return False
    if file.start.startswith(b"\x93NUMPY"):
        return bool(re.search(rb"'descr': '.[fiu].*'shape': \(\d+, \d+\)", file.start[:200]))
    return is_text_matrix(file)


def is_text_matrix(file: ModelFile) -> bool:
    rows = [re.split(_separator(line), line.strip())[:20] for line in file.head_lines]
    numeric = [
        len(row) > 1 and all(map(is_number, row[:-1])) and row[-1][:1] in "0123456789-+.nN"
        for row in rows
    ]
    # Under named columns, numbers are a table of scores or sizes.
    if rows and not numeric[0] and len(rows[0]) == len(rows[-1]) and not rows[0][0].startswith("#"):
        return False
    return bool(rows) and numeric[-1] and sum(numeric) >= max(1, len(rows) - 2)


def matrix(file: ModelFile) -> Floats:
    if file.start.startswith(b"\x93NUMPY"):
        return file.arrays[""]
    lines = Lines.of(file.name, file.lines)
    return lines.matrix(*lines.items(lines.texts, _separator(lines.texts[0].as_py())))


def read(file: ModelFile) -> list[Part]:
    weights = matrix(file)
    if _is_about_terms(file, weights):
        return [term_part(file, weights, "Arrays")]
    counts = {min(matrix(other).shape) for other in _term_matrices(file)}
    rows, columns = weights.shape
    by_topic = rows < columns and not np.allclose(weights.sum(axis=1), 1, atol=0.02)
    if columns not in counts and (rows in counts or by_topic):
        weights = weights.T
    return [document_part(file, weights, "Arrays")]


def term_part(file: ModelFile, weights: Floats, description: str) -> Part:
    vocabulary = required_vocabulary(file, weights)
    rows, columns = weights.shape
    if not vocabulary.fits(columns) and (vocabulary.fits(rows) or rows > columns):
        weights = weights.T
    return _part(file, description, len(weights))(
        kind="terms",
        term_weights=weights,
        terms=vocabulary.fitted_to(weights.shape[1]),
        terms_file=vocabulary.file,
    )


def document_part(file: ModelFile, mixtures: Floats, description: str) -> Part:
    lists = [found for found in name_lists(file) if found.named_ids and found.fits(len(mixtures))]
    ids = nearest_by_name(file, lists).fitted_to(len(mixtures)) if lists else None
    part = _part(file, description, mixtures.shape[1])
    return part(kind="documents", mixtures=mixtures, document_ids=ids)


def required_vocabulary(file: ModelFile, weights: Floats) -> NameList:
    vocabulary = vocabulary_for(file, weights.shape)
    if vocabulary is None:
        raise InputError(
            f"{file.name} has weights for {max(weights.shape):,} terms, but no vocabulary lies "
            "beside it. Add vocab.txt, with one term a line in the order of the weights."
        )
    return vocabulary


def _part(file: ModelFile, description: str, count: int) -> partial[Part]:
    topics = numbered(count)
    return partial(
        Part, file=file.name, description=description, topics=topics, has_topic_ids=False
    )


def _separator(line: str) -> str:
    if ";" in line or "\t" in line:
        return " *; *" if ";" in line else r" *\t *"
    return " *, *" if re.search(r", |,\S*,|\.\S*,", line) or " " not in line.strip() else r"\s+"


def _term_matrices(file: ModelFile) -> list[ModelFile]:
    others = (other for other in file.folder if other is not file and recognises(other))
    return [other for other in others if _fits_vocabulary(other, matrix(other))]


def _fits_vocabulary(file: ModelFile, weights: Floats) -> bool:
    vocabulary = None if _ABOUT_DOCUMENTS.search(file.name) else vocabulary_for(file, weights.shape)
    if vocabulary is None:
        return False
    rows, columns = weights.shape
    return vocabulary.fits(columns) or (vocabulary.named_vocabulary and vocabulary.fits(rows))


def _is_about_terms(file: ModelFile, weights: Floats) -> bool:
    if _ABOUT_DOCUMENTS.search(file.name):
        return False
    if _ABOUT_TERMS.search(file.name) or _fits_vocabulary(file, weights):
        return True
    if _term_matrices(file):
        return False
    # No matrix fits the vocabulary: take the likeliest, so that the error names both files.
    rows, columns = weights.shape
    vocabulary = vocabulary_for(file, weights.shape)
    return columns > rows or (vocabulary is not None and abs(len(vocabulary.items) - rows) <= 2)
