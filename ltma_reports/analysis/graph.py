"""TopicView's document similarity graph of one model."""

from dataclasses import dataclass

import numpy as np

from ltma_reports.analysis.layout import lay_out
from ltma_reports.analysis.neighbours import connected_groups, link_neighbours, nearest_rows
from ltma_reports.arrays import Floats, Integers, Mask, unit_rows
from ltma_reports.config.analysis import GraphSettings
from ltma_reports.models.record import TopicModel


@dataclass(frozen=True, eq=False)
class DocumentGraph:
    """n documents and the links between the similar ones. A node is a position in `rows`."""

    # (n,), each node's corpus row, ascending.
    rows: Integers
    # (n, 2), within the unit circle.
    positions: Floats
    # (E, 2) nodes, the lower first, with at most `max_edges` picks a node.
    edges: Integers
    # (E,), each edge's cosine.
    similarities: Floats
    # (n,), each node's links under the paper's rule, which has no such cap.
    degrees: Integers
    # (n,), each node's connected component under that rule, numbered from the largest.
    components: Integers
    # How many documents the model has weights for; more than n when the graph is of a sample.
    documents: int


def document_graph(model: TopicModel, settings: GraphSettings) -> DocumentGraph | None:
    """Link and lay out a model's documents. None if under two of them have topic weights."""
    if model.mixtures is None:
        return None
    weighted = has_weights(model)
    sample = sample_rows(len(weighted), settings.max_documents)
    rows = sample[weighted[sample]]
    if len(rows) < 2:
        return None
    units = unit_vectors(model, rows)
    links = link_neighbours(units, settings.threshold, settings.min_edges, settings.max_edges)
    return DocumentGraph(
        rows=rows,
        positions=lay_out(units, links.edges),
        edges=links.edges,
        similarities=links.similarities,
        degrees=links.degrees,
        components=connected_groups(units, links.edges, settings.threshold),
        documents=int(weighted.sum()),
    )


def sample_rows(size: int, most: int) -> Integers:
    """Up to `most` of a corpus's rows, ascending.

    The same for every model, so that their graphs can be linked, and a smaller sample is part of
    every larger one.
    """
    if size <= most:
        return np.arange(size)
    return np.sort(np.random.default_rng(0).permutation(size)[:most])


def has_weights(model: TopicModel) -> Mask:
    """The documents that a model with mixtures both assigns and weighs."""
    assert model.mixtures is not None and model.top_topics is not None
    return (model.top_topics >= 0) & np.asarray(model.mixtures.any(axis=1))


def unit_vectors(model: TopicModel, rows: Integers) -> Floats:
    assert model.mixtures is not None
    return unit_rows(model.mixtures[rows].astype(np.float32, copy=False))


def find_nodes(graph: DocumentGraph, model: TopicModel, rows: Integers) -> Integers:
    """Each corpus row's node; the most similar node if it is outside the sample; else -1."""
    nodes = np.minimum(np.searchsorted(graph.rows, rows), len(graph.rows) - 1)
    weighted = has_weights(model)[rows]
    outside = weighted & (graph.rows[nodes] != rows)
    if outside.any():
        queries = unit_vectors(model, rows[outside])
        nodes[outside] = nearest_rows(queries, unit_vectors(model, graph.rows))
    return np.where(weighted, nodes, -1)
