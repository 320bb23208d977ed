"""K-medoids clusterings of one model's documents, and what each cluster is about."""

from dataclasses import dataclass

import numpy as np
from scipy.sparse import csr_array

from ltma_reports.analysis.graph import has_weights, sample_rows
from ltma_reports.analysis.medoids import assign, kkz_start, settle_medoids
from ltma_reports.analysis.neighbours import largest_first
from ltma_reports.analysis.proximity import measure_for, why_unsuitable
from ltma_reports.arrays import Floats, Integers, top_indices
from ltma_reports.config.analysis import ClusteringSettings, Proximity
from ltma_reports.corpus.record import Corpus
from ltma_reports.errors import InputError
from ltma_reports.limits import MAX_TOPICS
from ltma_reports.models.record import UNASSIGNED, TopicModel
from ltma_reports.models.runs import Run

KEYWORDS = 8
# A column with more values than this holds names or ids rather than groups.
MOST_LABELS = 500


@dataclass(frozen=True, eq=False)
class Clustering:
    """C clusters, largest first. Readers see them numbered from 1."""

    # The count asked for. C is smaller where there are not that many different documents.
    requested: int
    proximity: Proximity
    # (documents,), each corpus document's cluster or UNASSIGNED.
    assignments: Integers
    # (C,), the corpus row of each cluster's most central document.
    medoids: Integers
    # (C,)
    sizes: Integers
    # The terms that set each cluster apart.
    keywords: tuple[tuple[str, ...], ...]
    # How many documents the medoids were chosen from; under sizes.sum() for a sample.
    considered: int


def cluster_documents(
    run: Run, corpus: Corpus, settings: ClusteringSettings
) -> tuple[Clustering, ...]:
    """One clustering for each cluster count; none if under two documents have topic weights."""
    model = run.model
    if model.mixtures is None:
        return ()
    proximity = _proximity(run, settings)
    rows = np.flatnonzero(has_weights(model))
    if len(rows) < 2:
        return ()
    measure = measure_for(proximity, settings.minkowski_power)
    counts = tuple(dict.fromkeys(settings.clusters)) or (_default_count(model, corpus),)
    sample = rows[sample_rows(len(rows), settings.max_documents)]
    vectors = model.mixtures[sample]
    start = kkz_start(vectors, measure, max(counts))

    def cluster(count: int) -> Clustering:
        assert model.mixtures is not None
        medoids = sample[settle_medoids(vectors, measure, start[:count])]
        nearest = assign(model.mixtures, rows, measure, medoids)
        nearest[np.searchsorted(rows, medoids)] = np.arange(len(medoids))
        assignments = np.full(len(model.mixtures), UNASSIGNED, np.int32)
        assignments[rows], order = largest_first(nearest)
        return Clustering(
            requested=count,
            proximity=proximity,
            assignments=assignments,
            medoids=medoids[order],
            sizes=np.bincount(nearest)[order],
            keywords=_keywords(assignments, medoids[order], model, corpus),
            considered=len(sample),
        )

    return tuple(map(cluster, counts))


def medoid_similarities(
    clustering: Clustering,
    model: TopicModel,
    rows: Integers,
    settings: ClusteringSettings,
    nearest: int = MAX_TOPICS,
) -> tuple[Floats, Floats]:
    """How close `rows` are to their `nearest` medoids, and the medoids to all; 1 is identical."""
    assert model.mixtures is not None
    measure = measure_for(clustering.proximity, settings.minkowski_power)
    medoids = measure.prepare(model.mixtures[clustering.medoids])
    between = measure.distances(medoids, medoids)
    distances = measure.near_distances(measure.prepare(model.mixtures[rows]), medoids, nearest)
    # A scale from the medoids alone does not change with the rows that are asked for.
    largest = float(between.max() if len(medoids) > 1 else distances.max(initial=0))

    def scaled(values: Floats) -> Floats:
        return np.clip(measure.similarities(values, largest), -1, 1)

    return scaled(distances), scaled(between)


def _proximity(run: Run, settings: ClusteringSettings) -> Proximity:
    default: Proximity = "cosine" if run.model.signed else "jensen-shannon"
    chosen = settings.proximity
    if isinstance(chosen, dict):
        chosen = chosen.get(run.name, chosen.get(run.entry))
    if chosen and (reason := why_unsuitable(chosen, run.model)):
        raise InputError(
            f"clustering.proximity: '{chosen}' does not suit the model '{run.name}': {reason}. "
            f"Choose one for each model, as in proximity: {{{run.entry}: {default}}}"
        )
    return chosen or default


def _default_count(model: TopicModel, corpus: Corpus) -> int:
    labels = len(corpus.labels.names) if corpus.labels else 0
    return labels if 2 <= labels <= MOST_LABELS else model.topic_count


def _keywords(
    assignments: Integers, medoids: Integers, model: TopicModel, corpus: Corpus
) -> tuple[tuple[str, ...], ...]:
    """The terms that add most to a cluster's divergence from the corpus, counted by document.

    Without the corpus's terms, the keywords of the medoid's topic.
    """
    if corpus.counts is None:
        assert model.top_topics is not None
        by_topic = model.keywords(KEYWORDS)
        return tuple(by_topic[topic] for topic in model.top_topics[medoids])
    counts = corpus.counts
    rows = np.flatnonzero(assignments >= 0)
    shares = (1 / np.bincount(assignments[rows])).astype(np.float32)[assignments[rows]]
    members = csr_array((shares, (assignments[rows], rows)), shape=(len(medoids), corpus.size))
    present = csr_array((np.ones_like(counts.data), counts.indices, counts.indptr), counts.shape)
    inside = members @ present
    inside.sort_indices()
    overall = corpus.document_frequencies[inside.indices] / corpus.size
    scores = inside.data * np.log1p(inside.data / overall)
    return tuple(
        tuple(
            corpus.terms[column]
            for column in inside.indices[start + top_indices(scores[start:end], KEYWORDS)]
        )
        for start, end in zip(inside.indptr[:-1], inside.indptr[1:], strict=True)
    )
