from dataclasses import replace

import networkx as nx
import numpy as np
import pytest

from ltma_reports import build
from ltma_reports.analysis.findings import clusters
from ltma_reports.publish.graphml import graphml_files
from tests.support import subject_corpus


@pytest.fixture(scope="module")
def study():
    corpus = subject_corpus(48)
    corpus.loc[0, "id"] = 'R&D <b> "é"\x01'
    models = {name: {"algorithm": name, "topics": 4} for name in ("nmf", "lsa")}
    return build(corpus, models=models).study


def test_networkx_reads_the_match_graph(study):
    read = nx.parse_graphml(graphml_files(study)["matches.graphml"])
    pair = study.pairs["nmf", "lsa"]
    name = {node: (data["model"], data["topic"]) for node, data in read.nodes(data=True)}
    assert len(name) == 8
    assert pair.matches
    assert {(name[a], name[b]): kind for a, b, kind in read.edges(data="match_type")} == {
        (("nmf", pair.model_a.topics[match.a]), ("lsa", pair.model_b.topics[match.b])): match.type
        for match in pair.matches
    }


@pytest.mark.parametrize("name", ["nmf", "lsa"])
def test_networkx_reads_a_document_graph(study, name):
    read = nx.parse_graphml(graphml_files(study)[f"documents-{name}.graphml"])
    graph = study.graphs[name]
    nodes = [data for _, data in read.nodes(data=True)]
    assert [node["label"] for node in nodes[:2]] == ['R&D <b> "é"\ufffd', "doc-001"]
    assert [node["group"] for node in nodes[:2]] == ["sea", "kitchen"]
    assert [node["degree"] for node in nodes] == graph.degrees.tolist()
    expected = np.zeros((48, 48))
    expected[tuple(graph.edges.T)] = graph.similarities
    assert nx.to_numpy_array(read) == pytest.approx(expected + expected.T, abs=1e-3)


def test_the_finding_follows_the_agreement(study):
    assert "into the same clusters" in next(clusters.find(study)).headline
    (lsa,) = study.clusterings["lsa"]
    blocks = (replace(lsa, assignments=np.arange(48) // 12),)
    finding = next(clusters.find(replace(study, clusterings={**study.clusterings, "lsa": blocks})))
    assert "largely different" in finding.headline
    assert "nmf scores 1.00" in finding.detail
