"""Topics and clusters that are no distinct subject: twins, catch-alls and LSA's first concept."""

import numpy as np

from ltma_reports.analysis.clustering import Clustering
from ltma_reports.analysis.concepts import topic_cosines
from ltma_reports.analysis.keywords import (
    KeywordJudgement,
    estimate,
    keyword_lifts,
    non_descriptive_share,
)
from ltma_reports.analysis.similarity import absolute_similarities
from ltma_reports.arrays import Integers
from ltma_reports.corpus.record import Corpus
from ltma_reports.models.record import TopicModel

TWIN_KEYWORDS = 15
# Twins reach this absolute keyword similarity and, where there are weights, this cosine.
TWIN_SIMILARITY, TWIN_COSINE = 0.6, 0.8
# An oversized group holds this share of the documents, and this many times an equal share.
OVERSIZED, TIMES_EQUAL = 1 / 3, 2.5
# A catch-all is oversized, and this share of its keywords is non-descriptive.
GENERIC = 0.5
# A generic concept has a positive weight in this share of the documents.
EVERYWHERE = 0.95


def find_twins(model: TopicModel) -> list[tuple[int, ...]]:
    """Groups of topics that are nearly the same, the largest group first."""
    lists = model.keywords(TWIN_KEYWORDS)
    length = max(map(len, lists))
    alike = np.triu(absolute_similarities(lists, lists, length) >= TWIN_SIMILARITY, 1)
    if alike.any() and (cosines := topic_cosines(model, model)) is not None:
        alike &= cosines >= TWIN_COSINE
    if not alike.any():
        return []
    from scipy.sparse.csgraph import connected_components

    groups = connected_components(alike, directed=False)[1]
    shared = np.flatnonzero(np.bincount(groups) > 1)
    twins = [tuple(np.flatnonzero(groups == group).tolist()) for group in shared]
    return sorted(twins, key=len, reverse=True)


def catch_all_topic(model: TopicModel, judgement: KeywordJudgement) -> int | None:
    """A large topic may be a large subject, so its keywords must be generic as well."""
    if model.signed or model.sizes is None or not judgement.measured:
        return None
    topic = int(model.sizes.argmax())
    generic = non_descriptive_share([judgement.descriptive[topic]]) or 0
    return topic if _oversized(model.sizes, topic) and generic >= GENERIC else None


def has_catch_all_cluster(clustering: Clustering, corpus: Corpus) -> bool:
    """The same test for the first cluster, which is the largest."""
    if not _oversized(clustering.sizes, 0):
        return False
    others = len(clustering.sizes) - 1
    groups = TopicModel(topics=("",) * (others + 1), assignments=clustering.assignments)
    lifts = keyword_lifts(groups, [clustering.keywords[0], *[()] * others], corpus)[0]
    return (non_descriptive_share([tuple(estimate([lift]) for lift in lifts)]) or 0) >= GENERIC


def generic_concept(model: TopicModel) -> int | None:
    """A signed model's largest concept, if it is the direction that all documents share."""
    if not model.signed or model.mixtures is None or model.sizes is None:
        return None
    topic = int(model.sizes.argmax())
    everywhere = np.count_nonzero(model.mixtures[:, topic] > 0) >= EVERYWHERE * model.sizes.sum()
    return topic if everywhere and _oversized(model.sizes, topic) else None


def _oversized(sizes: Integers, group: int) -> bool:
    return bool(sizes[group] > max(OVERSIZED, TIMES_EQUAL / len(sizes)) * sizes.sum())
