"""The match graph and the document graphs as GraphML, for Gephi. They hold no document text.

Written here because NetworkX takes seconds over a graph's 150,000 edges.
"""

import re
from collections.abc import Iterable, Mapping, Sequence
from functools import partial
from html import escape

import numpy as np

from ltma_reports.analysis.graph import DocumentGraph
from ltma_reports.analysis.study import Study
from ltma_reports.cache import NO_CACHE, Cache
from ltma_reports.config.names import folder_name

Value = str | int | float | None
# Each attribute's GraphML type and its values, one a node or edge.
Attributes = Mapping[str, tuple[str, Sequence[Value]]]

# Gephi draws in units of about a pixel.
RADIUS = 1000
_NOT_XML = re.compile("[\x00-\x08\x0b\x0c\x0e-\x1f\ud800-\udfff\ufffe\uffff]")


def graphml_files(study: Study, cache: Cache = NO_CACHE) -> dict[str, bytes]:
    """By file name: `matches.graphml`, and `documents-NAME.graphml` for each document graph."""
    files = {"matches.graphml": _match_graph(study)}
    for name, graph in study.graphs.items():
        corpus, model = study.corpus, study.runs[name].model
        names = (corpus.size, corpus.ids, corpus.sources, corpus.labels, model.topics)
        key = (graph, names, model.top_topics, [c.assignments for c in study.clusterings[name]])
        write = partial(_document_graph, study, name, graph)
        files[f"documents-{folder_name(name)}.graphml"] = cache.get("graphml", key, write)
    return files


def _match_graph(study: Study) -> bytes:
    topics = [(run, topic) for run in study.runs.values() for topic in range(run.model.topic_count)]
    ids = {(run.name, topic): f"t{number}" for number, (run, topic) in enumerate(topics)}
    count = study.config.matching.keywords
    nodes: Attributes = {
        "label": ("string", [run.model.topic_label(topic) for run, topic in topics]),
        "model": ("string", [run.name for run, _ in topics]),
        "topic": ("string", [run.model.topics[topic] for run, topic in topics]),
        "keywords": ("string", [" ".join(run.model.topic_keywords(t, count)) for run, t in topics]),
        "documents": (
            "int",
            [None if run.model.sizes is None else int(run.model.sizes[t]) for run, t in topics],
        ),
    }
    found = [(pair, match) for pair in study.pairs.values() for match in pair.matches]
    edges: dict[str, tuple[str, Sequence[Value]]] = {
        # Not `type`, which Gephi keeps for an edge's direction.
        "match_type": ("string", [match.type for _, match in found])
    }
    for field in ("similarity", "absolute_similarity", "dmf_a", "dmf_b", "shared_documents"):
        edges[field] = ("double", [getattr(match, field) for _, match in found])
    ends = (
        f'source="{ids[pair.name_a, match.a]}" target="{ids[pair.name_b, match.b]}"'
        for pair, match in found
    )
    return _file(nodes, ids.values(), edges, _elements("edge", ends, edges))


def _document_graph(study: Study, name: str, graph: DocumentGraph) -> bytes:
    corpus, model, rows = study.corpus, study.runs[name].model, graph.rows
    assert model.top_topics is not None
    x, y = np.rint(graph.positions.T.astype(np.float64) * RADIUS * 10) / 10
    nodes: dict[str, tuple[str, Sequence[Value]]] = {
        "label": ("string", [corpus.document_name(row) for row in rows.tolist()]),
        "topic": ("string", [model.topics[topic] for topic in model.top_topics[rows].tolist()]),
        "degree": ("int", graph.degrees.tolist()),
        "component": ("int", (graph.components + 1).tolist()),
        "x": ("float", x.tolist()),
        "y": ("float", y.tolist()),
    }
    if labels := corpus.labels:
        names = [*labels.names, None]
        nodes["group"] = ("string", [names[code] for code in labels.codes[rows].tolist()])
    if clusterings := study.clusterings[name]:
        nodes["cluster"] = ("int", (clusterings[0].assignments[rows] + 1).tolist())
    digits = len(str(corpus.size))
    ids = [f"d{row + 1:0{digits}}" for row in rows.tolist()]
    return _file(nodes, ids, {"weight": ("double", ())}, _weighted_edges(graph, ids))


def _weighted_edges(graph: DocumentGraph, ids: Sequence[str]) -> bytes:
    """Every line has the same length, so they can all be cut from arrays at once."""
    names = np.array(ids, "S")
    weights = np.array([f"{step / 1000:.4f}"[:6] for step in range(-1000, 1001)], "S")
    parts = (
        b'<edge source="',
        names[graph.edges[:, 0]],
        b'" target="',
        names[graph.edges[:, 1]],
        b'"><data key="weight">',
        weights[np.rint(graph.similarities * 1000).astype(np.intp) + 1000],
        b"</data></edge>\n",
    )
    return np.rec.fromarrays(np.broadcast_arrays(*parts)).tobytes()


def _file(nodes: Attributes, ids: Iterable[str], edges: Attributes, edge_lines: bytes) -> bytes:
    keys = "".join(
        f'<key id="{name}" for="{scope}" attr.name="{name}" attr.type="{kind}"/>\n'
        for scope, attributes in (("node", nodes), ("edge", edges))
        for name, (kind, _) in attributes.items()
    )
    head = (
        '<?xml version="1.0" encoding="UTF-8"?>\n'
        '<graphml xmlns="http://graphml.graphdrawing.org/xmlns">\n'
        f'{keys}<graph edgedefault="undirected">\n'
    )
    node_lines = _elements("node", (f'id="{node}"' for node in ids), nodes)
    return b"".join([head.encode(), node_lines, edge_lines, b"</graph>\n</graphml>\n"])


def _elements(tag: str, openings: Iterable[str], attributes: Attributes) -> bytes:
    columns = [_data(name, values) for name, (_, values) in attributes.items()]
    lines = zip(openings, map("".join, zip(*columns, strict=True)), strict=True)
    return "".join(f"<{tag} {opening}>{data}</{tag}>\n" for opening, data in lines).encode()


def _data(name: str, values: Sequence[Value]) -> list[str]:
    written = {value: f'<data key="{name}">{_text(value)}</data>' for value in set(values)}
    written[None] = ""
    return [written[value] for value in values]


def _text(value: Value) -> str:
    if isinstance(value, str):
        return escape(_NOT_XML.sub("\ufffd", value), quote=False)
    # Adding zero turns -0.0 into 0.0.
    return str(round(value, 6) + 0.0 if isinstance(value, float) else value)
