"""All the words of many texts as arrays of codes, without a Python object for each word."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import partial
from itertools import pairwise

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc
from scipy.sparse import csr_array, vstack

from ltma_reports.arrays import Integers
from ltma_reports.arrow import sliced_strings
from ltma_reports.corpus.tokens import ADDRESS, Tokeniser
from ltma_reports.parallel import run_parallel

# Small enough to bound the working memory and to share out among threads.
_BLOCK_CHARACTERS = 4_000_000


@dataclass(frozen=True)
class Block:
    """Consecutive documents. Document i is `codes[offsets[i]:offsets[i + 1]]`."""

    codes: Integers
    offsets: Integers

    def compact(self) -> "Block":
        """The block without its codes of -1."""
        kept = np.flatnonzero(self.codes >= 0)
        return Block(self.codes[kept], np.searchsorted(kept, self.offsets))


@dataclass(frozen=True)
class WordStream:
    """The words of a corpus in order, as positions in `words`, some of which never occur."""

    words: list[str]
    blocks: list[Block]

    @property
    def lengths(self) -> Integers:
        return np.concatenate([np.diff(block.offsets) for block in self.blocks]).astype(np.int32)

    def count(self, columns: Integers, width: int) -> csr_array:
        """A (documents, width) matrix in which word i adds to `columns[i]`, unless that is -1."""

        def count_block(block: Block) -> csr_array:
            block = Block(columns[block.codes], block.offsets).compact()
            ones = np.ones(len(block.codes), np.float32)
            counts = csr_array(
                (ones, block.codes.astype(np.int32), block.offsets.astype(np.int32)),
                shape=(len(block.offsets) - 1, width),
            )
            counts.sum_duplicates()
            return counts

        return vstack(run_parallel([partial(count_block, b) for b in self.blocks]), format="csr")


def stream_words(texts: Sequence[str], tokeniser: Tokeniser) -> WordStream:
    """What `tokeniser.words` gives for each stripped text."""
    cut = run_parallel([partial(_cut, part, tokeniser) for part in _parts(texts)])
    pieces = pc.dictionary_encode(pa.concat_arrays([distinct for distinct, _ in cut]))
    words, spelling = _spell_out(pieces.dictionary, tokeniser)
    starts = np.cumsum([0, *(len(distinct) for distinct, _ in cut)])
    piece_codes = np.split(np.from_dlpack(pieces.indices), starts[1:-1])
    jobs = [
        partial(_expand, block, codes, spelling)
        for (_, block), codes in zip(cut, piece_codes, strict=True)
    ]
    return WordStream(words, run_parallel(jobs))


def _parts(texts: Sequence[str]) -> Iterator[Sequence[str]]:
    ends = np.cumsum(np.fromiter(map(len, texts), np.int64, len(texts)))
    cuts = np.flatnonzero(np.diff(ends // _BLOCK_CHARACTERS)) + 1
    return (texts[start:end] for start, end in pairwise([0, *cuts.tolist(), len(texts)]))


def _cut(texts: Sequence[str], tokeniser: Tokeniser) -> tuple[pa.Array, Block]:
    """The pieces that occur in some texts, and the texts as positions among them."""
    encoded = [tokeniser.stripped(text).encode(errors="replace") for text in texts]
    # A space before each text, so that every piece starts after one.
    content = b" ".join([b"", *encoded])
    text_starts = np.cumsum([0, *map(len, encoded)], dtype=np.int64) + np.arange(len(texts) + 1)
    if not tokeniser.tokenised:
        cleaned = pc.replace_substring_regex(sliced_strings(text_starts, content), ADDRESS, " ")
        _, offsets, values = cleaned.buffers()
        text_starts = np.frombuffer(offsets, np.int64, len(texts) + 1)
        content = values[: text_starts[-1]].to_pybytes()
    content = content.translate(tokeniser.piece_bytes)
    is_space = np.frombuffer(content, np.uint8) == ord(" ")
    starts = np.flatnonzero(is_space[:-1] > is_space[1:]) + 1
    # Each piece runs up to the next, so nothing is copied; only distinct ones lose their spaces.
    coded = pc.dictionary_encode(sliced_strings(np.append(starts, len(content)), content))
    codes = np.from_dlpack(coded.indices).view(np.int32)
    block = Block(codes, np.searchsorted(starts, text_starts))
    return pc.ascii_rtrim(coded.dictionary, " "), block


def _spell_out(pieces: pa.Array, tokeniser: Tokeniser) -> tuple[list[str], Block]:
    """A list of words, and each piece as a run of positions in it."""
    words = pieces.to_pylist()
    index = dict(zip(words, range(len(words)), strict=True))
    is_plain = np.from_dlpack(pc.ascii_is_alnum(pieces).cast(pa.uint8())).astype(bool)
    spelled = [tokeniser.piece_words(words[piece]) for piece in np.flatnonzero(~is_plain).tolist()]
    sizes = np.ones(len(words), np.int32)
    sizes[~is_plain] = [len(run) for run in spelled]
    codes = np.repeat(np.arange(len(words), dtype=np.int32), sizes)
    codes[np.repeat(~is_plain, sizes)] = [
        index.setdefault(word, len(index)) for run in spelled for word in run
    ]
    return list(index), Block(codes, np.append(0, sizes).cumsum(dtype=np.int32))


def _expand(block: Block, pieces: Integers, spelling: Block) -> Block:
    """Put each piece's words in its place."""
    sizes = np.diff(spelling.offsets)[pieces][block.codes]
    starts = np.zeros(len(sizes) + 1, np.int32)
    np.cumsum(sizes, out=starts[1:])
    positions = np.repeat(spelling.offsets[pieces][block.codes] - starts[:-1], sizes)
    positions += np.arange(len(positions), dtype=np.int32)
    return Block(spelling.codes[positions], starts[block.offsets])
