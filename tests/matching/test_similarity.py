from math import sqrt

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from ltma_reports.analysis.similarity import absolute_similarities, scaled_similarities

LENGTH = 6
keyword_lists = st.lists(
    st.lists(st.sampled_from("abcdefghij"), unique=True, max_size=8), min_size=1, max_size=5
)


def by_definition(one, other):
    one, other = one[:LENGTH], other[:LENGTH]
    weights = [{word: sqrt(LENGTH) - sqrt(k) for k, word in enumerate(ws)} for ws in (one, other)]
    distance = 0
    for word in {*one, *other}:
        weight = weights[0].get(word, 0) + weights[1].get(word, 0)
        if word in one and word in other:
            weight *= abs(one.index(word) - other.index(word)) / LENGTH / 2
        distance += weight
    total = sum(weights[0].values()) + sum(weights[1].values())
    return 1 - distance / total if total else 0


@given(keyword_lists, keyword_lists)
def test_equals_the_definition(a, b):
    expected = [[by_definition(one, other) for other in b] for one in a]
    assert absolute_similarities(a, b, LENGTH) == pytest.approx(np.array(expected), abs=1e-6)


@given(keyword_lists, keyword_lists)
def test_is_symmetric_and_bounded(a, b):
    values = absolute_similarities(a, b, LENGTH)
    assert np.array_equal(values, absolute_similarities(b, a, LENGTH).T)
    for (i, j), value in np.ndenumerate(values):
        one, other = a[i][:LENGTH], b[j][:LENGTH]
        assert 0 <= value <= 1
        assert (value == 0) == set(one).isdisjoint(other)
        assert (value == 1) == (one == other != [])


def test_early_keywords_count_most():
    # The paper's example: all three lists share exactly a, b and c.
    values = absolute_similarities(["abcde", "bcafg"], ["bcafg", "hibca"], 5)
    assert values[0, 0] > max(values[0, 1], values[1, 1])


def test_scaling_spans_zero_to_one_unless_all_values_are_equal():
    assert scaled_similarities(np.array([[0.25, 0.5, 0.75]])).tolist() == [[0, 0.5, 1]]
    assert scaled_similarities(np.array([[0.3, 0.3]])).tolist() == [[0.3, 0.3]]
