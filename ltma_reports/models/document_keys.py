"""Looking up one list of document ids or fingerprints in another. -1 marks what is not found."""

import re
from collections import Counter
from collections.abc import Iterator, Sequence

import numpy as np
from numpy.typing import NDArray

from ltma_reports.arrays import Integers
from ltma_reports.models.document_names import (
    below_common_folder,
    consecutive_numbers,
    row_numbers,
    without_local_folders,
)

_EXTENSION = re.compile(r"\.[A-Za-z][A-Za-z0-9]{1,4}$")


def find_ids(ids: Sequence[str], known: Sequence[str], same_documents: bool) -> Integers | None:
    """Where each id is in `known`; None if one side's ids are only row numbers.

    `same_documents` says that the user gave `known` as the corpus of the model that has `ids`.
    """
    places = _places(ids, known)
    found = int(np.count_nonzero(places >= 0))
    if found == min(len(ids), len(known)):
        return places
    if row_numbers(ids) is not None:
        # 1, 2, 3... are ids only where the other side carries on the same numbering.
        shifted = len(ids) == len(known) and row_numbers(known) is not None
        continued = consecutive_numbers(known) is not None and not shifted
        if continued and (found or not same_documents):
            return places
        if same_documents or shifted or not all(map(str.isdigit, known)):
            return _best_spelling(ids, known)
    respelled = None if found else _best_spelling(ids, known)
    if respelled is None and not same_documents and not any(map(str.isdigit, ids)):
        return places if row_numbers(known) is None else None
    return places if respelled is None else respelled


def find_fingerprints(wanted: NDArray[np.uint64], known: NDArray[np.uint64]) -> Integers:
    """Where each fingerprint is in `known`. The nth copy of a text pairs with the nth."""
    known_order, wanted_order = np.argsort(known, kind="stable"), np.argsort(wanted, kind="stable")
    known, wanted = known[known_order], wanted[wanted_order]
    copy_number = np.arange(len(wanted)) - np.searchsorted(wanted, wanted)
    place = np.searchsorted(known, wanted) + copy_number
    found = place < np.searchsorted(known, wanted, side="right")
    places = np.full(len(wanted), -1)
    places[wanted_order[found]] = known_order[place[found]]
    return places


def _places(ids: Sequence[str], known: Sequence[str]) -> Integers:
    positions = {name: position for position, name in enumerate(known)}
    if len(positions) < len(known) or len(set(ids)) < len(ids):
        for names in (ids, known):
            for name in (name for name, times in Counter(names).items() if times > 1):
                positions.pop(name, None)
    return np.fromiter((positions.get(name, -1) for name in ids), dtype=np.int64, count=len(ids))


def _best_spelling(ids: Sequence[str], known: Sequence[str]) -> Integers | None:
    tried = (_places(*spelling) for spelling in _spellings(ids, known))
    return next((places for places in tried if (places >= 0).any()), None)


def _spellings(
    ids: Sequence[str], known: Sequence[str]
) -> Iterator[tuple[Sequence[str], Sequence[str]]]:
    """Both sides again as other tools may name the same files, the most exact first."""
    sides = [without_local_folders(ids), without_local_folders(known)]
    if sides != [list(ids), list(known)]:
        yield sides[0], sides[1]
    are_files = [all(map(_EXTENSION.search, side)) for side in sides]
    if not any(are_files):
        return
    sides = [below_common_folder(side) for side in sides]
    if not all(are_files):
        sides = [
            [_EXTENSION.sub("", name) for name in side] if files else side
            for side, files in zip(sides, are_files, strict=True)
        ]
    yield sides[0], sides[1]
    if sum(any("/" in name for name in side) for side in sides) == 1:
        sides = [[name.rpartition("/")[2] for name in side] for side in sides]
        yield sides[0], sides[1]
