"""Every output of MALLET, under names that say nothing."""

import gzip

import numpy as np
import pytest

from ltma_reports import InputError
from ltma_reports.models.formats.read import read_models
from tests.formats.tiny import (
    COUNTS,
    KEYWORDS,
    MIXTURES,
    TERMS,
    TOPICS,
    against_clean,
    assert_is_the_model,
    lines,
    matched,
    perfect,
    read,
    write,
)

FILES = [f"d {row}.txt" for row in range(10)]
NAMES = [f"file:/home/someone/my%20texts/d%20{row}.txt" for row in range(10)]
HEADER = "#doc name topic proportion ...\n"


def keys(alphas=("0.5", "0.25", "0.25"), lists=KEYWORDS):
    listed = ("".join(f"{word} " for word in words) for words in lists)
    return lines(zip(range(len(lists)), alphas, listed, strict=True), "\t")


def dense(mixtures=MIXTURES, names=NAMES):
    return lines(([n, names[n], *(f"{v:E}" for v in row)] for n, row in enumerate(mixtures)), "\t")


def pairs(most=3, gap="\t", header=HEADER):
    def ranked(row):
        return [cell for topic in np.argsort(-row)[:most] for cell in (topic, row[topic])]

    return header + lines(([n, NAMES[n], *ranked(row), ""] for n, row in enumerate(MIXTURES)), gap)


def weights():
    rows = ((k, term, COUNTS[k, v] + 0.01) for k in range(3) for v, term in enumerate(TERMS))
    return lines(rows, "\t")


def counts(terms=TERMS):
    items = (f"{column.argmax()}:{column.max()}" for column in COUNTS.T)
    return lines(zip(range(12), terms, items, strict=True), " ")


def state(source=lambda row: "NA", skip=None, lists=KEYWORDS):
    rows = [
        (row, source(row), place, TERMS.index(word), word, topic)
        for row, topic in enumerate(TOPICS)
        for place, word in enumerate(np.repeat(lists[topic], [4, 3, 2, 1]))
        if row != skip
    ]
    head = "#doc source pos typeindex type topic\n#alpha : 0.5 0.25 0.25 \n#beta : 0.01\n"
    return gzip.compress((head + lines(rows, " ")).encode())


@pytest.mark.parametrize(
    "terms", [keys(), keys(("0,5", "1.234,5", "1,234.5")), weights(), counts()]
)
@pytest.mark.parametrize(
    "documents",
    [dense(), HEADER + dense(), pairs(), pairs(gap=" ", header=HEADER.replace("name", "source"))],
    ids=["dense", "inferred", "pairs", "old pairs"],
)
def test_each_file_of_terms_goes_with_each_of_documents(tmp_path, terms, documents):
    assert_is_the_model(read(write(tmp_path, {"a": terms, "b": documents})), ids=FILES)


def test_all_outputs_together_are_one_model(tmp_path):
    files = {"a": keys(), "b": dense(), "c": weights(), "d": counts(), "e": state()}
    result = against_clean(write(tmp_path, files), matching={"keywords": 4})
    assert_is_the_model(result.models["given"], ids=FILES)
    assert result.models["given"].origin.notes == ()
    assert [match[:2] for match in matched(result)] == [match[:2] for match in perfect()]


@pytest.mark.parametrize("encoding", ["cp1252", "utf-8-sig", "utf-16"])
def test_any_charset_and_line_end(tmp_path, encoding):
    files = {"a": keys(), "b": pairs(), "c": counts(), "d": weights()}
    saved = {name: text.replace("\n", "\r\n").encode(encoding) for name, text in files.items()}
    assert_is_the_model(read(write(tmp_path, saved)), ids=FILES)


def test_keyword_lists_may_be_short_or_empty(tmp_path):
    found = read(write(tmp_path, {"a": keys(lists=[(), ("1990",), KEYWORDS[2]])}))
    assert found.keywords(4) == [(), ("1990",), KEYWORDS[2]]


def test_an_empty_document_has_the_prior_and_so_no_topic(tmp_path):
    mixtures = np.vstack([[0.5, 0.25, 0.25], MIXTURES[1:]])
    found = read(write(tmp_path, {"a": keys(), "b": dense(mixtures)}))
    assert found.top_topics.tolist() == [-1, *TOPICS[1:]]


