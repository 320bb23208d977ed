"""The hierarchical Dirichlet process, which finds its own number of topics."""

import numpy as np

from ltma_reports.config.models import ModelSettings
from ltma_reports.corpus.record import Corpus
from ltma_reports.models.fit import lda_em, sampling
from ltma_reports.models.fit.method import Fit, Method
from ltma_reports.models.fit.plan import default_topic_count


def fit(corpus: Corpus, settings: ModelSettings) -> Fit:
    import tomotopy

    alpha, beta, gamma = settings.alpha or 0.1, settings.beta or 0.1, settings.gamma or 0.1
    sweeps = settings.iterations or sampling.SWEEPS
    sampler = tomotopy.HDPModel(
        initial_k=max(2, default_topic_count(corpus)),
        alpha=alpha,
        eta=beta,
        gamma=gamma,
        seed=settings.seed,
    )
    sampling.sample(sampler, corpus, sweeps)
    # The sampler keeps the places of topics that have died out.
    by_size = np.argsort(-np.asarray(sampler.get_count_by_topics(), np.int64), kind="stable")
    topics = [topic for topic in by_size.tolist() if sampler.is_live_topic(topic)]
    rows = [document.get_topic_dist() for document in sampler.docs]
    return Fit(
        term_weights=sampling.term_weights(sampler, topics, corpus),
        mixtures=sampling.mixtures(rows, topics, corpus),
        settings={"alpha": alpha, "beta": beta, "gamma": gamma, "iterations": sweeps},
    )


METHOD = Method("HDP", fit, lda_em.fold_in, holds_interpreter=True)
