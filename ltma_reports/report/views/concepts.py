"""The Concepts tab: TopicView's bipartite graph and term table, and a tree of each model."""

from collections.abc import Sequence
from typing import Any

import numpy as np

from ltma_reports.analysis.concepts import (
    greedy_alignment,
    negative_terms,
    strongest_edges,
    topic_cosines,
    topic_tree,
)
from ltma_reports.analysis.diagnostics.topics import generic_concept
from ltma_reports.analysis.matching import PairMatching
from ltma_reports.analysis.relevance import listed_weights
from ltma_reports.analysis.study import Study
from ltma_reports.arrays import Floats, Integers
from ltma_reports.models.record import TopicModel
from ltma_reports.report.core import run_numbers
from ltma_reports.report.figures import diagram, two_columns
from ltma_reports.report.view import Shown, View

TITLE = "Concepts"
_TREE = diagram(bands="box", branches="line", joins="dot", labels="text")
FIGURES = {"cosines": two_columns(), "first-tree": _TREE, "second-tree": _TREE}

TERMS = 20
NEGATIVE_TERMS = 10
MAX_DEGREE = 10
# Up to this many edges, the page holds every one; past it, each topic's strongest.
MAX_EDGES = 5_000


def build(study: Study, shown: Shown) -> View | None:
    if all(run.model.empty.all() for run in study.featured_runs):
        return None
    numbers = run_numbers(study)
    return View(
        context={"max_degree": MAX_DEGREE},
        data={
            "runs": {numbers[run.name]: _run(run.model) for run in study.featured_runs},
            "pairs": {
                f"{numbers[pair.name_a]},{numbers[pair.name_b]}": _pair(pair, shown)
                for pair in study.featured_pairs
            },
            "termCount": TERMS,
            "maxDegree": MAX_DEGREE,
        },
    )


def _run(model: TopicModel) -> dict[str, Any]:
    if model.term_weights is None:
        return {}
    negatives = negative_terms(model, NEGATIVE_TERMS) if model.signed else []
    weights = listed_weights(model, model.keywords(TERMS))
    shades = _shades(weights + (listed_weights(model, negatives) if negatives else []))
    tree = topic_tree(model)
    return {
        "shades": shades[: model.topic_count],
        "genericConcept": generic_concept(model),
        "negatives": negatives,
        "negativeShades": shades[model.topic_count :],
        "tree": tree
        and {"joins": tree.joins, "cosines": _hundredths(tree.cosines), "order": tree.order},
    }


def _shades(weights: Sequence[Floats]) -> list[list[int]]:
    """From 0 to 100, on a log scale from the smallest listed weight to the largest."""
    sizes = np.abs(np.concatenate(weights))
    if not sizes.any():
        return [[0] * len(own) for own in weights]
    logs = np.log(np.maximum(sizes, sizes[sizes > 0].min()))
    shades = np.rint(100 * (logs - logs.min()) / (np.ptp(logs) or 1)).astype(int)
    ends = np.cumsum([len(own) for own in weights])
    return [part.tolist() for part in np.split(shades, ends[:-1])]


def _pair(pair: PairMatching, shown: Shown) -> dict[str, Any] | None:
    cosines = topic_cosines(pair.model_a, pair.model_b)
    if cosines is None:
        return None
    degree = None
    kept = _hundredths(cosines) != 0
    if np.count_nonzero(kept) > MAX_EDGES:
        budget = MAX_EDGES // 5 if shown.lean else MAX_EDGES
        degree = min(MAX_DEGREE, max(2, budget // sum(cosines.shape)))
        kept &= strongest_edges(cosines, degree)
    a, b = np.nonzero(kept)
    strongest_first = np.argsort(-np.abs(cosines[a, b]), kind="stable")
    a, b = a[strongest_first], b[strongest_first]
    return {
        "a": a.astype(np.uint16),
        "b": b.astype(np.uint16),
        "cosines": _hundredths(cosines[a, b]),
        "rows": _rows(cosines),
        "keptDegree": degree,
    }


def _rows(cosines: Floats) -> list[Integers]:
    """Each side's row of every topic: aligned pairs, the strongest first, and then the rest."""
    partners = greedy_alignment(cosines)
    a = np.flatnonzero(partners >= 0)
    a = a[np.argsort(-np.abs(cosines[a, partners[a]]), kind="stable")]
    return [
        np.argsort(np.concatenate([paired, np.setdiff1d(np.arange(count), paired)]))
        for paired, count in zip((a, partners[a]), cosines.shape, strict=True)
    ]


def _hundredths(cosines: Floats) -> Integers:
    return np.rint(100 * cosines).astype(np.int8)
