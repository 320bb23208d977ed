"""Non-negative matrix factorisation of the tf-idf matrix."""

import numpy as np

from ltma_reports.arrays import distributions, unit_rows
from ltma_reports.config.models import ModelSettings
from ltma_reports.corpus.record import Corpus
from ltma_reports.models.fit.method import Fit

DESCRIPTION = "NMF"


def fit(corpus: Corpus, settings: ModelSettings) -> Fit:
    from sklearn.decomposition import NMF

    model = NMF(settings.topics[0], init="random", random_state=settings.seed, tol=1e-3)
    weights = model.fit_transform(corpus.tfidf) * np.linalg.norm(model.components_, axis=1)
    return Fit(
        term_weights=unit_rows(model.components_), mixtures=distributions(weights), idf=corpus.idf
    )
