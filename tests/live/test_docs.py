"""The Python in docs/models.md and docs/saved-models.md runs as written."""

import re
from importlib.util import find_spec
from pathlib import Path

import pytest

from ltma_reports import build
from tests.support import subject_corpus

DOCS = Path(__file__).parents[2] / "docs"


def examples(page):
    return re.findall(r"```python\n(.*?)```", (DOCS / page).read_text("utf-8"), re.DOTALL)


@pytest.mark.parametrize("heavy", [False, pytest.param(True, marks=pytest.mark.heavy)])
def test_each_library_gets_its_model_in(tmp_path, monkeypatch, heavy):
    monkeypatch.chdir(tmp_path)
    first, *others = examples("models.md")
    names = {"texts": subject_corpus(120 if heavy else 60)["text"].tolist()}
    names["tokens"] = [text.lower().split() for text in names["texts"]]
    chosen = [code for code in others if ("bertopic" in code) == heavy]
    chosen = [code for code in chosen if "gensim" not in code or find_spec("gensim")]
    assert chosen
    for code in (first, *chosen):
        exec(code, names)
        assert len(names.pop("result").matches) >= 2, code


def test_pandas_reads_a_saved_model(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    result = build(subject_corpus(40), models={"lda": {"algorithm": "lda", "topics": 4}})
    result.save("reports/books")
    names = {}
    exec(*examples("saved-models.md"), names)
    assert names["terms"]["topic:1"].idxmax() == result.models["lda"].topic_keywords(0, 1)[0]
