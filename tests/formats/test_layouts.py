"""The same model as each tool saves it, under names that say little."""

import json

import numpy as np
import pandas as pd
import pytest

from ltma_reports import InputError, compare
from ltma_reports.models.formats.read import read_models
from tests.formats import tiny
from tests.formats.tiny import (
    IDS,
    KEYWORDS,
    MIXTURES,
    TERMS,
    TOPICS,
    WEIGHTS,
    assert_is_the_model,
    lines,
    read,
    write,
)

VOCABULARY = "\n".join(TERMS) + "\n"


def test_plain_tables_without_weights(tmp_path):
    keywords = [row[:2] for row in tiny.keyword_rows()]
    documents = [("document", "topic"), *zip(IDS, TOPICS, strict=True)]
    found = read(tiny.plain(tmp_path, keywords, documents))
    assert_is_the_model(found, mixtures=False, ids=IDS)
    assert found.term_weights is None
    assert found.mixtures is None


def test_a_model_column_holds_several_models(tmp_path):
    def twice(rows):
        return [("model", *rows[0]), *((name, *row) for name in ("x", "y") for row in rows[1:])]

    found = read_models(
        tiny.plain(tmp_path, twice(tiny.keyword_rows()), twice(tiny.document_rows()))
    )
    assert list(found) == ["x", "y"]
    assert_is_the_model(found["y"], ids=IDS)


def test_a_corpus_and_notes_beside_the_model_are_passed_over(tmp_path):
    corpus = [("id", "topic", "text"), *zip(IDS, TOPICS, tiny.TEXTS, strict=True)]
    write(
        tiny.plain(tmp_path), {"texts.csv": corpus, "README": "My run\n", "a.png": b"\x89PNG\0\0"}
    )
    assert_is_the_model(read(tmp_path), ids=IDS)


@pytest.mark.parametrize("scale", [np.array, np.log])
@pytest.mark.parametrize("dialect", [{}, {"sep": ";", "decimal": ","}], ids=["csv", "csv2"])
def test_tidytext(tmp_path, scale, dialect):
    beta = [(k + 1, t, scale(WEIGHTS)[k, v]) for v, t in enumerate(TERMS) for k in range(3)]
    gamma = [(d, k + 1, scale(MIXTURES)[n, k]) for k in range(3) for n, d in enumerate(IDS)]
    for name, rows, columns in (
        ("a", beta, "topic term beta"),
        ("b", gamma, "document topic gamma"),
    ):
        frame = pd.DataFrame(rows, columns=columns.split(), index=range(1, len(rows) + 1))
        frame.to_csv(tmp_path / f"{name}.csv", quoting=2, **dialect)
    assert_is_the_model(read(tmp_path), ids=IDS, first=1)


def test_stm_gives_terms_for_each_level(tmp_path):
    rows = [(*row, level) for level in "ab" for row in tiny.keyword_rows()[1:]]
    found = read(write(tmp_path, {"a.csv": [("topic", "term", "beta", "y.level"), *rows]}))
    assert found.keywords(5) == KEYWORDS


COLUMNS = ["Topic 1", "Topic 2", "Topic 3"]
WIDE_TERMS = {
    "words down": pd.DataFrame(np.transpose(KEYWORDS), range(1, 5), COLUMNS),
    "words across": pd.DataFrame(KEYWORDS, COLUMNS),
    "weights down": pd.DataFrame(WEIGHTS.T, TERMS, COLUMNS),
    "weights across": pd.DataFrame(WEIGHTS, [1, 2, 3], TERMS),
    "lists": pd.DataFrame({"topic": [1, 2, 3], "keywords": map(", ".join, KEYWORDS)}),
}


@pytest.mark.parametrize("layout", WIDE_TERMS)
@pytest.mark.parametrize("suffix", ["csv", "xlsx", "parquet"])
def test_wide_tables(tmp_path, layout, suffix):
    documents = pd.DataFrame(MIXTURES, IDS, ["V1", "V2", "V3"])
    for name, frame in (("a", WIDE_TERMS[layout]), ("b", documents)):
        frame = frame.rename(columns=str)
        getattr(frame, f"to_{suffix.replace('xlsx', 'excel')}")(tmp_path / f"{name}.{suffix}")
    assert_is_the_model(read(tmp_path), ids=IDS, first=1)


