"""TopicView's concept similarity: the cosines between two models' topic-term vectors."""

import numpy as np

from ltma_reports.arrays import Floats, divide
from ltma_reports.models.record import TopicModel


def topic_cosines(model_a: TopicModel, model_b: TopicModel) -> Floats | None:
    """(topics of a, topics of b), from -1 to 1; None unless both models have term weights.

    Vectors are aligned by term, and a term that one model lacks has weight 0 there. A topic
    without keywords has cosine 0 with every topic.
    """
    if model_a.term_weights is None or model_b.term_weights is None:
        return None
    weights_a, weights_b = model_a.term_weights, model_b.term_weights
    lengths = np.outer(_lengths(weights_a, model_a), _lengths(weights_b, model_b))
    if model_a.terms != model_b.terms:
        shared = [term for term in model_a.terms if term in model_b.term_index]
        weights_a = weights_a[:, [model_a.term_index[term] for term in shared]]
        weights_b = weights_b[:, [model_b.term_index[term] for term in shared]]
    return np.clip(divide(weights_a @ weights_b.T, lengths), -1, 1)


def _lengths(weights: Floats, model: TopicModel) -> Floats:
    return np.where(model.empty, 0, np.linalg.norm(weights, axis=1))
