from typing import get_args

import numpy as np
import pytest
from scipy.sparse import csr_array
from scipy.spatial.distance import cdist
from scipy.special import rel_entr

from ltma_reports.analysis.agreement import agreement
from ltma_reports.analysis.clustering import cluster_documents, medoid_similarities
from ltma_reports.analysis.proximity import SMOOTHING, JensenShannon
from ltma_reports.config.analysis import ClusteringSettings, Proximity
from ltma_reports.corpus.record import Categories, Corpus
from ltma_reports.errors import InputError
from ltma_reports.models.record import TopicModel
from ltma_reports.models.runs import Run

PROXIMITIES = get_args(Proximity)


def run_of(mixtures, signed=False):
    topics = tuple(map(str, range(mixtures.shape[1])))
    model = TopicModel(topics=topics, mixtures=mixtures.astype(np.float32), signed=signed)
    return Run("model-s1", "model", model, model)


def cluster(mixtures, corpus=None, signed=False, **settings):
    corpus = corpus or Corpus("test", len(mixtures))
    return cluster_documents(run_of(mixtures, signed), corpus, ClusteringSettings(**settings))


def all_distances(vectors, proximity):
    smooth = (vectors + SMOOTHING) / (vectors + SMOOTHING).sum(axis=1, keepdims=True)
    if proximity == "kl":
        return rel_entr(smooth[:, None], smooth).sum(axis=2)
    if proximity == "jensen-shannon":
        return np.nan_to_num(cdist(smooth, smooth, "jensenshannon")) ** 2
    if proximity == "hellinger":
        return cdist(np.sqrt(vectors), np.sqrt(vectors))
    if proximity == "minkowski":
        return cdist(vectors, vectors, "minkowski", p=3)
    names = {"pearson": "correlation", "manhattan": "cityblock"}
    return cdist(vectors, vectors, names.get(proximity, proximity))


def brute_force(vectors, proximity, count):
    distances = all_distances(vectors, proximity)
    medoids = [np.linalg.norm(vectors, axis=1).argmax()]
    while len(medoids) < count:
        medoids.append(distances[:, medoids].min(axis=1).argmax())
    while True:
        nearest = distances[:, medoids].argmin(axis=1)
        updated = []
        for number, medoid in enumerate(medoids):
            totals = np.where(nearest == number, distances[nearest == number].sum(axis=0), np.inf)
            updated.append(medoid if np.isclose(totals[medoid], totals.min()) else totals.argmin())
        if updated == medoids:
            return np.array(medoids)[nearest]
        medoids = updated


@pytest.mark.parametrize("proximity", PROXIMITIES)
def test_medoids_equal_brute_force(proximity):
    for seed in range(12):
        random = np.random.default_rng(seed)
        size, count = int(random.integers(8, 120)), int(random.integers(1, 7))
        signed = seed % 2 == 1 and proximity not in ("kl", "jensen-shannon", "hellinger")
        vectors = random.normal(size=(size, 5)) if signed else random.dirichlet([0.5] * 5, size)
        (found,) = cluster(vectors, signed=signed, clusters=count, proximity=proximity)
        expected = brute_force(vectors, proximity, count)
        assert found.medoids[found.assignments].tolist() == expected.tolist()


@pytest.mark.parametrize("proximity", PROXIMITIES)
def test_large_clusters_find_the_brute_force_medoids_from_a_shortlist(proximity):
    vectors = np.random.default_rng(0).dirichlet([0.3] * 4, 900)
    (found,) = cluster(vectors, clusters=3, proximity=proximity)
    assert found.medoids[found.assignments].tolist() == brute_force(vectors, proximity, 3).tolist()


@pytest.mark.parametrize("proximity", PROXIMITIES)
def test_each_document_is_most_similar_to_its_own_medoid(proximity):
    vectors = np.random.default_rng(0).dirichlet([0.3] * 4, 60)
    (found,) = cluster(vectors, clusters=4, proximity=proximity)
    to_medoids, between = medoid_similarities(
        found, run_of(vectors).model, np.arange(60), ClusteringSettings()
    )
    assert to_medoids.argmax(axis=1).tolist() == found.assignments.tolist()
    assert np.diag(between) == pytest.approx(1, abs=1e-4)


