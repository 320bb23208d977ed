"""Which of the counted words become the vocabulary."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np
from scipy.sparse import csr_array

from ltma_reports.arrays import Integers, Mask

MAX_TERMS = 20_000
MAX_SHARE = 0.5
# A default cut is eased when it would take more than this share of the counted words.
_MOST_LOST = 0.35


@dataclass(frozen=True)
class Cuts:
    """The bounds on the vocabulary, as in the config. None asks for the default."""

    min_documents: int | None = None
    max_share: float | None = None
    max_terms: int | None = None


def cut_vocabulary(
    counts: csr_array, words: Sequence[str], cuts: Cuts
) -> tuple[csr_array, tuple[str, ...], Cuts]:
    """The counts of the words worth modelling, those words in order, and the cuts as made."""
    documents = np.count_nonzero(np.diff(counts.indptr))
    spread = np.bincount(counts.indices, minlength=len(words))
    totals = np.bincount(counts.indices, counts.data, minlength=len(words))

    def is_mild(dropped: Mask | Integers) -> bool:
        return bool(totals[dropped].sum() <= _MOST_LOST * totals.sum())

    usual = 5 if documents >= 2_000 else 3 if documents >= 500 else 2
    fewest = cuts.min_documents or next(n for n in range(usual, 0, -1) if is_mild(spread < n))
    share = cuts.max_share or (
        MAX_SHARE if documents >= 30 and is_mild(spread > MAX_SHARE * documents) else 1.0
    )
    columns = np.flatnonzero((spread >= fewest) & (spread <= share * documents))
    # Sorted by spelling first, so that ties do not depend on the order of the documents.
    columns = np.array(sorted(columns.tolist(), key=words.__getitem__), dtype=np.intp)
    ranking = np.argsort(-spread[columns], kind="stable")
    most = cuts.max_terms or MAX_TERMS
    while not cuts.max_terms and not is_mild(columns[ranking[most:]]):
        most *= 2
    columns = columns[np.sort(ranking[:most])]
    return (
        select_columns(counts, columns.tolist()),
        tuple(words[column] for column in columns.tolist()),
        Cuts(fewest, share, most),
    )


def select_columns(counts: csr_array, columns: Sequence[int]) -> csr_array:
    selected = counts[:, np.asarray(columns, dtype=counts.indices.dtype)]
    selected.sort_indices()
    return selected


def columns_for(counts: csr_array, words: Sequence[str], terms: Sequence[str]) -> csr_array:
    """Counts of `words` as counts of `terms`; a term that is not among them has none."""
    index = {word: column for column, word in enumerate(words)}
    padded = csr_array(
        (counts.data, counts.indices, counts.indptr), shape=(counts.shape[0], len(words) + 1)
    )
    return select_columns(padded, [index.get(term, len(words)) for term in terms])


def without_rows(counts: csr_array, dropped: Mask) -> csr_array:
    """The matrix with those rows emptied."""
    if not dropped.any():
        return counts
    kept = counts.copy()
    kept.data[np.repeat(dropped, np.diff(kept.indptr))] = 0
    kept.eliminate_zeros()
    return kept
