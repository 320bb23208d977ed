import numpy as np
import pytest

from ltma_reports.analysis.relevance import (
    RELEVANCE_STEPS,
    listed_weights,
    relevant_terms,
    term_probabilities,
)
from tests.topics.builders import weighted_model


def test_the_candidates_are_the_top_terms_of_every_step():
    weights = np.random.default_rng(1).dirichlet([0.3] * 400, size=4)
    model = weighted_model(" ".join(f"w{number}" for number in range(400)), weights)
    overall = term_probabilities(model)
    assert overall == pytest.approx(weights.mean(axis=0), rel=1e-4)
    for row, terms in zip(weights, relevant_terms(model, overall, 5), strict=True):
        expected = {
            model.terms[column]
            for step in RELEVANCE_STEPS
            for column in np.argsort(step * np.log(row) + (1 - step) * np.log(row / overall))[-5:]
        }
        assert set(terms) == expected
        assert list(terms) == sorted(terms, key=lambda term: -row[model.term_index[term]])


def test_large_topics_count_for_more():
    model = weighted_model("x y", [[2, 0], [0, 5]], assignments=np.array([0, 0]))
    assert term_probabilities(model) == pytest.approx([0.75, 0.25])


def test_weights_are_probabilities_unless_signed():
    weights = [[1, 3], [20, 20]]
    lists = [("y", "unknown"), ("x",)]
    plain = listed_weights(weighted_model("x y", weights), lists)
    signed = listed_weights(weighted_model("x y", weights, signed=True), lists)
    assert [row.tolist() for row in plain] == [[0.75, 0], [0.5]]
    assert [row.tolist() for row in signed] == [[3, 0], [20]]
