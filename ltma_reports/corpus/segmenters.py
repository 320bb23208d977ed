"""Word boundaries for the languages that are written without spaces."""

from collections.abc import Callable
from functools import cache
from threading import Lock

from ltma_reports.errors import import_extra

# A character class for the `regex` module. U+30FC lengthens a kana vowel.
UNSPACED = r"[\p{Han}\p{Hiragana}\p{Katakana}\u30fc\uff70\uff9e\uff9f]"
# Janome's names for particles, auxiliaries, conjunctions, suffixes, pronouns and bound forms.
_JAPANESE_GRAMMAR = frozenset(["助詞", "助動詞", "接続詞", "連体詞", "接尾", "代名詞", "非自立"])

Segmenter = Callable[[str], list[str]]


@cache
def _chinese() -> Segmenter:
    return import_extra("rjieba", "chinese", "Splitting Chinese into words").cut


@cache
def _japanese() -> Segmenter:
    janome = import_extra("janome.tokenizer", "japanese", "Splitting Japanese into words")
    tokenizer, in_use = janome.Tokenizer(), Lock()

    def segment(text: str) -> list[str]:
        # Inflections are split off as fragments that no stop list covers.
        with in_use:
            return [
                token.base_form
                for token in tokenizer.tokenize(text)
                if _JAPANESE_GRAMMAR.isdisjoint(token.part_of_speech.split(","))
            ]

    return segment


SEGMENTERS: dict[str, Callable[[], Segmenter]] = {"zh": _chinese, "ja": _japanese}
