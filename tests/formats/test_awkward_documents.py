"""How the documents of models are found among each other's and the corpus's."""

import numpy as np
import pandas as pd
import pytest

from ltma_reports import InputError, TopicModel, build, compare
from tests.formats import tiny
from tests.formats.tiny import IDS, MIXTURES, TEXTS, TOPICS, against_clean, matched, perfect, said
from tests.support import subject_corpus


def test_topics_keep_their_own_ids_in_natural_order(tmp_path):
    a, b = (
        tiny.plain(tmp_path / name, tiny.keyword_rows(ids), tiny.document_rows(ids))
        for name, ids in (("a", (10, 0, 2)), ("b", (1, 2, 3)))
    )
    result = compare([a, b])
    assert result.models["a"].topics == ("0", "2", "10")
    assert [match[:2] for match in matched(result)] == [("0", "2"), ("10", "1"), ("2", "3")]
    assert result.documents["topic:a"].tolist()[:3] == ["10", "0", "2"]


def test_ten_texts_and_nine_rows_give_both_counts():
    with pytest.raises(InputError, match=r"10 documents.*9 rows"):
        compare({"a": tiny.model(mixtures=MIXTURES[:9], document_ids=None)}, TEXTS)


def test_rows_and_vocabulary_may_be_in_any_order():
    rows, columns = (np.random.default_rng(0).permutation(size) for size in (10, 12))
    shuffled = tiny.model(
        term_weights=tiny.WEIGHTS[:, columns],
        terms=np.array(tiny.TERMS)[columns],
        mixtures=MIXTURES[rows],
        document_ids=np.array(IDS)[rows],
    )
    result = against_clean(shuffled)
    assert matched(result) == perfect()
    assert (result.matches[["similarity", "dmf_a", "dmf_b"]] == 1).all(axis=None)


def test_texts_find_their_rows_in_a_corpus_that_was_sorted_and_grew():
    texts = ["whale and butter, new", *TEXTS[::-1]]
    result = compare({"a": tiny.model(document_ids=None, texts=TEXTS)}, texts)
    assert result.study.runs["a"].model.top_topics.tolist() == [-1, *TOPICS[::-1]]


def test_007_and_7_are_different_documents(tmp_path):
    ids = ["007", "7", "7.0", "NA", "1e5", "100000", "true", "null", "nan", "07"]
    folder = tiny.plain(tmp_path, documents=tiny.document_rows(documents=ids))
    result = compare(
        {"a": folder, "b": tiny.model(mixtures=MIXTURES[::-1], document_ids=ids[::-1])}
    )
    assert result.documents["document"].tolist() == ids
    assert (result.matches["dmf_a"] == 1).all()


@pytest.mark.parametrize("weighted", [True, False])
def test_a_repeated_id_is_named(tmp_path, weighted):
    ids = [*IDS[:9], "d4"]
    rows = [("document", "topic"), *zip(ids, TOPICS, strict=True)]
    rows = tiny.document_rows(documents=ids) if weighted else rows
    with pytest.raises(InputError, match=r"documents\.csv.*'d4'"):
        against_clean(tiny.plain(tmp_path, documents=rows))


@pytest.mark.parametrize("pattern", ["c:\\bruno\\{}.txt", "/Users/bruno/x/{}.txt", "{}.txt", "{}"])
def test_the_same_files_under_two_folders_join_and_no_folder_is_shown(tmp_path, pattern):
    a = tiny.model(document_ids=[f"file:/home/alice/x/{name}.txt" for name in IDS])
    b = tiny.model(mixtures=MIXTURES[::-1], document_ids=map(pattern.format, IDS[::-1]))
    result = compare({"a": a, "b": b})
    assert matched(result) == perfect()
    assert (result.matches["dmf_a"] == 1).all()
    result.save(tmp_path)
    written = [path.read_bytes() for path in tmp_path.rglob("*.*") if path.suffix != ".html"]
    names = [*result.documents["document"], *tiny.read(tmp_path / "models/b").document_ids]
    assert not any(user in name for name in names for user in ("alice", "bruno"))
    assert not any(user in data for data in written for user in (b"alice", b"bruno"))


@pytest.mark.parametrize(("common", "reason"), [(0, "no documents"), (2, "only 2 documents")])
def test_few_documents_in_common_leave_keywords_only(common, reason):
    a, b = (
        tiny.model(
            mixtures=np.tile(MIXTURES, (10, 1)),
            document_ids=[*IDS[:common], *(f"{name}{row}" for row in range(100 - common))],
        )
        for name in "ab"
    )
    result = compare({"a": a, "b": b})
    assert matched(result) == perfect(kind="similarity-only")
    assert "keywords only" in said(result)
    assert f"{reason} in common" in said(result)


@pytest.mark.parametrize("shuffled", [False, True])
def test_misaligned_rows_are_called_out_and_not_counted_as_disagreement(shuffled):
    rng = np.random.default_rng(0)
    mixtures = np.tile(MIXTURES, (30, 1))
    a = tiny.model(mixtures=mixtures, document_ids=None)
    b = tiny.model(mixtures=rng.permutation(mixtures) if shuffled else mixtures, document_ids=None)
    result = compare({"a": a, "b": b})
    assert ("different orders" in said(result)) == shuffled
    assert matched(result) == perfect(kind="similarity-only" if shuffled else "complete")
    assert result.matches["dmf_a"].isna().all() == shuffled


def test_a_corpus_in_another_order_than_the_rows_is_called_out():
    corpus = subject_corpus()
    fitted = build(corpus, models={"nmf": {"algorithm": "nmf", "topics": 4}}).models["nmf"]
    bare = TopicModel.from_arrays(fitted.term_weights, fitted.terms, fitted.mixtures)
    assert "order" not in said(compare({"a": bare, "b": bare}, corpus))
    shuffled = corpus.sample(frac=1, random_state=0)
    assert "another order than the corpus" in said(compare({"a": bare, "b": bare}, shuffled))


def test_a_model_of_passages_joins_the_unsplit_file(tmp_path):
    corpus = subject_corpus(24)
    corpus.to_csv(tmp_path / "texts.csv", index=False)
    first = build(corpus, passages=11, models={"nmf": {"algorithm": "nmf", "topics": 4}})
    first.save(tmp_path / "old")
    again = compare({"old": tmp_path / "old/models/nmf"}, tmp_path / "texts.csv")
    assert len(again.documents) == 72
    assert again.documents["topic:old"].tolist() == first.documents["topic:nmf"].tolist()


def test_long_documents_stay_whole_for_a_model_from_elsewhere():
    result = compare({"a": tiny.model(document_ids=None)}, [f"{text} " * 600 for text in TEXTS])
    assert result.study.runs["a"].model.top_topics.tolist() == TOPICS


@pytest.mark.parametrize("first", [0, 101])
def test_row_numbers_never_join_as_ids(first):
    corpus = pd.DataFrame({"id": [str(first + n) for n in range(10)], "text": TEXTS})
    result = compare({"a": tiny.model(document_ids=range(1, 11))}, corpus)
    assert result.study.runs["a"].model.top_topics.tolist() == TOPICS
