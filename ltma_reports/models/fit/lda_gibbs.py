"""LDA by collapsed Gibbs sampling, as in both papers."""

import numpy as np

from ltma_reports.config.models import ModelSettings
from ltma_reports.corpus.record import Corpus
from ltma_reports.models.fit import lda_em, sampling
from ltma_reports.models.fit.method import Fit, Method


def fit(corpus: Corpus, settings: ModelSettings) -> Fit:
    import tomotopy

    alpha, beta = settings.alpha or 0.1, settings.beta or 0.01
    sweeps, topics = settings.iterations or sampling.SWEEPS, range(settings.topics[0])
    sampler = tomotopy.LDAModel(k=len(topics), alpha=alpha, eta=beta, seed=settings.seed)
    if not settings.optimize_alpha:
        sampler.optim_interval = 0
    sampling.sample(sampler, corpus, sweeps)
    rows = [document.get_topic_dist() for document in sampler.docs]
    return Fit(
        term_weights=sampling.term_weights(sampler, topics, corpus),
        mixtures=sampling.mixtures(rows, topics, corpus),
        settings={
            "alpha": round(float(np.mean(sampler.alpha)), 6),
            "beta": beta,
            "iterations": sweeps,
        },
    )


METHOD = Method("LDA (collapsed Gibbs)", fit, lda_em.fold_in, holds_interpreter=True)
