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
from ltma_reports.corpus.tokens import ADDRESS, PIECE_BYTES, Tokeniser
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
    """The words of a corpus in order, as positions in `words`."""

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
    piece_codes = np.split(_numbers(pieces.indices), starts[1:-1])
    jobs = [
        partial(_expand, block, codes, spelling)
        for (_, block), codes in zip(cut, piece_codes, strict=True)
    ]
    return WordStream(words, run_parallel(jobs))


def _parts(texts: Sequence[str]) -> Iterator[Sequence[str]]:
    ends = np.cumsum(np.fromiter(map(len, texts), np.int64, len(texts)))
    cuts = np.flatnonzero(np.diff(ends // _BLOCK_CHARACTERS)) + 1
    return (texts[start:end] for start, end in pairwise([0, *cuts.tolist(), len(texts)]))


def _strings(texts: Sequence[str]) -> pa.Array:
    # `pa.array` would import pandas, and fail on half of a surrogate pair.
    encoded = [text.encode(errors="replace") for text in texts]
    offsets = np.cumsum([0, *map(len, encoded)], dtype=np.int64)
    return pa.LargeStringArray.from_buffers(
        len(encoded), pa.py_buffer(offsets), pa.py_buffer(b"".join(encoded))
    )


def _numbers(array: pa.Array) -> Integers:
    return np.from_dlpack(array)


def _cut(texts: Sequence[str], tokeniser: Tokeniser) -> tuple[pa.Array, Block]:
    """The distinct pieces of some texts, and the texts as positions among them."""
    strings = _strings([tokeniser.stripped(text) for text in texts])
    if not tokeniser.tokenised:
        _, offsets, content = pc.replace_substring_regex(strings, ADDRESS, " ").buffers()
        content = pa.py_buffer(content.to_pybytes().translate(PIECE_BYTES))
        strings = pa.LargeStringArray.from_buffers(len(texts), offsets, content)
    pieces = pc.ascii_split_whitespace(strings)
    coded = pc.dictionary_encode(pieces.values)
    return coded.dictionary, Block(_numbers(coded.indices), _numbers(pieces.offsets))


def _spell_out(pieces: pa.Array, tokeniser: Tokeniser) -> tuple[list[str], Block]:
    """The distinct words, and each piece as a run of them."""
    words: list[str] = []
    ends = [0]
    for piece in pieces.to_pylist():
        if piece.isascii() and piece.isalnum():
            words.append(piece)
        else:
            words += tokeniser.piece_words(piece)
        ends.append(len(words))
    index: dict[str, int] = {}
    codes = np.array([index.setdefault(word, len(index)) for word in words], np.int32)
    return list(index), Block(codes, np.array(ends, np.int32))


def _expand(block: Block, pieces: Integers, spelling: Block) -> Block:
    """Put each piece's words in its place."""
    sizes = np.diff(spelling.offsets)[pieces][block.codes]
    starts = np.zeros(len(sizes) + 1, np.int32)
    np.cumsum(sizes, out=starts[1:])
    positions = np.repeat(spelling.offsets[pieces][block.codes] - starts[:-1], sizes)
    positions += np.arange(len(positions), dtype=np.int32)
    return Block(spelling.codes[positions], starts[block.offsets])
