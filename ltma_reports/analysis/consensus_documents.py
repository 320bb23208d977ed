"""Each document's consensus topic, and how sure it is."""

from collections.abc import Sequence

import numpy as np

from ltma_reports.analysis.reliable import Members
from ltma_reports.arrays import Floats, distributions
from ltma_reports.corpus.record import Corpus
from ltma_reports.models.record import TopicModel
from ltma_reports.models.runs import Run


def memberships(model: TopicModel) -> Floats:
    """(D, K): each document's share in each topic; a zero row where it is unassigned."""
    assert model.top_topics is not None
    if model.mixtures is None:
        return (model.top_topics[:, None] == np.arange(model.topic_count)).astype(np.float32)
    shares = distributions(np.maximum(model.mixtures, 0)) if model.signed else model.mixtures
    return shares * (model.top_topics >= 0)[:, None]


def weigh_documents(
    voters: Sequence[Run], groups: Sequence[Members], corpus: Corpus
) -> tuple[Floats, Floats]:
    """The (D, groups) mixtures and the (D,) confidence."""
    total = np.ones((corpus.size, len(groups)), np.float32)
    for run in voters:
        shares = memberships(run.model)
        for column, members in enumerate(groups):
            if run.name in members:
                total[:, column] *= shares[:, members[run.name]] ** (1 / len(members))
    return distributions(total), total.max(axis=1, initial=0)
