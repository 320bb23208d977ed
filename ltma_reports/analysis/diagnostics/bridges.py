"""Short documents that one topic gathers whatever their subject (TopicView 6.2.3)."""

from collections.abc import Collection, Iterator, Sequence
from dataclasses import dataclass

import numpy as np

from ltma_reports.arrays import Integers, Mask, distributions
from ltma_reports.corpus.record import Corpus
from ltma_reports.models.record import TopicModel
from ltma_reports.models.runs import Run

# A short document has under this share of the median length.
SHORT = 0.5
FEWEST_BRIDGES = 10
# A topic gathers short documents when they are this share of it, and twice as common as elsewhere.
GATHERED, ENRICHED = 0.4, 2.0
# Under boilerplate, documents are unrelated when no one subject accounts for this share of them.
ONE_SUBJECT = 1 / 3
# Scattered documents share a topic at most this many times as often as random ones do.
SCATTERED = 2.0


@dataclass(frozen=True, eq=False)
class Bridge:
    run: Run
    topic: int
    # Corpus rows.
    documents: Integers


def find_bridges(
    runs: Sequence[Run], corpus: Corpus, boilerplate: Collection[tuple[str, int]]
) -> list[Bridge]:
    """`boilerplate` lists the topics, as (run name, position), that have no subject of their own.

    Any other topic of short documents may be a real subject, such as dividend notices. It only
    counts where every other model scatters those documents.
    """
    if corpus.lengths is None or not corpus.lengths.any():
        return []
    short = corpus.lengths < SHORT * np.median(corpus.lengths[corpus.lengths > 0])
    grouping = [run for run in runs if not run.model.signed and run.model.top_topics is not None]
    return [
        Bridge(run, topic, rows)
        for run in grouping
        for topic, rows, gathers in _short_documents(run.model, short)
        if (
            _mixed_otherwise(run.model, topic, rows)
            if (run.name, topic) in boilerplate
            else gathers and _scattered([other.model for other in grouping if other != run], rows)
        )
    ]


def _short_documents(model: TopicModel, short: Mask) -> Iterator[tuple[int, Integers, bool]]:
    """Each topic with enough short documents, their rows, and whether it gathers them."""
    assert model.top_topics is not None and model.sizes is not None
    rows = np.flatnonzero(short & (model.top_topics >= 0))
    topics = model.top_topics[rows]
    counts = np.bincount(topics, minlength=model.topic_count)
    for topic in np.flatnonzero(counts >= FEWEST_BRIDGES).tolist():
        elsewhere = (len(rows) - counts[topic]) / max(model.sizes.sum() - model.sizes[topic], 1)
        share = counts[topic] / model.sizes[topic]
        yield topic, rows[topics == topic], share >= max(GATHERED, ENRICHED * elsewhere)


def _mixed_otherwise(model: TopicModel, topic: int, rows: Integers) -> bool:
    """Whether the documents' remaining weight lies in several topics."""
    if model.mixtures is None:
        return False
    weights = distributions(np.delete(model.mixtures[rows], topic, axis=1)).sum(axis=0)
    # With few topics, even an equal spread gives each a large share.
    limit = max(ONE_SUBJECT, min(0.75, 2 / max(len(weights), 1)))
    return bool(weights.max(initial=0) < limit * weights.sum())


def _scattered(models: Sequence[TopicModel], rows: Integers) -> bool:
    verdicts = [
        _together(np.bincount(topics[topics >= 0])) < min(SCATTERED * _together(model.sizes), 0.5)
        for model in models
        if model.top_topics is not None and model.sizes is not None
        for topics in [model.top_topics[rows]]
        if np.count_nonzero(topics >= 0) >= FEWEST_BRIDGES
    ]
    return bool(verdicts) and all(verdicts)


def _together(sizes: Integers) -> float:
    """The chance that two of these documents are in one topic."""
    total = float(sizes.sum())
    return float(sizes @ (sizes - 1.0)) / (total * (total - 1))
