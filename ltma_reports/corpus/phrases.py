"""Words that belong together, such as "prime minister", found and joined into one term."""

import numpy as np

from ltma_reports.arrays import Integers, top_indices
from ltma_reports.corpus.streams import Block, WordStream
from ltma_reports.corpus.tokens import PHRASE_JOINER, Tokeniser

_MIN_COUNT = 5
# Normalised pointwise mutual information: 0 for chance neighbours, 1 for inseparable ones.
_MIN_NPMI = 0.6
_MAX_PHRASES = 1_000


def find_phrases(stream: WordStream, tokeniser: Tokeniser) -> tuple[str, ...]:
    """The commonest pairs of terms that follow each other far more often than by chance."""
    size = len(stream.words)
    is_term = np.array([tokeniser.is_term(word) for word in stream.words], dtype=bool)
    frequencies = np.sum([np.bincount(b.codes, minlength=size) for b in stream.blocks], axis=0)
    eligible = is_term & (frequencies >= _MIN_COUNT)
    found = []
    for block in stream.blocks:
        both = eligible[block.codes[:-1]] & eligible[block.codes[1:]]
        pairs = _pairs(block, size)[both & (block.codes[:-1] != block.codes[1:])]
        found.append(pairs[pairs >= 0])
    pairs, counts = np.unique(np.concatenate(found), return_counts=True)
    first, second = np.divmod(pairs, max(size, 1))
    total = frequencies.sum()
    shares = frequencies / max(total, 1)
    npmi = np.log(shares[first] * shares[second]) / np.log(counts / total) - 1
    strong = np.flatnonzero((counts >= _MIN_COUNT) & (npmi >= _MIN_NPMI))
    chosen = strong[top_indices(counts[strong].astype(float), _MAX_PHRASES)]
    return tuple(sorted(f"{stream.words[first[i]]} {stream.words[second[i]]}" for i in chosen))


def join_phrases(stream: WordStream, tokeniser: Tokeniser) -> WordStream:
    """Make each of the tokeniser's phrases one word: from the left, and the longest first."""
    if not tokeniser.phrase_words:
        return stream
    size = len(stream.words)
    index = {word: code for code, word in enumerate(stream.words)}
    openings = [
        index[first] * size + index[second]
        for first, second, *_ in tokeniser.phrase_words
        if first in index and second in index
    ]
    blocks = []
    for block in stream.blocks:
        codes = block.codes.copy()
        starts = np.flatnonzero(np.isin(_pairs(block, size), openings))
        limits = block.offsets[np.searchsorted(block.offsets, starts, side="right")]
        ends = np.minimum(starts + tokeniser.longest_phrase, limits)
        for start, end in zip(starts.tolist(), ends.tolist(), strict=True):
            if codes[start] >= 0:
                words = [stream.words[code] for code in codes[start:end].tolist()]
                length = tokeniser.phrase_length(words)
                codes[start] = index.setdefault(PHRASE_JOINER.join(words[:length]), len(index))
                codes[start + 1 : start + length] = -1
        blocks.append(Block(codes, block.offsets).compact())
    return WordStream(list(index), blocks)


def _pairs(block: Block, size: int) -> Integers:
    """A number for each word and the next, or -1 where the next is in another document."""
    pairs = block.codes[:-1].astype(np.int64) * size + block.codes[1:]
    pairs[block.offsets[(block.offsets > 0) & (block.offsets < len(block.codes))] - 1] = -1
    return pairs
