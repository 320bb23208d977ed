"""Counting a corpus's texts in the vocabulary of a model that came without its tokeniser."""

from collections.abc import Iterator, Mapping, Sequence
from unicodedata import normalize

import numpy as np
import regex
from scipy.sparse import csr_array

from ltma_reports.arrays import Floats, top_indices
from ltma_reports.corpus.record import Corpus
from ltma_reports.wording import percent

_WORD = regex.compile(r"\w+(?:['’-]\w+)*")
_JOINER = regex.compile("['’-]")
_LONGEST_PHRASE = 3
_KEYWORDS = 20
# Lemmas mostly occur in the texts as they are, and stems mostly do not.
_FEWEST_KEYWORDS_FOUND = 0.85


def count_terms(
    corpus: Corpus | None, terms: Sequence[str], weights: Floats, remedy: str
) -> tuple[csr_array | None, tuple[str, ...]]:
    """(documents, terms) counts and a note; no counts where they would misrepresent the model."""
    if corpus is None or (corpus.texts is None and corpus.counts is None):
        return None, ()
    columns = {normalize("NFC", term): column for column, term in enumerate(terms)}
    counts = _from_bag(corpus, columns, len(terms)) if corpus.texts is None else None
    if counts is None:
        counts = _from_texts(corpus, columns, len(terms))
    keywords = np.unique([top_indices(row, _KEYWORDS) for row in weights])
    found = float(np.isin(keywords, counts.indices).mean())
    if found < _FEWEST_KEYWORDS_FOUND:
        return None, (
            f"Only {percent(found)} of its keywords occur in the texts as written, so its "
            f"documents' topics were not inferred. {remedy}",
        )
    return counts, ("Its documents' topics were inferred from the words of the corpus.",)


def _from_bag(corpus: Corpus, columns: Mapping[str, int], size: int) -> csr_array:
    assert corpus.counts is not None
    known = [(own, columns[term]) for own, term in enumerate(corpus.terms) if term in columns]
    places = np.array(known, dtype=np.int64).reshape(-1, 2).T
    return corpus.counts @ csr_array(
        (np.ones(len(known)), tuple(places)), (len(corpus.terms), size)
    )


def _from_texts(corpus: Corpus, columns: Mapping[str, int], size: int) -> csr_array:
    tokenised = corpus.tokenisation.get("tokenised")
    phrases = {regex.sub("[_ ]", " ", t): c for t, c in columns.items() if "_" in t or " " in t}
    starts = {phrase.partition(" ")[0] for phrase in phrases}
    indices: list[int] = []
    ends = [0]
    for text in corpus.texts or ():
        text = normalize("NFC", text)
        words = text.split() if tokenised else _WORD.findall(text)
        indices += _columns(words, columns, phrases, starts)
        ends.append(len(indices))
    counts = csr_array((np.ones(len(indices)), indices, ends), shape=(corpus.size, size))
    counts.sum_duplicates()
    return counts


def _columns(
    words: list[str], columns: Mapping[str, int], phrases: Mapping[str, int], starts: set[str]
) -> Iterator[int]:
    position = 0
    while position < len(words):
        word, length = words[position], 1
        lower = word.lower()
        spellings = [word, lower]
        for size in range(_LONGEST_PHRASE, 1, -1) if lower in starts else ():
            phrase = " ".join(words[position : position + size]).lower()
            if phrase in phrases:
                yield phrases[phrase]
                length = size
                break
        else:
            if known := next((spelling for spelling in spellings if spelling in columns), None):
                yield columns[known]
            elif not lower.isalnum():
                yield from (columns[part] for part in _JOINER.split(lower) if part in columns)
        position += length
