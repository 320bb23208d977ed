"""Which documents each model finds alike (TopicView 5.2)."""

from typing import Any

import numpy as np

from ltma_reports.analysis.agreement import purity
from ltma_reports.analysis.graph import DocumentGraph, find_nodes, unit_vectors
from ltma_reports.analysis.layout import turn_towards
from ltma_reports.analysis.matching import PairMatching
from ltma_reports.analysis.neighbours import link_neighbours
from ltma_reports.analysis.study import Study
from ltma_reports.arrays import Floats, Integers
from ltma_reports.report.core import run_numbers
from ltma_reports.report.maps import MAP_FIGURES, mixes
from ltma_reports.report.view import Shown, View

TITLE = "Documents"
FIGURES = {f"{side}-map": figure for side, figure in MAP_FIGURES.items()}
# Positions are whole numbers of this many bits: still finer than a dot at the closest zoom.
POSITION_BITS = 12


def build(study: Study, shown: Shown) -> View | None:
    if all(run.model.top_topics is None for run in study.featured_runs):
        return None
    numbers = run_numbers(study)
    data = {
        "graphs": {numbers[name]: _graph(study, name, shown) for name in study.graphs},
        "pairs": {
            f"{numbers[pair.name_a]},{numbers[pair.name_b]}": _related_topics(pair)
            for pair in study.featured_pairs
            if pair.overlap is not None
        },
    }
    return View({"rule": study.config.graph}, data)


def _graph(study: Study, name: str, shown: Shown) -> dict[str, Any] | None:
    graph, model, rule = study.graphs[name], study.runs[name].model, study.config.graph
    nodes = find_nodes(graph, model, shown.rows)
    rows, nodes = shown.rows[nodes >= 0], nodes[nodes >= 0]
    if len(rows) < 2:
        return None
    edges, similarities = graph.edges, graph.similarities
    if not np.array_equal(rows, graph.rows):
        # A sample keeps hardly any of the graph's own links, so it is linked by the same rule.
        units = unit_vectors(model, rows)
        links = link_neighbours(units, rule.threshold, rule.min_edges, rule.max_edges)
        edges, similarities = links.edges, links.similarities
    places = (_turned(study, name)[nodes] + 1) / 2 * (2**POSITION_BITS - 1)
    x, y = np.rint(places.T).astype(np.uint16)
    order = _z_order(x, y)
    rows, nodes = rows[order], nodes[order]
    return {
        "documents": shown.positions[rows],
        "x": x[order],
        "y": y[order],
        "degrees": graph.degrees[nodes],
        "components": graph.components[nodes],
        "clusters": study.clusterings[name][0].assignments[rows],
        "clusterKeywords": [words[:2] for words in study.clusterings[name][0].keywords],
        "links": _packed_links(np.argsort(order)[edges], similarities, len(rows)),
        "islands": _islands(study, graph),
    }


def _turned(study: Study, name: str) -> Floats:
    """The layout, turned like the first model's so that the eye can pass between them."""
    graph, first = study.graphs[name], next(iter(study.graphs.values()))
    _, own, theirs = np.intersect1d(graph.rows, first.rows, assume_unique=True, return_indices=True)
    return turn_towards(graph.positions, own, first.positions[theirs])


def _z_order(x: Integers, y: Integers) -> Integers:
    """An order in which neighbours on the map mostly follow each other, so links pack small."""
    x, y = x.astype(np.int32), y.astype(np.int32)
    keys = sum((x >> bit & 1 | (y >> bit & 1) << 1) << 2 * bit for bit in range(POSITION_BITS))
    return np.argsort(keys, kind="stable")


def _packed_links(edges: Integers, similarities: Floats, size: int) -> dict[str, Integers]:
    """Each node's count of links to later nodes, and the steps from one of those to the next."""
    low, high = np.sort(edges, axis=1).T
    order = np.argsort(low * size + high)
    low, high = low[order], high[order]
    previous = np.where(np.diff(low, prepend=-1) > 0, low, np.roll(high, 1))
    return {
        "counts": np.bincount(low, minlength=size),
        "steps": high - previous,
        "hundredths": np.rint(similarities[order] * 100).astype(np.int8),
    }


def _islands(study: Study, graph: DocumentGraph) -> dict[str, Any]:
    labels = study.corpus.labels
    return {
        "sizes": np.bincount(graph.components),
        "mixes": mixes(graph.components, graph.rows, study.corpus),
        "purity": labels and purity(graph.components, labels.codes[graph.rows]),
    }


def _related_topics(pair: PairMatching) -> dict[str, Any]:
    return {
        "counterparts": pair.drift.pairs,
        "matches": [(match.a, match.b) for match in pair.matches],
    }
