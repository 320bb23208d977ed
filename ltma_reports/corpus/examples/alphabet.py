"""The ALPHABET corpus of Crossno et al.'s TopicView paper (section 4.1), with made-up words."""

import string
from collections.abc import Iterator
from random import Random

DOCUMENTS_A_LETTER = 10
WORDS_A_DOCUMENT = 100
WORDS_A_LETTER = 1_000
_SOUNDS = ("aeiou", "bdfgklmnprstvz")


def documents() -> Iterator[tuple[str, str, str]]:
    """Each document's id, label and text. Its words are its letter put before a base word."""
    random = Random(1)
    base: dict[str, None] = {}
    while len(base) < WORDS_A_LETTER:
        base["a" + "".join(random.choices(_SOUNDS[place % 2])[0] for place in range(1, 6))] = None
    for position, letter in enumerate(string.ascii_lowercase):
        dictionary = [letter + word for word in base]
        for number in range(DOCUMENTS_A_LETTER):
            words = random.choices(dictionary, k=WORDS_A_DOCUMENT)
            yield str(position * DOCUMENTS_A_LETTER + number), letter, " ".join(words)
