"""Latent semantic analysis: the truncated singular value decomposition of the tf-idf matrix."""

import numpy as np
from scipy.sparse import csr_array

from ltma_reports.arrays import Floats
from ltma_reports.config.models import ModelSettings
from ltma_reports.corpus.record import Corpus, unit_tfidf
from ltma_reports.models.fit.method import Fit, Method
from ltma_reports.models.record import TopicModel
from ltma_reports.models.weights import orientation
from ltma_reports.parallel import ONE_BLAS_THREAD, checkpoint


def fit(corpus: Corpus, settings: ModelSettings) -> Fit:
    concepts = leading_concepts(corpus.tfidf, settings.topics[0], settings.seed)
    return Fit(
        term_weights=concepts, mixtures=corpus.tfidf @ concepts.T, signed=True, idf=corpus.idf
    )


def fold_in(model: TopicModel, counts: csr_array) -> Floats:
    assert model.idf is not None and model.term_weights is not None
    return unit_tfidf(counts, model.idf) @ model.term_weights.T


def leading_concepts(matrix: csr_array, count: int, seed: int) -> Floats:
    """The (count, terms) singular vectors, strongest first.

    A vector past the matrix's rank is arbitrary, so it is given as zeros.
    """
    from scipy.sparse.linalg import LinearOperator, svds

    def multiply(vectors: Floats) -> Floats:
        checkpoint()
        return matrix @ vectors

    with ONE_BLAS_THREAD:
        # ARPACK needs room for about twice as many vectors as it returns.
        if 2 * count >= min(matrix.shape):
            _, strengths, concepts = np.linalg.svd(matrix.toarray(), full_matrices=False)
        else:
            transposed = matrix.T.dot
            operator = LinearOperator(
                matrix.shape, multiply, transposed, multiply, matrix.dtype, transposed
            )
            _, strengths, concepts = svds(operator, count, rng=np.random.default_rng(seed))
    order = np.argsort(-strengths, kind="stable")[:count]
    concepts = oriented(concepts[order])
    concepts[strengths[order] < 1e-4 * strengths.max()] = 0
    return concepts


def oriented(vectors: Floats) -> Floats:
    """Each row or its negative: the one whose cubes sum above zero."""
    return vectors * orientation(vectors)[:, None]


METHOD = Method("LSA", fit, fold_in)
