"""What a few texts repeat word for word, as regular expressions for `corpus.strip`."""

import re
from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence

# Shorter runs of words are names and set phrases.
PASSAGE_WORDS = 5
MARKUP = r"</?[A-Za-z][^<>\n]*>"
# Lines of uuencode or base64. Only ASCII, since some scripts never use spaces.
ENCODED = r"[!-~]{50,}"
_WORD = re.compile(r"(\w+)")
# A field's name, as in "Organization:", or a line too short to be a passage.
_LINE_START = re.compile(r"^ *(\w[^:\n]{0,60}?) *(:|$)", re.MULTILINE)
_SPECIAL = re.compile(r"[\\.^$*+?{}\[\]|()]")

Words = tuple[str, ...]


def repeated_patterns(texts: Sequence[str], fewest: int) -> list[str]:
    """Patterns for the encoded data, passages, line openings and tags in `fewest` of the texts.

    >>> repeated_patterns([f"Sent from my phone no. 7\\n{word}" for word in ("yes", "no")], 2)
    ['\\\\bSent from my phone no\\\\W+\\\\d+\\\\b']
    """

    def if_common(pattern: str) -> list[str]:
        return [pattern] if sum(bool(re.search(pattern, text)) for text in texts) >= fewest else []

    if encoded := if_common(ENCODED):
        texts = [re.sub(ENCODED, " ", text) for text in texts]
    # Tags go last, because a passage may run through them.
    return [*encoded, *_passages(texts, fewest), *_line_starts(texts, fewest), *if_common(MARKUP)]


def _line_starts(texts: Sequence[str], fewest: int) -> Iterator[str]:
    starts = Counter(start for text in texts for start in dict.fromkeys(_LINE_START.findall(text)))
    for (start, colon), count in starts.items():
        if count >= fewest and len(_WORD.findall(start)) < PASSAGE_WORDS:
            yield f"^ *{_literal(start)} *{colon or '$'}"


def _passages(texts: Sequence[str], fewest: int) -> list[str]:
    # In each, the words are at the odd positions, and what parts them is at the even ones.
    pieces = [_WORD.split(text) for text in texts]
    shingles = [
        list(zip(*(own[1 + 2 * skip :: 2] for skip in range(PASSAGE_WORDS)), strict=False))
        for own in pieces
    ]
    spread = Counter(shingle for own in shingles for shingle in set(own))
    gaps: dict[Words, list[list[str]]] = defaultdict(list)
    for own, windows in zip(pieces, shingles, strict=True):
        repeated = [start for start, window in enumerate(windows) if spread[window] >= fewest]
        for first, last in _stretches(repeated):
            passage = own[2 * first + 1 : 2 * (last + PASSAGE_WORDS)]
            gaps[tuple(passage[::2])].append(passage[1::2])
    # A passage that is a usual one with a chance word before or after it adds nothing.
    kept: list[Words] = []
    for words in sorted(gaps, key=lambda words: (-len(gaps[words]), len(words))):
        if not any(_extends(words, usual) for usual in kept):
            kept.append(words)
    # Longest first, or a part would break up the whole.
    kept.sort(key=len, reverse=True)
    return list(dict.fromkeys(_pattern(words, gaps[words]) for words in kept))


def _stretches(starts: Sequence[int]) -> Iterator[tuple[int, int]]:
    """The first and last of each run of consecutive numbers."""
    present = set(starts)
    firsts = (start for start in starts if start - 1 not in present)
    lasts = (start for start in starts if start + 1 not in present)
    return zip(firsts, lasts, strict=True)


def _extends(words: Words, usual: Words) -> bool:
    return len(words) - len(usual) < 3 and f" {' '.join(usual)} " in f" {' '.join(words)} "


def _pattern(words: Words, gaps: Sequence[Sequence[str]]) -> str:
    joints = [" " if set(seen) == {" "} else r"\W+" for seen in zip(*gaps, strict=True)]
    parts = (_literal(word) + joint for word, joint in zip(words, [*joints, ""], strict=True))
    return rf"\b{''.join(parts)}\b"


def _literal(text: str) -> str:
    """Unlike `re.escape`, this leaves spaces readable, and lets numbers vary."""
    return re.sub(r"\d+", r"\\d+", _SPECIAL.sub(r"\\\g<0>", text))
