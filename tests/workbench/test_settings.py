from pathlib import Path

import pytest
from hypothesis import given
from hypothesis import strategies as st

from ltma_reports.config.corpus import CorpusSettings
from ltma_reports.config.document import parse_document, read_document
from ltma_reports.config.load import load_config
from ltma_reports.errors import InputError
from ltma_reports.workbench.app import Workbench
from ltma_reports.workbench.draft import Draft
from ltma_reports.workbench.fields import Fields
from ltma_reports.workbench.models import ModelList

CONFIG = """
title: 'no'
notes: |
  Two
  lines
corpus: {path: data/a.csv, strip: ['a{1,2}', '^> '], stop_words: ['null', 'a, b'], phrases: true}
models:
  1.10: {algorithm: LDA, inference: Gibbs, topics: [5, 10], optimize_alpha: false, alpha: }
  nmf: {algorithm: nmf, lemmas: yes}
  old: {path: runs/old}
graph: {threshold: 0.8}
report: {max_size: 3MB, text: none}
"""


def test_a_config_that_is_left_alone_comes_back_whole(tmp_path):
    path = tmp_path / "mine.yaml"
    path.write_text(CONFIG, encoding="utf-8")
    draft = Workbench(read_document(path).value, tmp_path, "mine").draft()
    assert draft.config() == load_config(path)
    assert str(tmp_path) not in draft.text


@given(st.lists(st.text() | st.sampled_from(["null", "~", "true", "1e5", "007", "<<"])))
def test_any_words_survive_the_config(words):
    settings = {"stop_words": words, **{f"word{n}": word for n, word in enumerate(words)}}
    assert parse_document(Draft("", settings, Path()).text, "").value == settings


def test_only_changed_options_are_written():
    fields = Fields(CorpusSettings, ["phrases", "strip", "min_length", "tokenised"], {})
    assert fields.values() == {}
    fields.controls["phrases"].value = "true"
    fields.controls["strip"].value = "a{1,2}\n\n^> "
    fields.controls["min_length"].value = " "
    assert fields.values() == {"phrases": "true", "strip": ["a{1,2}", "^> "]}


def control(models, label):
    return next(c for c in models.view.select() if getattr(c, "label", "") == label)


def test_a_new_algorithm_renames_its_model_and_drops_the_options_that_it_lacks():
    models = ModelList(
        {"lda": {"algorithm": "lda", "topics": "4", "alpha": "0.1"}, "nmf": {"algorithm": "nmf"}}
    )
    control(models, "Algorithm").value = "nmf"
    assert models.values() == {
        "nmf": {"algorithm": "nmf", "topics": "4"},
        "nmf-2": {"algorithm": "nmf"},
    }


def test_two_models_of_one_name_are_refused():
    models = ModelList({"a": {"algorithm": "lda"}, "b": {"algorithm": "nmf"}})
    control(models, "Name").value = "b"
    with pytest.raises(InputError, match="Two models are named 'b'"):
        models.values()
