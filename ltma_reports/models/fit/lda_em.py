"""LDA as a maximum a posteriori estimate, by expectation-maximisation with pseudo-counts.

A search on mini-batches finds a good region from a random start; plain EM then converges in it.
"""

from collections.abc import Sequence

import numpy as np
from scipy.sparse import csr_array

from ltma_reports.arrays import Floats, Integers, distributions
from ltma_reports.config.models import ModelSettings
from ltma_reports.corpus.record import Corpus
from ltma_reports.models.fit.blocks import Batch, ShortBatch
from ltma_reports.models.fit.method import Fit, Method
from ltma_reports.models.record import TopicModel

_MAX_PASSES = 200
# The gain in log-likelihood a token, over one pass, below which EM stops.
_TOLERANCE = 1e-3
_BATCHES = 8
_BATCH_ENTRIES = 250_000
# The search visits about this many of the matrix's entries, in this range of passes.
_SEARCH_ENTRIES = 16_000_000
_SEARCH_PASSES = (3, 40)
# The share of the topics' counts that one batch replaces.
_SEARCH_RATE = 0.5
# Pseudo-counts, as shares of the mean count of a document's topic or of a topic's term.
_ALPHA_SHARE = 0.05
_BETA_SHARE = 0.03
_FIRST_BETA_SHARE = 0.2
# EM steps on a document's weights at each visit.
_SEARCH_STEPS = 4
_STEPS = 2
_FOLD_IN_STEPS = 50
# Below this many counted words in the mean document, a word is left out of its own document.
_SHORT_TEXT = 25
# Such a batch holds a weight for each of its entries in each topic.
_SHORT_BATCH_CELLS = 16_000_000


def fit(corpus: Corpus, settings: ModelSettings) -> Fit:
    counts, topics = corpus.counts, settings.topics[0]
    assert counts is not None
    random = np.random.default_rng(settings.seed)
    documents = random.permutation(corpus.rows_with_words)
    frequencies = counts.sum(axis=0)
    tokens = float(frequencies.sum(dtype=np.float64))
    mean_count = tokens / (topics * counts.shape[1])
    alpha = settings.alpha or _rounded(min(0.1, _ALPHA_SHARE * tokens / (topics * len(documents))))
    beta = settings.beta or _rounded(min(0.05, _BETA_SHARE * mean_count))

    live = _live_columns(topics)
    short = tokens < _SHORT_TEXT * len(documents)
    batches = _batches(counts, documents, len(live), short)
    statistics = random.standard_exponential((counts.shape[1], len(live)), np.float32)
    statistics *= np.outer(frequencies / topics, live)

    for batch in batches:
        batch.weights[:] = live
    most = settings.iterations or _MAX_PASSES
    searches = min(int(np.clip(_SEARCH_ENTRIES // counts.nnz, *_SEARCH_PASSES)), most * 2 // 3)
    smoothings = np.geomspace(max(beta, _FIRST_BETA_SHARE * mean_count), beta, searches)
    _search(batches, statistics, live, alpha, smoothings.tolist())
    statistics, passes = _converge(batches, statistics, live, alpha, beta, most - searches, tokens)
    return Fit(
        term_weights=_topics(statistics, beta, live).T[:topics],
        mixtures=_mixtures(batches, corpus.size, topics),
        settings={
            "alpha": alpha,
            "beta": beta,
            "iterations": most,
            "passes": searches + passes,
            "short_texts": short,
        },
    )


def fold_in(model: TopicModel, counts: csr_array) -> Floats:
    """EM on the new documents' weights alone. It suits any model whose topics are distributions."""
    assert model.term_weights is not None
    live = _live_columns(model.topic_count)
    topics = np.zeros((len(model.terms), len(live)), np.float32)
    # The floor keeps a term that no topic lists from dividing by zero.
    topics[:, : model.topic_count] = np.maximum(distributions(model.term_weights).T, 1e-20)
    short = model.origin.settings.get("short_texts", False)
    batches = _batches(counts, np.flatnonzero(np.diff(counts.indptr)), len(live), short)
    for batch in batches:
        batch.weights[:] = live
        batch.update(topics, model.origin.settings.get("alpha", 0.1) * live, _FOLD_IN_STEPS)
    return _mixtures(batches, counts.shape[0], model.topic_count)


def _search(
    batches: Sequence[Batch],
    statistics: Floats,
    live: Floats,
    alpha: float,
    smoothings: Sequence[float],
) -> None:
    """Stepwise EM on `statistics`, in place, with a pass for each of the falling `smoothings`.

    Plain EM ties a document to the topics that it met first, through its own rare words. Here
    each visit starts a document afresh, and heavy smoothing at first mutes the rare words.
    """
    for smoothing in smoothings:
        for batch in batches:
            batch.weights[:] = live
            topics = _topics(statistics, smoothing, live)
            seen, _ = batch.update(topics, alpha * live, _SEARCH_STEPS)
            seen *= _SEARCH_RATE * len(batches)
            statistics *= 1 - _SEARCH_RATE
            statistics += seen


def _converge(
    batches: Sequence[Batch],
    statistics: Floats,
    live: Floats,
    alpha: float,
    beta: float,
    most: int,
    tokens: float,
) -> tuple[Floats, int]:
    """Plain EM. Gives the expected (terms, topics) counts, and how many passes it took."""
    history = [-np.inf]
    while len(history) <= most and (len(history) < 2 or history[-1] - history[-2] > _TOLERANCE):
        topics = _topics(statistics, beta, live)
        statistics, likelihood = np.zeros_like(statistics), 0.0
        for batch in batches:
            seen, share = batch.update(topics, alpha * live, _STEPS)
            statistics += seen
            likelihood += share
        history.append(likelihood / tokens)
    return statistics, len(history) - 1


def _live_columns(topics: int) -> Floats:
    """Ones for the topics, then zeros up to a multiple of 8, which vector instructions prefer."""
    return (np.arange(topics + -topics % 8) < topics).astype(np.float32)


def _batches(counts: csr_array, documents: Integers, width: int, short: bool) -> list[Batch]:
    entries = min(_BATCH_ENTRIES, _SHORT_BATCH_CELLS // width) if short else _BATCH_ENTRIES
    number = min(max(_BATCHES, counts.nnz // entries), len(documents))
    kind = ShortBatch if short else Batch
    return [kind(counts, documents[start::number], width) for start in range(number)]


def _topics(statistics: Floats, smoothing: float, live: Floats) -> Floats:
    topics = statistics + np.float32(smoothing)
    topics *= live / (np.ones(len(topics), np.float32) @ topics)
    return topics


def _mixtures(batches: Sequence[Batch], documents: int, topics: int) -> Floats:
    mixtures = np.zeros((documents, topics), np.float32)
    for batch in batches:
        mixtures[batch.documents] = distributions(batch.weights[:, :topics])
    return mixtures


def _rounded(prior: float) -> float:
    return max(float(f"{prior:.2g}"), 1e-6)


METHOD = Method("LDA (MAP EM)", fit, fold_in)
