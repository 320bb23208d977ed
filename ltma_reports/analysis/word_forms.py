"""Signs that two models spell the same words differently."""

import unicodedata
from bisect import bisect_left
from collections.abc import Collection


def find_stems(unknown: list[str], unseen: list[str], total: int) -> tuple[tuple[str, str], ...]:
    """Keywords that are the other model's keywords cut short, if there are many."""
    words = sorted(word for word in unseen if word.isalpha())
    examples = []
    for stem in (word for word in unknown if len(word) > 3):
        # Porter's stemmer also turns a final y into i.
        for start in (stem, stem[:-1] + "y") if stem.endswith("i") else (stem,):
            word = next(iter(words[(at := bisect_left(words, start)) : at + 1]), "")
            # Short lists often hold a word on one side and its plural on the other.
            if word.startswith(start) and word not in (stem + "s", stem + "ed", stem + "ing"):
                examples.append((stem, word))
                break
    return tuple(examples) if len(examples) >= max(3, 0.08 * total) else ()


def find_lost_accents(own: Collection[str], unseen: list[str]) -> tuple[tuple[str, str], ...]:
    """The other model's accented keywords that this one has without their marks."""
    examples = []
    accented = [word for word in unseen if not word.isascii()]
    for word in accented:
        letters = unicodedata.normalize("NFKD", word)
        unmarked = "".join(c for c in letters if not unicodedata.category(c).startswith("M"))
        spellings = (unmarked, word.encode("ascii", "ignore").decode())
        examples += [(bare, word) for bare in spellings if len(bare) > 1 and bare in own][:1]
    return tuple(examples) if len(examples) >= max(2, len(accented) / 3) else ()


def find_capitals(unknown: list[str], others: set[str], total: int) -> tuple[tuple[str, str], ...]:
    examples = tuple((word, word.lower()) for word in unknown if word.lower() in others)
    return examples if len(examples) >= max(3, 0.05 * total) else ()
