"""Coherence, diversity and exclusivity of each model's top words, on one corpus for all."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass

import numpy as np
from scipy.sparse import csr_array

from ltma_reports.arrays import Floats, Integers, distributions, divide, unit_rows
from ltma_reports.corpus.record import Corpus
from ltma_reports.models.record import TopicModel

TOP_WORDS = 10
# Below this the model was tokenised differently, and the words that remain are no fair sample.
MIN_WORD_COVERAGE = 0.8
# A model of ours has the corpus's word forms, and lacks words only where a subject has left.
MIN_OWN_COVERAGE = 0.3
# Röder, Both and Hinneburg's constant, which keeps the logarithm finite. gensim uses it too.
EPSILON = 1e-12
_BLOCK_DOCUMENTS = 16_384
_BLOCK_PAIRS = 4_096


@dataclass(frozen=True)
class Quality:
    """Higher is better throughout. None means that a score's input is missing."""

    # From -1 to 1: the mean NPMI of the pairs among a topic's top words, over the topics.
    npmi: float | None
    # Up to 1: c_v with each whole document as the window.
    c_v: float | None
    # The share of all topics' top words that are distinct.
    diversity: float | None
    # A topic's mean share of its top words' probability over all topics.
    exclusivity: float | None
    # The share of the top words that are terms of the corpus.
    word_coverage: float | None
    topic_npmi: tuple[float | None, ...]


def measure_quality(models: Mapping[str, TopicModel], corpus: Corpus) -> dict[str, Quality]:
    """Score each model's top ten words a topic, in one pass over the corpus."""
    coverage = {name: _word_coverage(model, corpus) for name, model in models.items()}
    word_lists = {
        (name, topic): columns
        for name, model in models.items()
        if (coverage[name] or 0) >= _least_coverage(model)
        for topic, words in enumerate(model.keywords(TOP_WORDS))
        if len(columns := _corpus_columns(words, corpus)) > 1
    }
    matrices = dict(zip(word_lists, _npmi_matrices(list(word_lists.values()), corpus), strict=True))

    def score(name: str, model: TopicModel) -> Quality:
        own = [matrices.get((name, topic)) for topic in range(model.topic_count)]
        topic_npmi = tuple(None if matrix is None else _pair_mean(matrix) for matrix in own)
        return Quality(
            npmi=_mean([value for value in topic_npmi if value is not None]),
            c_v=_mean([_c_v(matrix) for matrix in own if matrix is not None]),
            diversity=_diversity(model),
            exclusivity=_exclusivity(model),
            word_coverage=coverage[name],
            topic_npmi=topic_npmi,
        )

    return {name: score(name, model) for name, model in models.items()}


def _least_coverage(model: TopicModel) -> float:
    same_forms = model.origin.algorithm and not model.origin.tokenisation.get("lemmas")
    return MIN_OWN_COVERAGE if same_forms else MIN_WORD_COVERAGE


def _mean(values: Sequence[float]) -> float | None:
    return float(np.mean(values)) if values else None


def _corpus_columns(words: Sequence[str], corpus: Corpus) -> list[int]:
    columns = (corpus.term_index[word] for word in words if word in corpus.term_index)
    return [column for column in columns if corpus.document_frequencies[column]]


def _top_words(model: TopicModel) -> list[str]:
    return [word for words in model.keywords(TOP_WORDS) for word in words]


def _word_coverage(model: TopicModel, corpus: Corpus) -> float | None:
    words = _top_words(model)
    if corpus.counts is None or not words:
        return None
    return len(_corpus_columns(words, corpus)) / len(words)


def _diversity(model: TopicModel) -> float | None:
    words = _top_words(model)
    return len(set(words)) / len(words) if words else None


def _exclusivity(model: TopicModel) -> float | None:
    if model.term_weights is None or model.signed:
        return None
    probabilities = distributions(model.term_weights)
    shares = divide(probabilities, probabilities.sum(axis=0))
    return _mean(
        [
            shares[topic, model.term_index[word]].item()
            for topic, words in enumerate(model.keywords(TOP_WORDS))
            for word in words
            if word in model.term_index
        ]
    )


def _pair_mean(npmi: Floats) -> float:
    return float((npmi.sum() - npmi.trace()) / (npmi.size - len(npmi)))


def _c_v(npmi: Floats) -> float:
    """The mean cosine between each word's row of NPMI values and the sum of all rows."""
    return float((unit_rows(npmi) @ unit_rows(npmi.sum(axis=0, keepdims=True)).T).mean())


def _npmi_matrices(word_lists: Sequence[Sequence[int]], corpus: Corpus) -> list[Floats]:
    """For each list of n corpus columns, the (n, n) NPMI of its words."""
    if not word_lists or corpus.counts is None:
        return []
    first = np.concatenate([np.repeat(columns, len(columns)) for columns in word_lists])
    second = np.concatenate([np.tile(columns, len(columns)) for columns in word_lists])
    documents = np.count_nonzero(np.diff(corpus.counts.indptr))
    together = _documents_with_both(first, second, corpus.counts)
    joint = together / documents + EPSILON
    alone = corpus.document_frequencies / documents
    npmi = np.log(joint / (alone[first] * alone[second])) / -np.log(joint)
    # Words that are in every document make the formula 0 / 0; they tell nothing about each other.
    npmi[together == documents] = 0
    sizes = np.array([len(columns) for columns in word_lists])
    parts = np.split(npmi, np.cumsum(sizes**2)[:-1])
    return [part.reshape(size, size) for part, size in zip(parts, sizes, strict=True)]


def _documents_with_both(first: Integers, second: Integers, counts: csr_array) -> Integers:
    """How many documents hold both columns of each pair, counted 64 documents at a time."""
    columns, positions = np.unique(np.stack([first, second]), return_inverse=True)
    low, high = np.sort(positions.reshape(2, -1), axis=0)
    # The runs of a sweep repeat most of their pairs.
    pairs, pair_of = np.unique(low * len(columns) + high, return_inverse=True)
    left, right = np.divmod(pairs, len(columns))
    together = np.zeros(len(pairs), dtype=np.int64)
    for start in range(0, counts.shape[0], _BLOCK_DOCUMENTS):
        bits = _presence_bits(counts[start : start + _BLOCK_DOCUMENTS][:, columns])
        for offset in range(0, len(pairs), _BLOCK_PAIRS):
            part = slice(offset, offset + _BLOCK_PAIRS)
            both = bits[left[part]] & bits[right[part]]
            together[part] += np.bitwise_count(both).sum(axis=1, dtype=np.int64)
    return together[pair_of]


def _presence_bits(counts: csr_array) -> Integers:
    """A row for each column of `counts`, with one bit a document."""
    rows, columns = counts.nonzero()
    width = -(-counts.shape[0] // 64)
    bits = np.zeros(counts.shape[1] * width, dtype=np.uint64)
    cells = columns.astype(np.int64) * width + rows // 64
    np.add.at(bits, cells, np.uint64(1) << (rows % 64).astype(np.uint64))
    return bits.reshape(-1, width)
