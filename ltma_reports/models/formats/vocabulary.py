"""The lists of terms and of document ids that lie beside a bare matrix."""

import csv
import re
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from typing import Any

from ltma_reports.errors import InputError
from ltma_reports.models.formats.cells import is_number
from ltma_reports.models.formats.files import ModelFile, folder_files

# Words and ids look alike, so here a file's name may decide.
_VOCABULARY = re.compile(r"vocab|term|word|feature|dict|token", re.IGNORECASE)
_IDS = re.compile(r"doc|(?<![a-z])ids?(?![a-z])|name|file|title", re.IGNORECASE)
_NEITHER = re.compile(r"stop|label|readme|require", re.IGNORECASE)
_HEADERS = {"x", "0", "v1", "term", "terms", "word", "words", "vocab", "vocabulary", "id"}


@dataclass(frozen=True)
class NameList:
    file: str
    items: list[str]

    @property
    def named_vocabulary(self) -> bool:
        return bool(_VOCABULARY.search(self.file))

    @property
    def named_ids(self) -> bool:
        return bool(_IDS.search(self.file)) and not self.named_vocabulary

    def fitted_to(self, size: int) -> list[str]:
        """The items, without blank lines and a header where that makes `size` of them."""
        filled = [item for item in self.items if item]
        for items in (self.items, filled):
            if len(items) == size:
                return items
        headed = [n for n, item in enumerate(filled[:3]) if item.casefold() in _HEADERS]
        return next((filled[n + 1 :] for n in headed if len(filled) - n - 1 == size), filled)

    def fits(self, size: int) -> bool:
        return len(self.fitted_to(size)) == size


def name_lists(file: ModelFile) -> list[NameList]:
    """The lists in the file's folder or, failing those, the vocabulary in the folder above."""
    if found := list(_lists(file.folder)):
        return found
    above = folder_files(file.path.resolve().parent.parent)
    return list(_lists([other for other in above if "vocab" in other.name.casefold()]))


def vocabulary_for(file: ModelFile, sizes: Sequence[int]) -> NameList | None:
    """The vocabulary that has one of the sizes, else the one that was probably meant to."""
    lists = [found for found in name_lists(file) if not found.named_ids]
    if fitting := [found for found in lists if any(map(found.fits, sizes))]:
        return nearest_by_name(file, [f for f in fitting if f.named_vocabulary] or fitting)
    return min(
        lists,
        key=lambda found: (not found.named_vocabulary, abs(len(found.items) - max(sizes))),
        default=None,
    )


def nearest_by_name(file: ModelFile, lists: Sequence[NameList]) -> NameList:
    own = set(re.findall(r"[^\W_]+", file.path.stem))
    shared = [len(own & set(re.findall(r"[^\W_]+", found.file))) for found in lists]
    best = [found for found, count in zip(lists, shared, strict=True) if count == max(shared)]
    if other := next((found for found in best if found.items != best[0].items), None):
        raise InputError(
            f"Both {best[0].file} and {other.file} fit {file.name}. "
            "Put each model's files in a folder of their own."
        )
    return best[0]


def in_column_order(vocabulary: Any) -> list[str]:
    """A list as it is; a mapping of column to term, or of term to column, as a list."""
    if not isinstance(vocabulary, Mapping):
        return [str(term) for term in vocabulary]
    pairs = [(str(key), value) for key, value in vocabulary.items()]
    if not any(isinstance(value, str) for _, value in pairs):
        return [term for term, _ in sorted(pairs, key=lambda pair: int(pair[1]))]
    return [str(term) for _, term in sorted(pairs, key=lambda pair: int(pair[0]))]


def _lists(files: Sequence[ModelFile]) -> Iterator[NameList]:
    for file in files:
        try:
            items = None if _NEITHER.search(file.name) else _items(file)
        except (ValueError, TypeError):
            items = None
        if items:
            yield NameList(file.name, items)


def _items(file: ModelFile) -> list[str] | None:
    if file.start.startswith(b"\x93NUMPY"):
        if not re.search(rb"'descr': '[<>|][US]", file.start[:200]):
            return None
        return file.arrays[""].astype(str).tolist() if file.arrays[""].ndim == 1 else None
    if file.head.lstrip().startswith(("[", "{")) and re.match(r'\s*[\[{]\s*"', file.head):
        values = list(file.json.values() if isinstance(file.json, dict) else file.json)
        plain = all(isinstance(value, str | int) for value in values)
        return in_column_order(file.json) if plain else None
    head = file.head_lines
    if not head or b"\0\0\0" in file.start[:200] or head[0].startswith("num_topics"):
        return None
    if sum(len(re.split(r"[\s,;]+", line)) <= 3 for line in head) < 0.8 * len(head):
        return None
    if all(is_number(cell) and not cell.isdigit() for line in head for cell in line.split()):
        return None
    lines = [line.strip() for line in file.lines]
    while lines and not lines[-1]:
        lines.pop()
    # R and pandas put a row number before each item.
    counting = [re.match(r'"?([0-9]+)"?[,;\t ](.*)', line) for line in lines[1:]]
    if len(counting) > 1 and all(counting):
        lines = [re.sub(r'^"?[0-9]*"?[,;\t ]', "", line) for line in lines]
    if all(line[:1] == line[-1:] == '"' for line in lines[1:] if line):
        lines = [next(csv.reader([line]))[0] if line else "" for line in lines]
    return lines
