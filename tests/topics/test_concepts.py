import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from hypothesis.extra.numpy import array_shapes, arrays

from ltma_reports.analysis.concepts import (
    greedy_alignment,
    negative_terms,
    strongest_edges,
    topic_cosines,
    topic_tree,
)
from tests.topics.builders import ranked_model, weighted_model

matrices = arrays(
    float, array_shapes(min_dims=2, max_dims=2, max_side=6), elements=st.integers(-4, 4)
)


def test_cosines_align_terms_and_count_unshared_ones():
    a = weighted_model("x y z", [[3, 4, 0], [0, 0, 1]])
    b = weighted_model("w y x", [[0, 8, 6], [12, 0, -5], [0, 1, 0]], signed=True)
    assert topic_cosines(a, b) == pytest.approx(np.array([[1, -3 / 13, 0.8], [0, 0, 0]]))
    assert topic_cosines(b, a) == pytest.approx(topic_cosines(a, b).T)


def test_dead_topics_resemble_nothing():
    model = weighted_model("x y z", [[1, 1, 1], [5, 1, 1]])
    assert topic_cosines(model, model) == pytest.approx(np.array([[0, 0], [0, 1]]))


def test_ranks_give_no_cosines_or_tree():
    ranks = ranked_model(["x y", "z"])
    assert topic_cosines(ranks, weighted_model("x y", [[1, 2]])) is None
    assert topic_tree(ranks) is None


@given(matrices)
def test_alignment_equals_taking_one_edge_at_a_time(cosines):
    expected = [-1] * len(cosines)
    for (row, column), value in sorted(np.ndenumerate(cosines), key=lambda cell: -abs(cell[1])):
        if value and expected[row] < 0 and column not in expected:
            expected[row] = column
    assert greedy_alignment(cosines).tolist() == expected


def test_every_topic_keeps_its_strongest_edges():
    cosines = np.array([[0.9, 0.1, 0.3, 0], [-0.8, 0.2, 0.1, 0]])
    assert strongest_edges(cosines, 1).astype(int).tolist() == [[1, 0, 1, 0], [1, 1, 0, 0]]


def test_the_tree_joins_like_topics_first():
    tree = topic_tree(weighted_model("x y z", [[1, 0, 0], [0, 0, 1], [4, 3, 0]]))
    assert tree.joins.tolist() == [[0, 2], [1, 3]]
    assert tree.cosines == pytest.approx([0.8, 0], abs=1e-6)
    assert tree.order.tolist() == [1, 0, 2]


def test_negative_terms_come_most_negative_first():
    model = weighted_model("x y z", [[-1, 5, -3], [1, 2, 3]], signed=True)
    assert negative_terms(model, 3) == [("z", "x"), ()]


def test_orthogonal_concepts_join_by_their_positive_terms():
    weights = [[1, 1, 0, 0], [0, 0, 1, 1], [1, -1, 0, 0]]
    tree = topic_tree(weighted_model("a b c d", weights, signed=True))
    assert tree.joins[0].tolist() == [0, 2]
    assert np.allclose(tree.cosines, [0.5**0.5, 0])
