"""TopicView's conceptual content: cosines of topic-term vectors, and what is built on them."""

from dataclasses import dataclass, replace

import numpy as np

from ltma_reports.arrays import Floats, Integers, Mask, divide, top_indices
from ltma_reports.models.record import TopicModel


@dataclass(frozen=True, eq=False)
class TopicTree:
    """Nodes 0 to K - 1 are the topics; node K + i is the i-th join."""

    # (K - 1, 2), the nodes that each join unites, most alike first.
    joins: Integers
    # (K - 1,), the mean cosine between the topics of the two nodes.
    cosines: Floats
    # The topics in an order in which no branches cross.
    order: Integers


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


def strongest_edges(cosines: Floats, degree: int) -> Mask:
    """The `degree` strongest edges of every topic on either side, whatever their sign."""
    strength = np.abs(cosines)
    kept = np.zeros(cosines.shape, dtype=bool)
    for side, chosen in ((strength, kept), (strength.T, kept.T)):
        for topic, row in enumerate(side):
            chosen[topic, top_indices(row, degree)] = True
    return kept & (strength > 0)


def greedy_alignment(cosines: Floats) -> Integers:
    """Each row's partner among the columns, or -1: the strongest free pair is taken first.

    >>> greedy_alignment(np.array([[0.8, 0.7], [-0.9, 0.1], [0.2, 0.3]])).tolist()
    [1, 0, -1]
    """
    strength = np.abs(cosines)
    partners = np.full(len(cosines), -1)
    rows, columns = (np.arange(size) for size in cosines.shape)
    # A pair that is the strongest of both its row and its column is taken before either of them
    # is used up, so all such pairs can be taken at once.
    while len(rows) and len(columns):
        free = strength[np.ix_(rows, columns)]
        best = free.argmax(axis=1)
        taken = (free.argmax(axis=0)[best] == np.arange(len(rows))) & (free.max(axis=1) > 0)
        if not taken.any():
            break
        partners[rows[taken]] = columns[best[taken]]
        rows, columns = rows[~taken], np.delete(columns, best[taken])
    return partners


def topic_tree(model: TopicModel) -> TopicTree | None:
    """Average-linkage clustering of a model's topics; None without weights or a second topic.

    LSA's concepts are orthogonal, so a signed model is clustered by its positive weights alone.
    """
    from scipy.cluster.hierarchy import leaves_list, linkage

    if model.signed and model.term_weights is not None:
        model = replace(model, term_weights=np.maximum(model.term_weights, 0))
    cosines = topic_cosines(model, model)
    if cosines is None or model.topic_count < 2:
        return None
    steps = linkage(1 - cosines[np.triu_indices(model.topic_count, 1)], method="average")
    return TopicTree(steps[:, :2].astype(np.int32), 1 - steps[:, 2], leaves_list(steps))


def negative_terms(model: TopicModel, count: int) -> list[tuple[str, ...]]:
    """Each topic's `count` most negative terms, the most negative first."""
    assert model.term_weights is not None
    return [
        tuple(model.terms[column] for column in top_indices(-weights, count) if weights[column] < 0)
        for weights in model.term_weights
    ]


def _lengths(weights: Floats, model: TopicModel) -> Floats:
    return np.where(model.empty, 0, np.linalg.norm(weights, axis=1))
