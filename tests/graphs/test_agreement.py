import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from sklearn import metrics

from ltma_reports.analysis.agreement import agreement, label_mixes, purity


@given(st.lists(st.tuples(st.integers(0, 4), st.integers(0, 6)), min_size=2, max_size=40))
def test_scores_equal_scikit_learns(pairs):
    a, b = np.array(pairs).T
    scores = agreement(a, b)
    (_, only_b), (only_a, both) = metrics.pair_confusion_matrix(a, b)
    joined = both + only_a + only_b
    assert scores.jaccard == pytest.approx(both / joined if joined else 1)
    assert scores.rand == pytest.approx(metrics.rand_score(a, b))
    assert scores.adjusted_rand == pytest.approx(metrics.adjusted_rand_score(a, b))
    assert scores.nmi == pytest.approx(metrics.normalized_mutual_info_score(a, b), abs=1e-9)


def test_unassigned_documents_are_left_out():
    scores = agreement(np.array([0, 0, 1, -1, 1]), np.array([3, 3, 2, 2, -1]))
    assert (scores.rand, scores.documents) == (1, 3)
    assert agreement(np.array([0, -1, 1]), np.array([-1, 0, 1])) is None


def test_pair_counts_of_a_million_documents_do_not_overflow():
    rows = np.arange(1_000_000, dtype=np.int32)
    scores = agreement(rows % 2, rows % 4)
    assert scores.jaccard == pytest.approx(0.5, abs=1e-5)
    assert scores.adjusted_rand == pytest.approx(0.5, abs=1e-5)


def test_groups_are_set_against_the_labels():
    groups, labels = np.array([0, 0, 0, 1, 2, 2, 3]), np.array([0, 1, 1, 0, 2, 2, -1])
    assert label_mixes(groups, labels, 1) == [[[1, 2]], [[0, 1]], [[2, 2]], []]
    assert purity(groups, labels) == (2, 1)