def test_lda_c(tmp_path):
    logs = np.where(tiny.COUNTS > 0, np.log(WEIGHTS), -100)
    files = {
        "final.beta": lines((["", *row] for row in logs), " "),
        "final.gamma": lines(MIXTURES * 50, " "),
        "000.beta": lines((["", *row] for row in logs[::-1]), " "),
        "000.gamma": lines(MIXTURES[::-1] * 50, " "),
        "final.other": "num_topics 3\nnum_terms 12\nalpha 0.1\n",
        "likelihood.dat": "-1200.5\t1.0e-01\n-1100.5\t1.0e-02\n",
        "word-assignments.dat": "002 0001:00 0003:02\n002 0004:01 0005:02\n",
        "words.txt": VOCABULARY,
    }
    assert_is_the_model(read(write(tmp_path, files)))


@pytest.mark.parametrize("turned", [False, True])
@pytest.mark.parametrize("suffix", ["npy", "txt", "csv"])
def test_bare_matrices(tmp_path, suffix, turned):
    for name, matrix in (("a", WEIGHTS), ("b", MIXTURES)):
        path, matrix = tmp_path / f"{name}.{suffix}", matrix.T if turned else matrix
        if suffix == "npy":
            np.save(path, matrix)
        else:
            np.savetxt(path, matrix, delimiter="," if suffix == "csv" else " ")
    write(tmp_path, {"vocab.txt": VOCABULARY, "ids.txt": "\n".join(IDS)})
    assert_is_the_model(read(tmp_path), ids=IDS)


def test_octis(tmp_path):
    arrays = {
        "topics": np.array(KEYWORDS),
        "topic-word-matrix": WEIGHTS,
        "topic-document-matrix": MIXTURES.T,
        "test-topic-document-matrix": MIXTURES.T[:, :2],
    }
    np.savez_compressed(tmp_path / "0_0_0.npz", **arrays)
    assert_is_the_model(read(tmp_path))
    write(tmp_path, {"vocabulary.json": json.dumps(dict(enumerate(TERMS)))})
    assert read(tmp_path).terms == tuple(TERMS)


def test_ldavis_input(tmp_path):
    saved = {
        "phi": WEIGHTS.tolist(),
        "theta": MIXTURES.tolist(),
        "doc.length": [10] * 10,
        "vocab": TERMS,
        "term.frequency": [5] * 12,
    }
    assert_is_the_model(read(write(tmp_path, {"a": json.dumps(saved)})), first=1)


@pytest.mark.parametrize("around", ["{}", "<script>var ldavis_el1_data = {};\nrun()</script>"])
def test_ldavis_prepared_gives_the_models_own_ids_back(tmp_path, around):
    order = [3, 1, 2]
    rows = [("whale", "Default", 30)] + [
        (word, f"Topic{shown}", -1 - rank)
        for shown, topic in enumerate(order, 1)
        for rank, word in enumerate(KEYWORDS[topic - 1])
    ]
    table = dict(zip(("Term", "Category", "logprob"), zip(*rows, strict=True), strict=True))
    saved = json.dumps({"mdsDat": {}, "tinfo": table, "R": 4, "topic.order": order})
    found = read(write(tmp_path, {"a": around.format(saved)}))
    assert (found.topics, found.keywords(4), found.top_topics) == (("1", "2", "3"), KEYWORDS, None)


def bertopic_folder(folder, lists=KEYWORDS, score=0.5, with_weights=False, **more):
    words = {
        str(k): [[w, score] for w in listed] for k, listed in enumerate([("the",), *lists], -1)
    }
    saved = {
        "topic_representations": {k: [*listed, ["", 0.00001]] for k, listed in words.items()},
        "topics": [-1] * 4 + TOPICS[4:],
        "topic_labels": {k: f"{k}_{listed[0][0]}" for k, listed in words.items()},
        "custom_labels": None,
        "_outliers": 1,
        "a_later_key": {},
    }
    write(folder, {"topics.json": json.dumps(saved | more)})
    if with_weights:
        from safetensors.numpy import save_file
        from scipy.sparse import csr_array

        matrix = csr_array(np.vstack([np.ones(12), tiny.COUNTS]))
        parts = {
            name: np.array(getattr(matrix, name)) for name in ("indptr", "indices", "data", "shape")
        }
        save_file(parts, folder / "ctfidf.safetensors")
        vocabulary = {"vocab": {term: TERMS.index(term) for term in TERMS[::-1]}}
        config = json.dumps({"ctfidf_model": {}, "vectorizer_model": vocabulary})
        write(folder, {"ctfidf_config.json": config})
    return folder


def test_bertopics_outliers_are_no_topic_and_their_share_is_shown(tmp_path):
    result = tiny.against_clean(bertopic_folder(tmp_path, custom_labels=["Rest", "A", "B", "C"]))
    found = result.models["given"]
    assert (found.topics, found.topic_names) == (("0", "1", "2"), ("A", "B", "C"))
    assert found.keywords(5) == KEYWORDS
    assert found.top_topics.tolist() == [-1] * 4 + TOPICS[4:]
    assert "40% of its documents without a topic" in tiny.said(result)


