"""The one tokenisation: how a text becomes words, and which words may be terms.

A text is first cut into pieces at ASCII spaces and punctuation, which is cheap. The rules that
need Unicode tables or a segmenter then run once for each distinct piece.
"""

import re
import string
import unicodedata
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property, lru_cache
from typing import Any

import regex

from ltma_reports.corpus.fingerprints import canonical
from ltma_reports.corpus.segmenters import SEGMENTERS, UNSPACED
from ltma_reports.corpus.stop_words import stop_words

# Links, mail addresses, @handles and common HTML, in a syntax that both `re` and RE2 read.
ADDRESS = (
    r"(?i)(?:https?:|ftp://|\bwww\.)[!-~]*|\bhttps?…|\b[\w.-]+\.(?:com|org|net|edu|gov|ly|co)/[!-~]*"
    r"|(?:\b[\w.+-]+)?@\w[\w.-]*|&(?:amp|quot|apos|lt|gt|nbsp|[lr][sd]quo|[mn]dash|hellip);"
    r"|</?(?:[abipu]|br|hr|h[1-6]|em|strong|div|span|font|img|[ou]l|li|table|t[dhr]|blockquote|code"
    r"|pre|su[bp])(?: +[\w-]+=[^<>]*)? ?/?>"
)
_ADDRESS = re.compile(ADDRESS, re.ASCII)
_SEPARATORS = bytes(b for b in range(128) if not chr(b).isalnum() and chr(b) not in "'_")
_PIECE_BYTES = bytes.maketrans(
    _SEPARATORS + string.ascii_uppercase.encode(),
    b" " * len(_SEPARATORS) + string.ascii_lowercase.encode(),
)
_TOKEN_BYTES = bytes.maketrans(string.whitespace.encode(), b" " * len(string.whitespace))
# Stands for a space inside a token that came ready-made, such as "new york".
INNER_SPACE = "\u00a0"
PHRASE_JOINER = "_"

_LETTERS = rf"[[\p{{L}}\p{{Nd}}]--{UNSPACED}][[\p{{L}}\p{{M}}\p{{Nd}}]--{UNSPACED}]*"
# The joiners U+200C and U+200D are part of the spelling in Persian and Indic scripts.
_WORD = regex.compile(rf"({UNSPACED}+)|({_LETTERS}(?:['_·\u200c\u200d]{_LETTERS})*)", regex.V1)
_SPELLING = str.maketrans({"’": "'", "ʼ": "'", "\u00ad": None, "\u2060": None})
# What an apostrophe attaches to a word without making it another word.
_CLITICS = {
    "en": r"'(?:s|d|m|ll|re|ve)$",
    "fr": r"^(?:[cdjlmnst]|\w*qu)'",
    "it": r"^(?:[cdlmnstv]|\w+ll|un|quest)'",
    "ca": r"^[dlmnst]'",
    "nl": r"'s$",
    "tr": r"'.*",
}


def without_addresses(text: str) -> str:
    return _ADDRESS.sub(" ", text)


def fold(word: str) -> str:
    """A word as it is spelled in the vocabulary."""
    lower = unicodedata.normalize("NFKC", word.translate(_SPELLING)).lower()
    # Lowering the Turkish İ leaves its dot behind as a mark of its own.
    return lower.replace("i\u0307", "i")


