import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from scipy.sparse.csgraph import connected_components
from scipy.spatial import KDTree

from ltma_reports.analysis.agreement import agreement
from ltma_reports.analysis.graph import document_graph, find_nodes, sample_rows
from ltma_reports.analysis.layout import turn_towards
from ltma_reports.analysis.neighbours import connected_groups, link_neighbours
from ltma_reports.arrays import unit_rows
from ltma_reports.config.analysis import GraphSettings
from ltma_reports.models.record import TopicModel


def model_of(mixtures, **parts):
    topics = tuple(map(str, range(mixtures.shape[1])))
    return TopicModel(topics=topics, mixtures=mixtures.astype(np.float32), **parts)


def brute_force(units, threshold, fewest, most):
    cosines = units @ units.T
    np.fill_diagonal(cosines, -np.inf)
    ranks = np.argsort(np.argsort(-cosines, axis=1), axis=1)
    picks = (ranks < fewest) | ((cosines > threshold) & (ranks < most))
    np.fill_diagonal(picks, False)
    return picks | picks.T


def check_against_brute_force(vectors, threshold, fewest, most):
    units = unit_rows(vectors)
    links = link_neighbours(units, threshold, fewest, most)
    drawn = brute_force(units, threshold, fewest, most)
    uncapped = brute_force(units, threshold, fewest, len(units))
    assert links.edges.tolist() == np.argwhere(np.triu(drawn)).tolist()
    assert links.degrees.tolist() == uncapped.sum(axis=1).tolist()
    ends = units[links.edges]
    assert links.similarities == pytest.approx((ends[:, 0] * ends[:, 1]).sum(axis=1), abs=1e-6)
    components = connected_groups(units, links.edges, threshold)
    assert agreement(components, connected_components(uncapped)[1]).rand == 1
    assert (np.diff(np.bincount(components)) <= 0).all()


@given(
    st.integers(0, 1000),
    st.integers(2, 60),
    st.sampled_from([0, 0.5, 0.9, 1]),
    st.integers(1, 6),
    st.integers(1, 12),
)
def test_small_graphs_equal_brute_force(seed, size, threshold, fewest, most):
    vectors = np.random.default_rng(seed).normal(size=(size, 3))
    check_against_brute_force(vectors, threshold, fewest, most)


@pytest.mark.parametrize("signed", [False, True])
def test_pruned_search_equals_brute_force(signed):
    random = np.random.default_rng(1)
    vectors = random.normal(size=(1500, 6)) if signed else random.dirichlet([0.4] * 12, 1500)
    check_against_brute_force(vectors, 0.9, 5, 10)


def test_the_cap_on_links_does_not_split_a_component():
    angles = np.repeat([0, 0.2, 1.5], 20) + np.random.default_rng(0).normal(0, 0.005, 60)
    graph = document_graph(model_of(np.c_[np.cos(angles), np.sin(angles)]), GraphSettings())
    assert (graph.edges[:, 0] // 20 == graph.edges[:, 1] // 20).all()
    assert graph.components.tolist() == [0] * 40 + [1] * 20
    assert graph.degrees.tolist() == [39] * 40 + [19] * 20


def test_layout_keeps_most_neighbours():
    graph = document_graph(
        model_of(np.random.default_rng(0).dirichlet([0.15] * 6, 1500)), GraphSettings()
    )
    nearest = KDTree(graph.positions).query(graph.positions, 21)[1]
    kept = (nearest[graph.edges[:, 0]] == graph.edges[:, 1:]).any(axis=1)
    assert kept.mean() > 0.7


@pytest.mark.parametrize("groups", [5, 26])
def test_separate_components_are_drawn_apart_and_stay_legible(groups):
    labels = np.repeat(np.arange(groups), 10)
    noise = np.random.default_rng(0).random((len(labels), groups)) / 100
    graph = document_graph(model_of(np.eye(groups)[labels] + noise), GraphSettings())
    gaps, nearest = KDTree(graph.positions).query(graph.positions, 6)
    assert (labels[nearest] == labels[:, None]).all()
    assert np.median(gaps[:, 1]) > 0.015


@pytest.mark.parametrize("mixtures", [np.ones((400, 3)), np.ones((5, 1)), np.eye(2), np.eye(5)])
def test_identical_or_few_documents_each_get_a_place(mixtures):
    graph = document_graph(model_of(mixtures), GraphSettings())
    assert np.linalg.norm(graph.positions, axis=1).max() == pytest.approx(1, abs=1e-5)
    assert len(np.unique(graph.positions.round(3), axis=0)) == len(mixtures)


def test_models_without_two_weighted_documents_have_no_graph():
    hard = TopicModel(topics=("a", "b"), assignments=np.array([0, 1, 1]))
    assert document_graph(hard, GraphSettings()) is None
    assert document_graph(model_of(np.array([[1, 0], [0, 0]])), GraphSettings()) is None


def test_unassigned_documents_are_not_nodes():
    mixtures = np.array([[1, 0], [0, 0], [0.5, 0.5], [0, 1]])
    model = model_of(mixtures, assignments=np.array([0, 0, -1, 1]))
    graph = document_graph(model, GraphSettings())
    assert graph.rows.tolist() == [0, 3]
    assert find_nodes(graph, model, np.arange(4)).tolist() == [0, -1, -1, 1]


def test_large_corpora_share_one_sample_and_the_rest_attach_to_it():
    settings = GraphSettings(max_documents=100)
    a, b = (model_of(np.random.default_rng(seed).dirichlet([1] * 3, 400)) for seed in (0, 1))
    graph = document_graph(a, settings)
    assert (len(graph.rows), graph.documents) == (100, 400)
    assert graph.rows.tolist() == document_graph(b, settings).rows.tolist()
    assert set(sample_rows(400, 30)) < set(graph.rows)
    units = unit_rows(a.mixtures)
    nearest = (units @ units[graph.rows].T).argmax(axis=1)
    assert find_nodes(graph, a, np.arange(400)).tolist() == nearest.tolist()


def test_the_same_model_gives_the_same_layout():
    model = model_of(np.random.default_rng(0).dirichlet([1] * 4, 200))
    first, second = (document_graph(model, GraphSettings()).positions for _ in range(2))
    assert first.tobytes() == second.tobytes()


def test_a_mirrored_layout_is_turned_back():
    positions = np.random.default_rng(0).normal(size=(20, 2))
    turned = turn_towards(positions[:, ::-1], np.arange(10), positions[:10])
    assert turned == pytest.approx(positions)
