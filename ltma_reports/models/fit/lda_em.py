"""LDA as a maximum a posteriori estimate, by expectation-maximisation."""

import numpy as np

from ltma_reports.arrays import distributions
from ltma_reports.config.models import ModelSettings
from ltma_reports.corpus.record import Corpus
from ltma_reports.models.fit.method import Fit

DESCRIPTION = "LDA (MAP EM)"


def fit(corpus: Corpus, settings: ModelSettings) -> Fit:
    counts = corpus.counts
    assert counts is not None
    random = np.random.default_rng(settings.seed)
    mixtures = distributions(random.random((corpus.size, settings.topics[0]), np.float32) + 0.5)
    topics = random.random((counts.shape[1], settings.topics[0]), np.float32) + 0.5
    topics /= topics.sum(axis=0)
    rows = np.repeat(np.arange(corpus.size), np.diff(counts.indptr))
    ratios = counts.copy()
    for _ in range(settings.iterations or 80):
        expected = np.einsum("ij,ij->i", mixtures.take(rows, 0), topics.take(counts.indices, 0))
        ratios.data = counts.data / expected
        mixtures, topics = (
            distributions(mixtures * (ratios @ topics) + (settings.alpha or 0.1)),
            topics * (ratios.T @ mixtures) + (settings.beta or 0.01),
        )
        topics /= topics.sum(axis=0)
    mixtures[np.diff(counts.indptr) == 0] = 0
    return Fit(term_weights=topics.T, mixtures=mixtures)
