"""BIRCH: documents join a tree of small clusters one by one, whose leaves merge into topics."""

import numpy as np
from scipy.sparse import csr_array

from ltma_reports.arrays import Floats, Integers, distributions, unit_rows
from ltma_reports.config.models import ModelSettings
from ltma_reports.corpus.record import Corpus, unit_tfidf
from ltma_reports.models.fit.lsa import leading_concepts
from ltma_reports.models.fit.method import Fit, Method
from ltma_reports.models.record import UNASSIGNED, TopicModel
from ltma_reports.parallel import checkpoint

# Merging the leaves is quadratic, so their radius grows until there are no more than this.
_MOST_LEAVES = 4_000
_FIRST_RADIUS = 0.3
_RADIUS_STEP = 0.1


def fit(corpus: Corpus, settings: ModelSettings) -> Fit:
    topics = settings.topics[0]
    rows = np.random.default_rng(settings.seed).permutation(corpus.rows_with_words)
    vectors = corpus.tfidf[rows]
    # The tree keeps a dense centre for each leaf, which over all terms would not fit in memory.
    concepts = leading_concepts(vectors, min(max(2 * topics, 10), *vectors.shape), settings.seed)
    groups = _group(unit_rows(vectors @ concepts.T), topics)

    members = csr_array(
        (np.ones(len(rows), np.float32), (groups, np.arange(len(rows)))), shape=(topics, len(rows))
    )
    centres = unit_rows((members @ vectors).toarray())
    assignments = np.full(corpus.size, UNASSIGNED, np.int32)
    assignments[rows] = groups
    return Fit(
        term_weights=centres,
        mixtures=_closeness(corpus.tfidf, centres),
        assignments=assignments,
        idf=corpus.idf,
    )


def fold_in(model: TopicModel, counts: csr_array) -> Floats:
    assert model.idf is not None and model.term_weights is not None
    return _closeness(unit_tfidf(counts, model.idf), model.term_weights)


def _group(points: Floats, topics: int) -> Integers:
    from scipy.cluster.hierarchy import fcluster, ward
    from sklearn.cluster import Birch

    radius = _FIRST_RADIUS
    while True:
        checkpoint()
        tree = Birch(threshold=radius, n_clusters=None, compute_labels=False).fit(points)
        if len(tree.subcluster_centers_) <= max(_MOST_LEAVES, 2 * topics):
            break
        radius += _RADIUS_STEP
    leaves = tree.predict(points)
    if len(tree.subcluster_centers_) <= topics:
        return leaves
    return fcluster(ward(tree.subcluster_centers_), topics, "maxclust")[leaves] - 1


def _closeness(vectors: csr_array, centres: Floats) -> Floats:
    """Squared cosines, as shares."""
    return distributions((vectors @ centres.T) ** 2)


METHOD = Method("BIRCH", fit, fold_in)
