"""Which languages a corpus is written in, told from its scripts and its stop words."""

from collections import Counter
from collections.abc import Sequence
from itertools import chain

import regex

from ltma_reports.corpus.segmenters import UNSPACED
from ltma_reports.corpus.stop_words import languages, stop_words
from ltma_reports.corpus.tokens import Tokeniser
from ltma_reports.errors import InputError, suggest

_SAMPLE_TEXTS = 300
_SAMPLE_CHARACTERS = 60_000
# The share of all words that a language's stop words must make up, beyond those already explained.
_MIN_SHARE, _MIN_FURTHER_SHARE = 0.05, 0.015
# A further language needs this many distinct stop words, so that a few names cannot bring it in.
_MIN_DISTINCT = 25
# Where lists fit equally well, as they do on a handful of words, the commoner language wins.
_COMMONEST = ("en", "es", "fr", "de", "pt", "it", "nl", "ru")
_NO_SEGMENTER = r"[\p{Thai}\p{Lao}\p{Khmer}\p{Myanmar}]+"


def check_languages(codes: Sequence[str]) -> tuple[str, ...]:
    """The configured codes, where `none` means no language."""
    for code in codes:
        if code != "none" and code not in languages():
            hint = suggest(code, languages()) if len(code) < 4 else "German, for one, is `de`."
            raise InputError(
                f"corpus.language: there are no stop words for '{code}'. Give an ISO 639-1 code, "
                f"or `none`. {hint}"
            )
    return tuple(code for code in codes if code != "none")


def sample_of(texts: Sequence[str]) -> str:
    """The openings of evenly spaced texts."""
    chosen = texts[:: -(-len(texts) // _SAMPLE_TEXTS)]
    return "\n".join(text[: _SAMPLE_CHARACTERS // len(chosen)] for text in chosen)


def unspaced_language(name: str, sample: str) -> str | None:
    """Chinese or Japanese, where a twentieth or more of the sample is in their scripts."""
    if sample.isascii():
        return None
    runs = regex.findall(_NO_SEGMENTER, sample)
    if sum(len(run) for run in runs if len(run) > 20) > 0.1 * len(sample):
        raise InputError(
            f"{name}: its script has no spaces between words, and only Chinese and Japanese can "
            "be split here. Put spaces between the words, and set `tokenised: true`."
        )
    unspaced = len(regex.findall(UNSPACED, sample))
    if unspaced <= 0.05 * len(sample):
        return None
    kana = len(regex.findall(r"[\p{Hiragana}\p{Katakana}]", sample))
    return "ja" if kana > 0.1 * unspaced else "zh"


def detect_languages(sample: str, known: Sequence[str] = ()) -> tuple[str, ...]:
    """The `known` languages, then the sample's others, the main one first. A word list has none."""
    unexplained = Counter(word for word in Tokeniser().words(sample) if word[0].isalpha())
    total = unexplained.total()
    # Most lists hold the whole alphabet, which says nothing.
    unexplained = Counter({word: n for word, n in unexplained.items() if len(word) > 1})
    found = list(known)
    for word in chain(*map(stop_words, known)):
        del unexplained[word]
    candidates = [*_COMMONEST, *(code for code in languages() if code not in _COMMONEST)]
    while True:
        hits = {code: unexplained.keys() & stop_words(code) for code in candidates}
        counts = {code: sum(unexplained[word] for word in hits[code]) for code in candidates}
        best = max(candidates, key=counts.__getitem__)
        distinct = _MIN_DISTINCT if found else 1 if best == "en" else min(10, 2 + total // 100)
        share = _MIN_FURTHER_SHARE if found else _MIN_SHARE
        if counts[best] <= share * total or len(hits[best]) < distinct:
            return tuple(found)
        found.append(best)
        for word in hits[best]:
            del unexplained[word]
