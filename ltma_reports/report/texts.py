"""Document texts in the page: blocks that are unpacked only when read (texts.js)."""

from collections.abc import Sequence
from functools import partial

import numpy as np

from ltma_reports.cache import NO_CACHE, Cache
from ltma_reports.parallel import run_parallel
from ltma_reports.report.packing import pack

TEXTS_A_BLOCK = 1000
# On prose, level 4 takes half the time of level 6 and is 3% larger.
_LEVEL = 4
_SAMPLE_CHARACTERS = 200_000


def pack_texts(texts: Sequence[str], limit: int, cache: Cache) -> list[str]:
    """The texts, each cut to `limit` characters."""
    starts = range(0, len(texts), TEXTS_A_BLOCK)
    return run_parallel(
        [
            partial(_pack_block, texts[start : start + TEXTS_A_BLOCK], limit, cache)
            for start in starts
        ]
    )


def packed_size(texts: Sequence[str], limit: int) -> int:
    """About how many bytes `pack_texts` gives, from a few runs of neighbouring texts."""
    kept = np.minimum([len(text) for text in texts], limit) + 1
    total = int(kept.sum())
    run = max(1, len(texts) * _SAMPLE_CHARACTERS // (4 * max(total, 1)))
    starts = np.linspace(0, max(len(texts) - run, 0), 4).astype(int).tolist()
    packed = sum(len(_pack_block(texts[start : start + run], limit)) for start in starts)
    sampled = sum(int(kept[start : start + run].sum()) for start in starts)
    return int(total * packed / max(sampled, 1))


def longest_limit(texts: Sequence[str], limit: int, share: float) -> int:
    """The largest limit that keeps at most `share` of the characters that `limit` keeps."""
    lengths = np.sort(np.minimum([len(text) for text in texts], limit))
    before = np.cumsum(lengths) - lengths
    remaining = len(lengths) - np.arange(len(lengths))
    exact = int(np.max((share * lengths.sum() - before) / remaining))
    # A round figure reads better, and stays the same from one build to the next.
    return exact - exact % 10 ** max(0, len(str(exact)) - 2)


def _pack_block(texts: Sequence[str], limit: int, cache: Cache = NO_CACHE) -> str:
    cut = [text if len(text) <= limit else text[:limit] + "…" for text in texts]
    return pack(cut, cache, _LEVEL)
