"""Term weights on one scale for all topics, and term relevance (Sievert and Shirley, 2014)."""

from collections.abc import Sequence

import numpy as np

from ltma_reports.arrays import Floats, Integers, distributions, divide, top_indices
from ltma_reports.models.record import TopicModel

# The values of lambda that the page offers.
RELEVANCE_STEPS = np.linspace(0, 1, 11)


def listed_weights(model: TopicModel, lists: Sequence[Sequence[str]]) -> list[Floats]:
    """The weights of some terms of each topic: probabilities, or a signed model's own values."""
    assert model.term_weights is not None
    weights = []
    for row, words in zip(model.term_weights, lists, strict=True):
        columns = np.array([model.term_index.get(word, -1) for word in words], dtype=np.intp)
        own = np.where(columns >= 0, row[columns], 0)
        weights.append(own if model.signed else divide(own, float(row.sum())))
    return weights


def term_probabilities(model: TopicModel) -> Floats:
    """Each term's probability over all topics, a topic counting by its share of the documents."""
    assert model.term_weights is not None
    shares = model.sizes if model.mixtures is None else model.mixtures.sum(axis=0, dtype=np.float64)
    # One more document a topic keeps every listed term's probability above 0.
    sizes = np.ones(model.topic_count) if shares is None else shares + 1.0
    return (sizes / sizes.sum()).astype(np.float32) @ distributions(model.term_weights)


def relevant_terms(model: TopicModel, overall: Floats, count: int) -> list[tuple[str, ...]]:
    """For each topic, the terms that are among its `count` most relevant at some step of lambda.

    Relevance is lambda * log p(term | topic) + (1 - lambda) * log(p(term | topic) / p(term)),
    where `overall` is p(term). The terms come most probable first, which also settles ties.
    """
    assert model.term_weights is not None
    return [
        () if empty else tuple(model.terms[column] for column in _relevant(row, overall, count))
        for row, empty in zip(model.term_weights, model.empty, strict=True)
    ]


def _relevant(weights: Floats, overall: Floats, count: int) -> Integers:
    listed = np.flatnonzero((weights > 0) & (overall > 0))
    if not len(listed):
        return listed
    weight = np.log(weights[listed])
    lift = weight - np.log(overall[listed])
    # A term that `count` others beat on both measures is never shown, which rules out most.
    rivals = top_indices(weight + lift, count)
    kept = np.flatnonzero((weight >= weight[rivals].min()) | (lift >= lift[rivals].min()))
    kept = kept[np.argsort(-weight[kept], kind="stable")]
    best = [
        top_indices(step * weight[kept] + (1 - step) * lift[kept], count)
        for step in RELEVANCE_STEPS
    ]
    return listed[kept[np.unique(best)]]