@dataclass(frozen=True)
class Tokeniser:
    """The rules in a corpus's or a saved model's `tokenisation`."""

    languages: tuple[str, ...] = ()
    stop_words: tuple[str, ...] = ()
    strip: tuple[str, ...] = ()
    phrases: tuple[str, ...] = ()
    tokenised: bool = False

    @staticmethod
    def of(tokenisation: Mapping[str, Any]) -> "Tokeniser":
        lists = ("languages", "stop_words", "strip", "phrases")
        return _shared_tokeniser(
            *(tuple(tokenisation.get(key) or ()) for key in lists),
            bool(tokenisation.get("tokenised")),
        )

    def stripped(self, text: str) -> str:
        """The text without what the `strip` patterns match."""
        if self.strip:
            text = canonical(text)
            for pattern in self._strip_patterns:
                text = pattern.sub(" ", text)
        return text

    def words(self, text: str) -> list[str]:
        """Every word in order, stop words and numbers included."""
        text = text if self.tokenised else without_addresses(text)
        words = []
        for piece in text.encode(errors="replace").translate(self.piece_bytes).split():
            if piece.isalnum():
                words.append(piece.decode())
            else:
                words += self.piece_words(piece.decode())
        return words

    @property
    def piece_bytes(self) -> bytes:
        """For `bytes.translate`: what separates pieces to a space, and ASCII to lower case."""
        return _TOKEN_BYTES if self.tokenised else _PIECE_BYTES

    def piece_words(self, piece: str) -> list[str]:
        """The words in one piece. A piece of ASCII letters and digits is always its own word."""
        piece = unicodedata.normalize("NFC", piece)
        if self.tokenised:
            return [piece.replace(INNER_SPACE, " ")] if piece.strip() else []
        words: list[str] = []
        for unspaced, word in _WORD.findall(
            piece if piece.isascii() else piece.translate(_SPELLING)
        ):
            if word:
                word = word if word.isascii() else fold(word)
                words.append(self._clitics.sub("", word) if "'" in word else word)
            elif self._segmented_language:
                words += SEGMENTERS[self._segmented_language]()(fold(unspaced))
        return words

    def is_term(self, word: str) -> bool:
        if word in self.ignored:
            return False
        if self.tokenised:
            return word.lower() not in self.ignored
        # In Japanese, many nouns are one kanji.
        long_enough = len(word) > 1 or ("ja" in self.languages and "\u4e00" <= word <= "\u9fff")
        return long_enough and word[0].isalpha()

    def terms(self, text: str) -> list[str]:
        words = self.words(self.stripped(text))
        if self.phrases:
            words = [PHRASE_JOINER.join(words[span]) for span in self.spans(words)]
        return [word for word in words if self.is_term(word)]

    def phrase_length(self, words: Sequence[str]) -> int:
        """The length of the longest phrase that `words` begins with, or 1."""
        lengths = range(min(len(words), self.longest_phrase), 1, -1)
        return next((n for n in lengths if tuple(words[:n]) in self.phrase_words), 1)

    def spans(self, words: Sequence[str]) -> Iterator[slice]:
        """The place of each phrase, and of each word outside one."""
        start = 0
        while start < len(words):
            end = start + self.phrase_length(words[start : start + self.longest_phrase])
            yield slice(start, end)
            start = end

    @cached_property
    def phrase_words(self) -> frozenset[tuple[str, ...]]:
        phrases = (tuple(self.words(phrase)) for phrase in self.phrases)
        return frozenset(words for words in phrases if len(words) > 1)

    @cached_property
    def longest_phrase(self) -> int:
        return max(map(len, self.phrase_words), default=1)

    @cached_property
    def ignored(self) -> frozenset[str]:
        """The languages' stop words, and the user's however they were spelled."""
        ignored = {fold(word) for language in self.languages for word in stop_words(language)}
        # English names and titles bring these into every language.
        ignored.update(["the", "of"] if self.languages else [])
        for entry in self.stop_words:
            words = self.words(entry)
            ignored.update([fold(entry), PHRASE_JOINER.join(words)])
            # A term pasted from a report must take no other word with it.
            if not (self.tokenised or entry.isalpha() or tuple(words) in self.phrase_words):
                ignored.update(words)
        return frozenset(ignored)

    @cached_property
    def _strip_patterns(self) -> list[re.Pattern[str]]:
        return [re.compile(unicodedata.normalize("NFC", text), re.MULTILINE) for text in self.strip]

    @cached_property
    def _clitics(self) -> re.Pattern[str]:
        return re.compile("|".join(_CLITICS[code] for code in self.languages if code in _CLITICS))

    @cached_property
    def _segmented_language(self) -> str | None:
        return next((code for code in self.languages if code in SEGMENTERS), None)


_shared_tokeniser = lru_cache(maxsize=16)(Tokeniser)


def tokenise(text: str, tokenisation: Mapping[str, Any]) -> list[str]:
    """A text's terms in order, before the vocabulary is cut to size.

    >>> tokenise("The whale's 2 jaws: https://example.org/jaws", {"languages": ["en"]})
    ['whale', 'jaws']
    """
    return Tokeniser.of(tokenisation).terms(text)