@pytest.mark.parametrize("with_weights", [False, True])
def test_a_written_label_is_a_name_and_no_keyword(tmp_path, with_weights):
    labels = ("Life at sea", "Baking", "The law")
    folder = bertopic_folder(
        tmp_path, [(label,) for label in labels], 1, with_weights, topics=TOPICS
    )
    result = tiny.against_clean(folder)
    assert result.models["given"].topic_names == labels
    assert result.models["given"].keywords(4) == (KEYWORDS if with_weights else [()] * 3)
    assert ("documents only" in tiny.said(result)) != with_weights


@pytest.mark.parametrize("both", [False, True])
def test_bertopics_tables_find_their_documents_by_text(tmp_path, both):
    info = pd.DataFrame(
        {
            "Topic": range(3),
            "Name": [f"{k}_x" for k in range(3)],
            "Representation": map(list, KEYWORDS),
        }
    )
    texts = [f'{text};\n"and; more"' for text in tiny.TEXTS]
    documents = pd.DataFrame({"Document": texts, "Topic": TOPICS}).merge(info, how="left")
    documents.to_csv(tmp_path / "a.csv", index=False)
    if both:
        info.assign(Count=3).to_csv(tmp_path / "b.csv")
    result = compare({"a": tmp_path}, texts[::-1])
    assert_is_the_model(result.models["a"], mixtures=False)
    assert result.study.runs["a"].model.top_topics.tolist() == TOPICS[::-1]


@pytest.mark.parametrize(
    ("files", "message"),
    [
        ({}, "holds no topic model.*keywords.csv"),
        ({"a.csv": "topic,term\n"}, "a.csv has a header but no rows"),
        ({"a.json": '{"topic_representations": {"0": [["a", '}, "a.json, line 1.*cut short"),
        ({"a.json": '{"topic_sizes": {}}'}, "a.json lacks part of a BERTopic model"),
        ({"a.csv": "topic,term\n0,\n1,\n"}, "a.csv gives no topic any keywords"),
        ({"a.gz": b"\x1f\x8b\x08\0\0"}, "a.gz cannot be read"),
        ({"a.rds": b"X\n\0\0\0\3"}, "R data.*tidytext"),
        ({"a.mallet": b"\xac\xed\0\5"}, "--output-state"),
        ({"beta.txt": "0.5 0.2 0.3\n0.1 0.1 0.8\n"}, "no vocabulary"),
    ],
)
def test_what_cannot_be_read_says_why(tmp_path, files, message):
    with pytest.raises(InputError, match=f"(?s){message}"):
        read(write(tmp_path, files))


def test_a_column_for_each_of_many_terms(tmp_path):
    terms = ["name", "topic", "word", "count", "id", *(f"filler{n}" for n in range(12_000)), *TERMS]
    weights = np.hstack([np.full((3, len(terms) - 12), 1 / 3e6), WEIGHTS])
    pd.DataFrame(weights, columns=terms).to_csv(tmp_path / "a.csv")
    found = read(tmp_path)
    assert (found.terms, found.keywords(4)) == (tuple(terms), KEYWORDS)


def test_the_models_of_one_path_get_its_name_only_beside_others(tmp_path):
    for name in ("x", "y"):
        tiny.plain(tmp_path / "runs" / name)
    alone = compare([tmp_path / "runs"])
    assert list(alone.models) == ["x", "y"]
    assert "PATH#x" in alone.study.runs["y"].notes[-1]
    both = compare({"all": tmp_path / "runs", "one": f"{tmp_path}/runs#y"})
    assert list(both.models) == ["all-x", "all-y", "one"]


@pytest.mark.parametrize("header", ["topic,share", "topics,coherence", "topic,size,share"])
def test_a_table_of_scores_beside_the_model_is_passed_over(tmp_path, header):
    rows = [(topic, *[0.25] * header.count(",")) for topic in range(3)]
    write(tiny.plain(tmp_path), {"scores.csv": [header.split(","), *rows]})
    assert_is_the_model(read(tmp_path), ids=IDS)


def test_a_row_of_totals_is_no_document(tmp_path):
    rows = [
        ("document", *COLUMNS),
        *zip(IDS, *MIXTURES.T, strict=True),
        ("Total", *MIXTURES.sum(0)),
    ]
    assert_is_the_model(
        read(tiny.plain(tmp_path, tiny.keyword_rows((1, 2, 3)), rows)), ids=IDS, first=1
    )