def test_no_name_is_no_id(tmp_path):
    found = read(write(tmp_path, {"a": keys(), "b": dense(names=["no-name"] * 10)}))
    assert_is_the_model(found)


def test_pairs_may_be_cut_short(tmp_path):
    found = read(write(tmp_path, {"a": keys(), "b": pairs(most=1)}))
    np.testing.assert_array_equal(found.mixtures, np.eye(3)[TOPICS])


def test_four_dense_columns_are_not_two_pairs(tmp_path):
    found = read(write(tmp_path, {"a": HEADER + dense([[0.1, 0.2, 0.3, 0.4], [1, 0, 0, 0]])}))
    assert (found.topic_count, found.top_topics.tolist()) == (4, [3, 0])


def test_words_may_hold_colons_and_quotes(tmp_path):
    terms = ["10:30", 'say"', *TERMS[2:]]
    assert read(write(tmp_path, {"a": counts(terms)})).terms == tuple(terms)


def test_the_state_alone_gives_both_matrices(tmp_path):
    found = read(write(tmp_path, {"a": state(lambda row: f"/home/some one/texts/d {row}.txt")}))
    assert_is_the_model(found, mixtures=False, ids=FILES)
    np.testing.assert_allclose(found.mixtures[0], np.array([10.5, 0.25, 0.25]) / 11, rtol=1e-6)


def test_an_empty_document_keeps_its_row_in_the_state(tmp_path):
    found = read(write(tmp_path, {"a": state(skip=3)}))
    assert found.top_topics.tolist() == [*TOPICS[:3], -1, *TOPICS[4:]]


def test_topic_docs_are_not_taken_for_doc_topics(tmp_path):
    rows = [
        (k, n, NAMES[n], f"{MIXTURES[n, k]:f}".replace(".", ","))
        for k in range(3)
        for n in range(10)
    ]
    files = {"a": keys(), "b": "#topic doc name proportion ...\n" + lines(rows, " ")}
    assert_is_the_model(read(write(tmp_path, files)), ids=FILES)
    assert_is_the_model(read(write(tmp_path, {"c": dense()})), ids=FILES)


@pytest.mark.parametrize(
    ("text", "cut"),
    [(dense(), "\t1.000000E-01"), (pairs(), "\t0.2"), (weights(), "\tflour"), (keys(), "\t0.25")],
)
def test_a_line_that_lacks_a_field_is_named(tmp_path, text, cut):
    rows = text.split("\n")
    rows[2] = rows[2].replace(cut, "", 1)
    assert rows != text.split("\n")
    with pytest.raises(InputError, match=r"out\.txt, line 3"):
        read(write(tmp_path, {"out.txt": "\n".join(rows)}))


def test_a_file_of_another_run_is_outvoted_or_an_error(tmp_path):
    files = {"keys": keys(), "old.gz": state(lists=KEYWORDS[::-1])}
    with pytest.raises(InputError, match=r"keys and old\.gz are not from the same run"):
        read(write(tmp_path, files))
    found = read(write(tmp_path, {"counts": counts(), "documents": dense()}))
    assert_is_the_model(found, ids=FILES)
    assert "old.gz was left out" in found.origin.notes[0]


def test_two_runs_in_one_folder_are_sorted_by_their_names(tmp_path):
    files = {
        "jan-keys.txt": keys(),
        "jan-composition.txt": dense(),
        "feb-keys.txt": keys(lists=KEYWORDS[::-1]),
        "feb-composition.txt": dense(MIXTURES[:, ::-1]),
    }
    found = read_models(write(tmp_path, files))
    assert list(found) == ["feb", "jan"]
    assert found["feb"].top_topics.tolist() == [2 - topic for topic in TOPICS]
    for path in (f"{tmp_path}#jan", tmp_path / "jan-keys.txt"):
        assert_is_the_model(read(path), ids=FILES)
    with pytest.raises(InputError, match=f"Name one as {tmp_path.name}#feb"):
        read(f"{tmp_path}#march")
