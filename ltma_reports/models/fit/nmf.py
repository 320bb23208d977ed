"""Non-negative matrix factorisation of the tf-idf matrix, by least squares.

Each factor is improved a row at a time (HALS, Cichocki and Phan 2009), with the extrapolation of
Ang and Gillis (2019), which cuts the number of passes over the documents several times.
"""

import numpy as np
from scipy.sparse import csr_array

from ltma_reports.arrays import Floats, distributions, unit_rows
from ltma_reports.config.models import ModelSettings
from ltma_reports.corpus.record import Corpus, unit_tfidf
from ltma_reports.models.fit.lsa import oriented
from ltma_reports.models.fit.method import Fit, Method
from ltma_reports.models.record import TopicModel
from ltma_reports.parallel import checkpoint

_MAX_PASSES = 200
# The gain in a pass, as a share of what the factors explain, below which the fit stops.
_TOLERANCE = 5e-6
_MOMENTUM = 0.5
_SPARE_VECTORS = 8
_POWER_STEPS = 4
_FOLD_IN_SWEEPS = 30
_BLOCK_ROWS = 32


def fit(corpus: Corpus, settings: ModelSettings) -> Fit:
    most = settings.iterations or _MAX_PASSES
    matrix = corpus.tfidf
    topics, passes = _factorise(matrix, settings.topics[0], settings.seed, most)
    topics = unit_rows(topics)
    return Fit(
        term_weights=topics,
        mixtures=_mixtures(matrix, topics),
        idf=corpus.idf,
        settings={"iterations": most, "passes": passes},
    )


def fold_in(model: TopicModel, counts: csr_array) -> Floats:
    assert model.idf is not None and model.term_weights is not None
    return _mixtures(unit_tfidf(counts, model.idf), model.term_weights)


def _factorise(matrix: csr_array, count: int, seed: int, most: int) -> tuple[Floats, int]:
    """The (count, terms) topics, and how many passes they took."""
    topics = _start(matrix, count, seed)
    weights = np.zeros((count, matrix.shape[0]), np.float32)
    topics_ahead, weights_ahead = topics, weights
    momentum, explained, passes = _MOMENTUM, 0.0, 0
    while passes < most:
        checkpoint()
        passes += 1
        new_weights = _solve(
            _times(matrix, topics_ahead), topics_ahead @ topics_ahead.T, weights_ahead
        )
        weights_ahead = _ahead(weights, new_weights, momentum * (passes > 1))
        products, gram = _times(matrix.T, weights_ahead), weights_ahead @ weights_ahead.T
        new_topics = _solve(products, gram, topics_ahead)
        before, explained = explained, _explained(products, gram, new_topics)
        if explained < before:
            momentum /= 1.5
            topics_ahead, weights_ahead = new_topics, new_weights
        else:
            momentum = min(0.9, momentum * 1.05)
            topics_ahead = _ahead(topics, new_topics, momentum * (passes > 1))
        topics, weights = new_topics, new_weights
        if abs(explained - before) <= _TOLERANCE * explained:
            break
    return topics, passes


def _start(matrix: csr_array, count: int, seed: int) -> Floats:
    """The positive parts of rough singular vectors.

    Exact ones would make every seed give the same model, and pure noise ends in worse ones.
    """
    shape = (matrix.shape[1], min(count + _SPARE_VECTORS, matrix.shape[1]))
    basis = np.random.default_rng(seed).standard_normal(shape, np.float32)
    for _ in range(_POWER_STEPS):
        checkpoint()
        basis = np.linalg.qr(matrix.T @ (matrix @ basis)).Q
    projected = matrix @ basis
    rotation = np.linalg.eigh(projected.T @ projected).eigenvectors[:, ::-1][:, :count]
    return unit_rows(np.maximum(oriented(rotation.T @ basis.T), 0))


def _times(matrix: csr_array, factor: Floats) -> Floats:
    """`factor` times the transposed matrix, with each row contiguous."""
    return np.ascontiguousarray((matrix @ factor.T).T)


def _solve(products: Floats, gram: Floats, start: Floats, sweeps: int = 1) -> Floats:
    """Move towards the non-negative X with `gram @ X` nearest `products`, a row at a time."""
    factor = start.copy()
    blocks = [slice(first, first + _BLOCK_ROWS) for first in range(0, len(gram), _BLOCK_ROWS)]
    for block in blocks * sweeps:
        own, inner, targets = factor[block], gram[block, block], products[block]
        if len(blocks) > 1:
            # One product for the rest of the rows, which would otherwise be read once a row.
            targets = targets - gram[block] @ factor + inner @ own
        for row in np.flatnonzero(inner.diagonal() > 0):
            step = targets[row] - inner[row] @ own
            step /= inner[row, row]
            step += own[row]
            np.maximum(step, 0, out=own[row])
    return factor


def _ahead(old: Floats, new: Floats, momentum: float) -> Floats:
    ahead = new - old
    ahead *= momentum
    ahead += new
    return np.maximum(ahead, 0, out=ahead)


def _explained(products: Floats, gram: Floats, topics: Floats) -> float:
    """The matrix's squared norm less the squared error."""
    matched = np.einsum("ij,ij->i", products, topics).sum(dtype=np.float64)
    return float(2 * matched - (gram * (topics @ topics.T)).sum(dtype=np.float64))


def _mixtures(matrix: csr_array, topics: Floats) -> Floats:
    """Topics have length 1, so these weights are those that a top topic is chosen by."""
    products = _times(matrix, topics)
    weights = _solve(products, topics @ topics.T, np.zeros_like(products), _FOLD_IN_SWEEPS)
    return distributions(np.ascontiguousarray(weights.T))


METHOD = Method("NMF", fit, fold_in)
