"""The documents, their metadata and the one document-term matrix that all models share."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from functools import cached_property
from typing import Any

import numpy as np
from numpy.typing import NDArray
from scipy.sparse import csr_array

from ltma_reports.arrays import Floats, Integers, Mask, divide


@dataclass(frozen=True, eq=False)
class Categories:
    """One value a document, as a position in `names`; -1 where it is blank."""

    codes: Integers
    names: tuple[str, ...]

    def numbered(self, row: int) -> str:
        """The row's name and its place among the rows of that name. The codes must be sorted."""
        code = self.codes[row]
        return f"{self.names[code]}#{row - np.searchsorted(self.codes, code) + 1}"


@dataclass(frozen=True, eq=False)
class Corpus:
    """`size` documents. Every array and sequence has a row for each, in the file's order.

    A part that the input lacks is None: a bag of words has no texts, and the documents known only
    from saved models have neither texts nor counts.
    """

    name: str
    size: int
    # Identifies the content and the settings that made `counts`, for cache keys.
    digest: str = ""
    ids: Sequence[str] | None = None
    texts: Sequence[str] | None = None
    # Hashes of the texts as read, by which a saved model finds its documents again.
    fingerprints: NDArray[np.uint64] | None = None
    # Words in each text, stop words included.
    lengths: Integers | None = None
    terms: tuple[str, ...] = ()
    # (documents, terms), float32. A blank or excluded document has an empty row.
    counts: csr_array | None = None
    # Documents left out by `min_length` or `duplicates`.
    excluded: Mask | None = None
    labels: Categories | None = None
    dates: NDArray[np.datetime64] | None = None
    metadata: Mapping[str, Categories] = field(default_factory=dict)
    # For passages of longer documents: the id or row number of the one that each was cut from.
    sources: Categories | None = None
    # The settings that made the terms, with defaults filled in, as JSON values.
    tokenisation: Mapping[str, Any] = field(default_factory=dict)
    # Sentences for the reader on how the input was understood. They never quote it.
    notes: tuple[str, ...] = ()

    def document_name(self, row: int) -> str:
        """The document's id, or its row number from 1; a passage adds its own, as in `12#3`."""
        if self.ids is not None:
            return self.ids[row]
        return str(row + 1) if self.sources is None else self.sources.numbered(row)

    @cached_property
    def term_index(self) -> dict[str, int]:
        return {term: column for column, term in enumerate(self.terms)}

    @cached_property
    def rows_with_words(self) -> Integers:
        assert self.counts is not None
        return np.flatnonzero(np.diff(self.counts.indptr))

    @cached_property
    def document_frequencies(self) -> Integers:
        """How many documents hold each term."""
        assert self.counts is not None
        return np.bincount(self.counts.indices, minlength=len(self.terms))

    @cached_property
    def idf(self) -> Floats:
        return (np.log((1 + self.size) / (1 + self.document_frequencies)) + 1).astype(np.float32)

    @cached_property
    def tfidf(self) -> csr_array:
        assert self.counts is not None
        return unit_tfidf(self.counts, self.idf)


def unit_tfidf(counts: csr_array, idf: Floats) -> csr_array:
    """Weight the counts by `idf` and scale each row to length 1."""
    weighted = csr_array(
        (counts.data * idf[counts.indices], counts.indices, counts.indptr), shape=counts.shape
    )
    lengths = np.sqrt(weighted.power(2).sum(axis=1))
    weighted.data = divide(weighted.data, np.repeat(lengths, np.diff(counts.indptr)))
    return weighted
