"""Documents' shares in topics, on one scale for every kind of model."""

import numpy as np

from ltma_reports.arrays import Floats, Integers, distributions
from ltma_reports.models.record import TopicModel


def memberships(
    model: TopicModel, rows: slice | Integers = slice(None), *, whole: bool = False
) -> Floats:
    """(D, K): each document's share in each topic; a zero row where it is unassigned.

    With `whole`, or without mixtures, a document lies wholly in its top topic.
    """
    assert model.top_topics is not None
    top = model.top_topics[rows, None]
    if model.mixtures is None or whole:
        return (top == np.arange(model.topic_count)).astype(np.float32)
    shares = model.mixtures[rows]
    return (distributions(shares.clip(min=0)) if model.signed else shares) * (top >= 0)