@pytest.mark.parametrize("proximity", PROXIMITIES)
def test_too_few_different_documents_give_fewer_clusters(proximity):
    vectors = np.array([[1, 0, 0]] * 4 + [[0, 1, 0]] * 3 + [[1 / 3] * 3] * 2 + [[0, 0, 0]])
    (found,) = cluster(vectors, clusters=20, proximity=proximity)
    assert found.assignments.tolist() == [0] * 4 + [1] * 3 + [2] * 2 + [-1]
    assert (found.requested, found.sizes.tolist()) == (20, [4, 3, 2])


def test_medoids_from_a_sample_still_cover_every_document():
    labels = np.arange(9000) % 3
    vectors = np.eye(3)[labels] + np.random.default_rng(0).random((9000, 3)) / 5
    (found,) = cluster(vectors / vectors.sum(axis=1, keepdims=True), max_documents=100)
    assert (found.considered, found.sizes.sum()) == (100, 9000)
    assert agreement(found.assignments, labels).rand == 1


def test_several_counts_equal_each_count_alone():
    vectors = np.random.default_rng(0).dirichlet([0.3] * 4, 80)
    for found, count in zip(cluster(vectors, clusters=[5, 2, 5]), [5, 2], strict=True):
        assert found.medoids.tolist() == cluster(vectors, clusters=count)[0].medoids.tolist()


def test_defaults_follow_the_labels_and_the_model():
    vectors = np.random.default_rng(0).dirichlet([0.3] * 4, 30)
    labelled = Corpus("test", 30, labels=Categories(np.arange(30) % 3, ("a", "b", "c")))
    (by_labels,), (by_topics,) = cluster(vectors, labelled), cluster(vectors, signed=True)
    assert (by_labels.requested, by_labels.proximity) == (3, "jensen-shannon")
    assert (by_topics.requested, by_topics.proximity) == (4, "cosine")
    assert cluster(vectors, proximity={"model": "kl"})[0].proximity == "kl"
    assert cluster(vectors, proximity={"other": "kl"})[0].proximity == "jensen-shannon"


@pytest.mark.parametrize(
    ("proximity", "reason"),
    [("kl", "negative"), ("hellinger", "negative"), ("pearson", "under three topics")],
)
def test_an_unsuitable_proximity_is_refused_with_the_reason(proximity, reason):
    with pytest.raises(InputError, match=f"'{proximity}'.*'model-s1'.*{reason}.*model: cosine"):
        cluster(np.eye(2), signed=True, proximity=proximity)


def test_hard_assignments_are_not_clustered():
    model = TopicModel(topics=("a", "b"), assignments=np.array([0, 1, 1]))
    run = Run("hard", "hard", model, model)
    assert cluster_documents(run, Corpus("test", 3), ClusteringSettings()) == ()


def test_keywords_put_a_clusters_own_terms_first():
    counts = csr_array(np.array([[9, 1, 0]] * 3 + [[9, 0, 1]] * 2, np.float32))
    corpus = Corpus("test", 5, terms=("the", "cat", "dog"), counts=counts)
    (found,) = cluster(np.eye(2)[[0, 0, 0, 1, 1]], corpus)
    assert found.keywords == (("cat", "the"), ("dog", "the"))


def test_a_shortlist_finds_the_nearest_medoids():
    measure = JensenShannon()
    points = measure.prepare(np.random.default_rng(0).dirichlet([0.1] * 30, 300).astype(np.float32))
    near, exact = (
        measure.near_distances(points, points[:80], 3),
        measure.distances(points, points[:80]),
    )
    assert np.sort(near)[:, :3] == pytest.approx(np.sort(exact)[:, :3], abs=1e-5)
