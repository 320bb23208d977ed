"""Documents that are copies, and those on which two models disagree most."""

import numpy as np

from ltma_reports.analysis.matching import PairMatching
from ltma_reports.arrays import Floats, Integers, divide
from ltma_reports.corpus.record import Corpus
from ltma_reports.models.record import TopicModel

# A model is sure of a document when one topic has more than this share of it.
SURE = 0.5


def find_copies(corpus: Corpus) -> tuple[Integers, int]:
    """The rows of the texts that occur more than once, and how many of those rows are surplus.

    Identical texts lie together, the most repeated first. Documents that add no word to the
    models, being blank or left out, do not count.
    """
    if corpus.fingerprints is None or corpus.counts is None:
        return np.zeros(0, np.intp), 0
    rows = np.flatnonzero(np.diff(corpus.counts.indptr))
    _, texts, counts = np.unique(corpus.fingerprints[rows], return_inverse=True, return_counts=True)
    repeated = counts[texts] > 1
    order = np.lexsort((texts[repeated], -counts[texts[repeated]]))
    return rows[repeated][order], len(rows) - len(counts)


def find_disputed(pair: PairMatching) -> Integers:
    """The rows that each model is sure of, in topics that do not match; the starkest first.

    A dispute is starker the surer both models are, and the fewer documents the topics share.
    """
    top_a, top_b = pair.model_a.top_topics, pair.model_b.top_topics
    if pair.overlap is None or top_a is None or top_b is None:
        return np.zeros(0, np.intp)
    matched = pair.similar | pair.overlapping
    rows = np.flatnonzero((top_a >= 0) & (top_b >= 0) & ~matched[top_a, top_b])
    sure_a, sure_b = _sureness(pair.model_a, rows), _sureness(pair.model_b, rows)
    shared = np.maximum(pair.overlap.dmf_a, pair.overlap.dmf_b)[top_a[rows], top_b[rows]]
    order = np.argsort(-sure_a * sure_b * (1 - shared), kind="stable")
    return rows[order[np.minimum(sure_a, sure_b)[order] > SURE]]


def _sureness(model: TopicModel, rows: Integers) -> Floats:
    """The top topic's share of each document: of its squared length, for signed weights."""
    assert model.top_topics is not None
    if model.mixtures is None:
        return np.ones(len(rows))
    weights = model.mixtures[rows] ** 2 if model.signed else model.mixtures[rows]
    return divide(weights[np.arange(len(rows)), model.top_topics[rows]], weights.sum(axis=1))
