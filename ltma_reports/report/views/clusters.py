"""Whether the choice of model changes how the documents cluster (TopicView 5.3)."""

from dataclasses import asdict
from typing import Any

import numpy as np

from ltma_reports.analysis.agreement import agreement, shared_counts
from ltma_reports.analysis.clustering import Clustering, medoid_similarities
from ltma_reports.analysis.study import Study
from ltma_reports.arrays import Floats, Integers
from ltma_reports.config.analysis import Proximity
from ltma_reports.report.core import run_numbers
from ltma_reports.report.maps import MAP_FIGURES, mixes
from ltma_reports.report.view import Shown, View

TITLE = "Clusters"
FIGURES = {f"{side}-clusters": figure for side, figure in MAP_FIGURES.items()}
# A clustering's table of proximities holds about this many; past that, each document's nearest.
MOST_PROXIMITIES = 25_000
FEWEST_NEAREST = 3
# As among the documents, a medoid keeps its strongest links only.
MOST_BONDS = 10
PROXIMITY_NAMES: dict[Proximity, str] = {
    "cosine": "cosine similarity",
    "jensen-shannon": "Jensen–Shannon divergence",
    "euclidean": "Euclidean distance",
    "pearson": "Pearson correlation",
    "kl": "Kullback–Leibler divergence",
    "chebyshev": "Chebyshev distance",
    "hellinger": "Hellinger distance",
    "manhattan": "Manhattan distance",
    "minkowski": "Minkowski distance",
}


def build(study: Study, shown: Shown) -> View | None:
    clustered = {name: own for name in study.featured.names if (own := study.clusterings[name])}
    if not clustered:
        return None
    numbers = run_numbers(study)
    data = {
        "runs": {
            numbers[name]: [_clustering(study, name, clustering, shown) for clustering in own]
            for name, own in clustered.items()
        },
        "pairs": {
            f"{numbers[pair.name_a]},{numbers[pair.name_b]}": [
                {
                    "cells": shared_counts(a.assignments, b.assignments).T,
                    "scores": _scores(a.assignments, b.assignments),
                }
                for a, b in zip(clustered[pair.name_a], clustered[pair.name_b], strict=True)
            ]
            for pair in study.featured_pairs
            if pair.overlap is not None and {pair.name_a, pair.name_b} <= clustered.keys()
        },
    }
    counts = [clustering.requested for clustering in next(iter(clustered.values()))]
    return View({"counts": dict(enumerate(counts))}, data)


def _clustering(study: Study, name: str, clustering: Clustering, shown: Shown) -> dict[str, Any]:
    settings, labels = study.config.clustering, study.corpus.labels
    own = clustering.assignments[shown.rows]
    kept = FEWEST_NEAREST if shown.lean else max(FEWEST_NEAREST, MOST_PROXIMITIES // len(own))
    to_medoids, between = medoid_similarities(
        clustering, study.runs[name].model, shown.rows[own >= 0], settings, kept
    )
    # Its own cluster comes first, even in a tie.
    ranking = to_medoids + 3 * (np.arange(len(between)) == own[own >= 0, None])
    nearest = np.argsort(-ranking, axis=1, kind="stable")[:, :kept]
    return {
        "proximity": PROXIMITY_NAMES[clustering.proximity],
        "requested": clustering.requested,
        "considered": clustering.considered,
        "assignments": own,
        "medoids": shown.positions[clustering.medoids],
        "sizes": clustering.sizes,
        "keywords": clustering.keywords,
        "mixes": mixes(clustering.assignments, slice(None), study.corpus),
        # For the clustered documents in order: all their nearest, then all their second nearest...
        "nearest": nearest.T,
        "hundredths": _hundredths(np.take_along_axis(to_medoids, nearest, axis=1).T),
        "kin": _kin(between),
        "bonds": _bonds(between, settings.threshold),
        "scores": labels and _scores(clustering.assignments, labels.codes),
    }


def _kin(between: Floats) -> Integers:
    """For each cluster, the most similar of the larger ones, beside which it is drawn."""
    return np.where(np.tri(len(between), k=-1, dtype=bool), between, -2).argmax(axis=1)


def _bonds(between: Floats, threshold: float) -> list[tuple[int, int, int]]:
    """The medoids that are more similar than the threshold, in either direction."""
    either = np.maximum(between, between.T)
    np.fill_diagonal(either, -2)
    picked = np.zeros(either.shape, bool)
    np.put_along_axis(picked, np.argsort(-either, kind="stable")[:, :MOST_BONDS], True, axis=1)
    a, b = np.nonzero(np.triu((picked | picked.T) & (either > threshold)))
    return list(zip(a.tolist(), b.tolist(), _hundredths(either[a, b]).tolist(), strict=True))


def _hundredths(values: Floats) -> Integers:
    return np.rint(values * 100).astype(np.int8)


def _scores(a: Integers, b: Integers) -> dict[str, float] | None:
    scores = agreement(a, b)
    return {key: round(value, 3) for key, value in asdict(scores).items()} if scores else None
