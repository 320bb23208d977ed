"""Our own format."""

import json
from dataclasses import fields, replace
from pathlib import Path

import numpy as np
import pandas as pd
import pytest

from ltma_reports import InputError, TopicModel, build, cli, compare
from ltma_reports.models.formats.saved import model_files
from ltma_reports.models.record import Origin
from tests.formats import tiny
from tests.support import subject_corpus

FORMAT_1 = Path(__file__).parents[1] / "fixtures/format-1"
ASSIGNED = [-1, *tiny.TOPICS[1:]]
MODELS = {
    "whole": replace(
        tiny.model(texts=tiny.TEXTS, topics=["10", "=a|b", "007"], topic_names=["Sea", "", "é"]),
        idf=np.linspace(1, 2, 12, dtype=np.float32),
        document_frequencies=np.arange(1, 13, dtype=np.int32),
        term_classes=("noun",) * 12,
        origin=Origin("NMF", "nmf", 3, {"topics": 3}, {"strip": ["x+"], "passages": 0}, ("Hm.",)),
    ),
    "signed": tiny.model(term_weights=tiny.WEIGHTS - 0.03, mixtures=tiny.MIXTURES - 0.15),
    "bare ranks": TopicModel.from_arrays(keywords=[("nan", "007"), ()]),
    "unassigned": tiny.model(assignments=ASSIGNED),
    "assignments only": TopicModel.from_arrays(assignments=ASSIGNED),
    "none assigned": TopicModel.from_arrays(keywords=tiny.KEYWORDS, assignments=[-1, -1]),
}


@pytest.mark.parametrize("name", MODELS)
def test_a_model_comes_back_whole_and_saves_to_the_same_bytes(tmp_path, name):
    files = model_files(MODELS[name])
    found = tiny.read(tiny.write(tmp_path, files))
    for field in fields(TopicModel):
        np.testing.assert_equal(getattr(found, field.name), getattr(MODELS[name], field.name))
    assert model_files(found) == files


def test_pandas_reads_the_tables(tmp_path):
    tiny.write(tmp_path, model_files(MODELS["unassigned"]))
    terms = pd.read_parquet(tmp_path / "terms.parquet").set_index("term")
    documents = pd.read_parquet(tmp_path / "documents.parquet").set_index("document")
    assert tuple(terms["topic:1"].nlargest(4).index) == tiny.KEYWORDS[1]
    assert documents["topic"].isna().tolist() == [True] + [False] * 9
    assert documents.loc["d2", "topic:2"] == pytest.approx(0.7)


def test_the_saved_models_of_a_report_give_its_matches_again(tmp_path):
    corpus = subject_corpus(60).drop(columns="id")
    first = build(corpus, topics=4)
    first.save(tmp_path)
    again = compare({name: tmp_path / "models" / name for name in first.models}, corpus[::-1])
    pd.testing.assert_frame_equal(again.matches, first.matches)
    assert again.models["lsa"].origin == first.models["lsa"].origin
    assert list(compare([tmp_path]).models) == ["lda", "lsa", "nmf"]


def test_a_later_format_and_a_damaged_folder_are_named(tmp_path):
    files = model_files(MODELS["whole"])
    later = json.dumps(json.loads(files["model.json"]) | {"version": 2})
    for change, message in (
        ({"model.json": later}, "format 2.*Upgrade"),
        ({"model.json": files["model.json"][:60]}, r"model\.json.*damaged"),
        ({"terms.parquet": files["terms.parquet"][:-9]}, r"terms\.parquet is missing or damaged"),
    ):
        with pytest.raises(InputError, match=message):
            tiny.read(tiny.write(tmp_path, files | change))


def test_the_files_of_format_1_still_open(tmp_path):
    """Users keep such files. Never write these again; a new format gets a folder of its own."""
    assert cli.run(["build", str(FORMAT_1 / "config.yaml"), "-o", str(tmp_path)]) == 0
    old, ranks = tiny.read(FORMAT_1 / "model"), tiny.read(FORMAT_1 / "ranks")
    assert sorted(old.keywords(1)) == [("butter",), ("judge",), ("whale",)]
    assert (old.origin.algorithm, old.origin.tokenisation["passages"]) == ("nmf", 0)
    assert ranks.topic_names == ("Sea", "Kitchen", "Court")
    assert ranks.top_topics[:3].tolist() == [0, 1, -1]
    # The corpus has no ids, and is in the reverse of the models' order.
    documents = pd.read_csv(tmp_path / "data/documents.csv")
    assert documents.groupby("label")[["topic:old", "topic:ranks"]].nunique().eq(1).all(axis=None)
    matches = pd.read_csv(tmp_path / "data/matches.csv").query("model_b == 'new'")
    assert (matches.query("model_a == 'old'")["type"] == "complete").sum() == 3
