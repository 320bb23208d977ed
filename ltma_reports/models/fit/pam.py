"""Pachinko allocation. Its sub-topics, which are the ones with words, are the model's topics."""

import math

from ltma_reports.config.models import ModelSettings
from ltma_reports.corpus.record import Corpus
from ltma_reports.models.fit import lda_em, sampling
from ltma_reports.models.fit.method import Fit, Method

_TOPICS_A_GROUP = 4


def fit(corpus: Corpus, settings: ModelSettings) -> Fit:
    import tomotopy

    alpha, beta = settings.alpha or 0.1, settings.beta or 0.01
    sweeps, topics = settings.iterations or sampling.SWEEPS, range(settings.topics[0])
    groups = settings.super_topics or math.ceil(len(topics) / _TOPICS_A_GROUP)
    sampler = tomotopy.PAModel(
        k1=groups, k2=len(topics), alpha=alpha, subalpha=alpha, eta=beta, seed=settings.seed
    )
    if not settings.optimize_alpha:
        sampler.optim_interval = 0
    sampling.sample(sampler, corpus, sweeps)
    rows = [document.get_sub_topic_dist() for document in sampler.docs]
    return Fit(
        term_weights=sampling.term_weights(sampler, topics, corpus),
        mixtures=sampling.mixtures(rows, topics, corpus),
        settings={"alpha": alpha, "beta": beta, "super_topics": groups, "iterations": sweeps},
    )


METHOD = Method("PAM", fit, lda_em.fold_in, holds_interpreter=True)
