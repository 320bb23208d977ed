from dataclasses import replace

import numpy as np
import pytest

from ltma_reports import TopicModel, build, compare
from ltma_reports.analysis.diagnostics.topics import find_twins, has_catch_all_cluster
from ltma_reports.analysis.findings import vague_topics
from ltma_reports.config.root import Config
from tests.support import SUBJECTS, ranked_model, subject_corpus
from tests.topics.builders import weighted_model

LISTS = [words.split() for words in SUBJECTS.values()]
GENERIC = ["thing", "people", "place", "morning", "matter", "moment"]


def kinds(result):
    return {finding.kind: finding for finding in result.findings}


@pytest.fixture(scope="module")
def table():
    return subject_corpus()


@pytest.fixture(scope="module")
def study(table):
    return build(table, topics=4).study


def with_model(study, name, **parts):
    run = study.runs[name]
    return replace(
        study, runs={**study.runs, name: replace(run, model=replace(run.model, **parts))}
    )


def assigned(table, lists, assignments):
    return TopicModel.from_arrays(keywords=lists, assignments=assignments, texts=list(table.text))


def test_twins_are_grouped():
    sea, kitchen, court, _ = LISTS
    model = ranked_model([sea, kitchen, court, [*sea[:-2], "oar"], kitchen, sea])
    assert find_twins(model) == [(0, 3, 5), (1, 4)]


def test_the_same_keywords_with_other_weights_are_no_twins():
    assert find_twins(weighted_model("a b c", [[90, 2, 1], [3, 2.9, 2.8]])) == []


def test_the_remedy_for_twins_keeps_the_other_default_models(study):
    weights = study.runs["nmf"].model.term_weights[[0, 1, 2, 2]]
    (finding,) = vague_topics.find(with_model(study, "nmf", term_weights=weights))
    assert finding.headline == "1 topic of nmf nearly repeats another."
    assert finding.evidence.topics == (("nmf", 2), ("nmf", 3))
    models = Config.model_validate(finding.remedy).models
    assert {name: own.topics for name, own in models.items()} == {
        "lda": (4,),
        "nmf": (3,),
        "lsa": (4,),
    }


def test_a_large_topic_is_a_catch_all_only_with_generic_keywords(table):
    rows = np.arange(120)
    mixed = assigned(table, [*LISTS, GENERIC], np.where(rows < 40, rows % 4, 4))
    finding = kinds(compare({"mixed": mixed}, corpus=table))["catch-all"]
    assert finding.evidence.topics == (("mixed", 4),)
    assert "67%" in finding.headline and finding.remedy is None

    kept = rows[(rows % 4 == 0) | (rows < 12)]
    large = assigned(table.iloc[kept], LISTS, kept % 4)
    assert large.sizes[0] > 0.75 * len(kept)
    assert "catch-all" not in kinds(compare({"large": large}, corpus=table.iloc[kept]))


def test_a_catch_all_cluster_is_found_and_gets_more_clusters(study):
    clean = study.clusterings["lda"][0]
    assert not has_catch_all_cluster(clean, study.corpus)
    assignments = np.where(np.arange(120) < 30, clean.assignments, 0)
    keywords = (tuple(GENERIC), *clean.keywords[1:])
    lumped = replace(
        clean, assignments=assignments, sizes=np.bincount(assignments), keywords=keywords
    )
    (finding,) = vague_topics.find(
        replace(study, clusterings={**study.clusterings, "lda": (lumped,)})
    )
    assert finding.evidence.documents == tuple(np.flatnonzero(assignments == 0))
    assert finding.remedy == {"clustering": {"clusters": 8}}


def test_a_generic_concept_is_news_only_in_the_opening_pair(study):
    mixtures = study.runs["lsa"].model.mixtures.copy()
    mixtures[:, 0] = 1
    generic = with_model(study, "lsa", mixtures=mixtures)
    assert list(vague_topics.find(generic)) == []
    (finding,) = vague_topics.find(
        replace(generic, featured=replace(study.featured, pair=("lda", "lsa")))
    )
    assert (finding.kind, finding.evidence.topics) == ("generic-concept", (("lsa", 0),))


def test_disputed_documents_are_the_sure_ones_starkest_first(table):
    first = np.eye(4)[np.arange(120) % 4]
    second = first.copy()
    second[[0, 1, 2]] = [[0.3, 0.7, 0, 0], [0, 0, 0, 1], [0.4, 0.3, 0.3, 0]]
    models = {
        name: TopicModel.from_arrays(keywords=LISTS, mixtures=own, texts=list(table.text))
        for name, own in (("a", first), ("b", second), ("copy", first))
    }
    assert kinds(compare({n: models[n] for n in "ab"}))["disputed"].evidence.documents == (1, 0)
    assert "disputed" not in kinds(compare({n: models[n] for n in ("a", "copy")}))
