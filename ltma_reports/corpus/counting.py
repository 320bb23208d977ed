"""From texts to the document-term matrix."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import asdict, dataclass, replace
from hashlib import sha256
from typing import Any

import numpy as np
from numpy.typing import NDArray
from scipy.sparse import csr_array, hstack

from ltma_reports.arrays import Integers, Mask
from ltma_reports.config.corpus import CorpusSettings
from ltma_reports.corpus.record import Corpus
from ltma_reports.corpus.tokens import Tokeniser
from ltma_reports.corpus.vocabulary import Cuts, cut_vocabulary, without_rows


@dataclass(frozen=True, eq=False)
class Counted:
    """The parts of a `Corpus` that counting makes. It holds no text, so it may be cached."""

    counts: csr_array
    terms: tuple[str, ...]
    lengths: Integers
    excluded: Mask
    tokenisation: dict[str, Any]


def count_texts(
    texts: Sequence[str],
    fingerprints: NDArray[np.uint64],
    tokeniser: Tokeniser,
    settings: CorpusSettings,
) -> Counted:
    # Arrow takes a while to load, and a cached count does not need it.
    from ltma_reports.corpus.phrases import find_phrases, join_phrases
    from ltma_reports.corpus.streams import stream_words

    stream = stream_words(texts, tokeniser)
    lengths = stream.lengths
    if settings.phrases is True:
        tokeniser = replace(tokeniser, phrases=find_phrases(stream, tokeniser))
    stream = join_phrases(stream, tokeniser)
    is_term = np.array([tokeniser.is_term(word) for word in stream.words], dtype=bool)
    width = len(stream.words)
    counts = stream.count(np.where(is_term, np.arange(width, dtype=np.int32), -1), width)
    cuts = Cuts(settings.min_documents, settings.max_share, settings.max_terms)
    return finish_counts(counts, stream.words, lengths, fingerprints, tokeniser, cuts, settings)


def finish_counts(
    counts: csr_array,
    words: Sequence[str],
    lengths: Integers,
    identities: NDArray[np.uint64],
    tokeniser: Tokeniser,
    cuts: Cuts,
    settings: CorpusSettings,
) -> Counted:
    """Empty the excluded documents, then choose the vocabulary from the others."""
    excluded = lengths < settings.min_length
    if settings.duplicates == "drop":
        repeated = np.ones(len(lengths), dtype=bool)
        repeated[np.unique(identities, return_index=True)[1]] = False
        excluded |= repeated & (lengths > 0)
    counts, terms, cuts = cut_vocabulary(without_rows(counts, excluded), words, cuts)
    rules = {k: list(v) if isinstance(v, tuple) else v for k, v in asdict(tokeniser).items()}
    leaving_out = {"min_length": settings.min_length, "duplicates": settings.duplicates}
    return Counted(counts, terms, lengths, excluded, rules | asdict(cuts) | leaving_out)


def count_terms(texts: Sequence[str], tokeniser: Tokeniser, terms: Sequence[str]) -> csr_array:
    """The texts' counts of a vocabulary that is already fixed."""
    from ltma_reports.corpus.phrases import join_phrases
    from ltma_reports.corpus.streams import stream_words

    stream = join_phrases(stream_words(texts, tokeniser), tokeniser)
    index = {term: column for column, term in enumerate(terms)}
    columns = np.array([index.get(word, -1) for word in stream.words], dtype=np.int32)
    return stream.count(columns, len(terms))


def with_words(corpus: Corpus, words: Iterable[str]) -> Corpus:
    """The corpus with counts of these words as well, such as stop words. Its documents stay."""
    missing = [word for word in dict.fromkeys(words) if word not in corpus.term_index]
    if not missing or corpus.texts is None or corpus.counts is None:
        return corpus
    more = count_terms(corpus.texts, Tokeniser.of(corpus.tokenisation), missing)
    more = without_rows(more, np.diff(corpus.counts.indptr) == 0)
    counts = hstack([corpus.counts, more], format="csr")
    return replace(corpus, terms=(*corpus.terms, *missing), counts=counts, digest="")


def digest_of(
    origin: bytes, counts: csr_array, terms: Sequence[str], tokenisation: Mapping[str, Any]
) -> str:
    """A name for these counts of the texts that `origin` stands for."""
    digest = sha256(origin)
    digest.update(repr((sorted(tokenisation.items()), terms)).encode())
    for part in (counts.indptr, counts.indices, counts.data):
        digest.update(np.ascontiguousarray(part).data)
    return digest.hexdigest()
