from pathlib import Path

import pytest

from ltma_reports.config.load import load_config
from ltma_reports.config.names import file_stem, folder_name, name_after_paths
from ltma_reports.errors import InputError


@pytest.fixture
def load(tmp_path):
    def load(text, *overrides):
        path = tmp_path / "my.yaml"
        path.write_bytes(text if isinstance(text, bytes) else text.encode())
        return load_config(path, overrides)

    return load


def refusal(load, *arguments):
    with pytest.raises(InputError) as error:
        load(*arguments)
    return str(error.value)


def test_words_that_yaml_would_convert_stay_text(load):
    config = load("""
title: 2024-01-02
corpus: {path: a.csv, language: no, stop_words: [null, true, 007, 1e5], phrases: true}
models:
  no: {algorithm: lda, topics: 7, alpha: 1e-2}
  1.10: {algorithm: nmf, topics: [5, 10]}
checks: {baseline: no, candidate: 1.10-k5-s1, max_documents_moved: 0.3, max_new_topics: 0}
""")
    assert config.title == "2024-01-02"
    assert config.corpus.language == ("no",)
    assert config.corpus.stop_words == ("null", "true", "007", "1e5")
    assert config.corpus.phrases is True
    assert list(config.models) == ["no", "1.10"]
    assert (config.models["no"].topics, config.models["no"].alpha) == ((7,), 0.01)
    assert config.checks.limits == {"max_documents_moved": 0.3, "max_new_topics": 0}


def test_paths_start_at_the_config(load, tmp_path):
    config = load("corpus: data/a.csv\nmodels: {old: {path: ~draft}}\nmatching:\n")
    assert config.inputs == (tmp_path / "data" / "a.csv", tmp_path / "~draft")
    assert config.matching.keywords == 15


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
def test_files_as_editors_save_them(load, encoding):
    assert load("---\r\ntitle: Café\r\ncorpus: a.csv\r\n".encode(encoding)).title == "Café"


def test_all_problems_are_listed_with_their_lines(load):
    message = refusal(
        load,
        "corpus: a.csv\nmodels:\n  a: {algorithm: lda, topcs: 3}\n  b:\n    algorithm: nmf\n"
        "    topics:\n      - 5\n      - many\nreport: {text: some, keywords: 3}\n",
    )
    assert message.splitlines() == [
        "my.yaml, line 3: models.a.topcs: unknown key. Did you mean 'topics'?",
        "my.yaml, line 8: models.b.topics: found 'many'. Give a whole number.",
        "my.yaml, line 9: report.text: found 'some'. Use 'full', 'excerpts' or 'none'.",
        "my.yaml, line 9: report.keywords: this key belongs under `matching`.",
    ]


TWO = "corpus: a.csv\nmodels: {old: {path: x}, lda: {algorithm: lda}}\n"


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("", "nothing to report on"),
        ("- a\n", "key: value"),
        ("corpus: a\ntitle: x\ncorpus: b\n", "line 3: 'corpus' is already set on line 1"),
        (
            "report:\n  text: none\nreport:\n  text: full\n",
            "line 4: 'text' is already set on line 2",
        ),
        ("corpus: a\n---\ncorpus: b\n", "second document"),
        ("corpus: a\nmodels:\n\tlda: 1\n", "line 3: this is not valid YAML"),
        ("corpus: *.csv\n", "quotes"),
        ("corpus: !!python/name:os.getcwd\n", "tags are not read"),
        ("title: Café".encode("cp1252"), "Save it as UTF-8"),
        ("format: 2\ncorpus: a\n", "Upgrade"),
        ("corpus: {text: body}\n", "add `path`"),
        ("corpus: a\nmatching: {threshold: .nan}\n", "matching.threshold"),
        ("models: {lda: {algorithm: lda}}\n", "fitting needs texts"),
        ("models: {../x: {path: x}}\n", "cannot be blank or a path"),
        ("models: {Consensus: {path: x}}\n", "own consensus"),
        ("models: {lda: {path: x}, LDA: {path: y}}\n", "would share a folder"),
        ("corpus: a\nmodels: {a: {algorithm: lda, topics: [2, 3], seeds: 101}}", "202 runs"),
        ("corpus: a\nclustering: {proximity: {lsi: cosine}}\n", "Did you mean 'lsa'?"),
        ("corpus: a\nchecks: {baseline: lda}\n", "set `candidate` to one of: nmf, lsa"),
        (TWO + "checks: {baseline: olde}\n", "line 3: checks.baseline: no model is named"),
        (TWO + "checks: {candidate: lda, min_topics_kept: 0.8}\n", "Set `baseline`"),
        (TWO + "checks: {baseline: old, candidate: old}\n", "the baseline itself"),
        (TWO + "checks: {baseline: old, min_stability: 0.5}\n", "at least 2 seeds"),
        (TWO + "checks: {baseline: old, min_topics_kept: seed-noise}\n", "at least 3 seeds"),
        (TWO + "checks: {baseline: old, min_topics_kept: noise}\n", "'seed-noise'"),
        (
            "models: {a: {path: x}, b: {path: y}}\nchecks: {baseline: a, max_coherence_drop: 0}",
            "measured on texts",
        ),
    ],
)
def test_bad_configs_name_the_cause(load, text, expected):
    message = refusal(load, text)
    assert message.startswith("my.yaml")
    assert expected in message


def test_overrides(load):
    config = load(
        "corpus: a.csv\ntitle: old\nmatching: {keywords: 5}\nmodels:\n"
        "  v1.2: &lda {algorithm: lda, topics: 3}\n  copy: *lda\n  more: {<<: *lda, seed: 4}\n",
        "models.v1.2.topics=[4, 5]",
        "corpus.label=no",
        "title=Build #12: nightly",
        "matching.keywords=null",
        "report.max_size=1.2MB",
    )
    assert [model.topics for model in config.models.values()] == [(4, 5), (3,), (3,)]
    assert (config.corpus.path.name, config.corpus.label) == ("a.csv", "no")
    assert (config.title, config.matching.keywords) == ("Build #12: nightly", 15)
    assert config.report.max_size == 1_200_000


@pytest.mark.parametrize(
    ("override", "expected"),
    [
        ("report.txt=none", "my.yaml with --set: report.txt: unknown key. Did you mean 'text'?"),
        ("checks.min_topics_kept=", "write key=value"),
        ("title", "write key=value"),
        ("a." * 2000 + "b=1", "nesting"),
    ],
    ids=["unknown", "empty", "bare", "deep"],
)
def test_bad_overrides(load, override, expected):
    assert expected in refusal(load, "corpus: a.csv", override)


@pytest.mark.parametrize(
    ("paths", "names"),
    [
        (["a/lda", "a/nmf.csv.gz"], ["lda", "nmf"]),
        (["jan/lda", "feb/LDA"], ["jan-lda", "feb-LDA"]),
        (["jan/models/lda", "feb/models/lda"], ["jan-lda", "feb-lda"]),
        (["a/lda", "a/lda"], ["lda", "lda-2"]),
        (["jan/models/consensus", "jan/models/lda"], ["saved-consensus", "lda"]),
    ],
)
def test_models_are_named_after_their_paths(paths, names):
    assert name_after_paths([Path(path) for path in paths]) == names


def test_names_that_some_system_cannot_store():
    names = ["R&D @x", "</b>", "a|b", "CON", "end.", ".git"]
    assert [folder_name(name) for name in names] == [
        "R&D @x",
        "__b_",
        "a_b",
        "_CON",
        "end_",
        "_git",
    ]
    assert file_stem(Path("v1.10")) == "v1.10"
