"""Awkward numbers and shapes in a model, each through `compare`."""

import json

import numpy as np
import pandas as pd
import pytest

from ltma_reports import InputError, TopicModel, compare
from tests.formats import tiny
from tests.formats.tiny import MIXTURES, TERMS, TOPICS, WEIGHTS, against_clean, matched, perfect


@pytest.mark.parametrize(
    "scale", [lambda m: m * 0.99, lambda m: m * 1.0001, lambda m: m * 37, np.log]
)
def test_weights_on_any_scale_give_distributions(tmp_path, scale):
    rows = [(k, term, scale(WEIGHTS)[k, v]) for k in range(3) for v, term in enumerate(TERMS)]
    documents = tiny.document_rows(mixtures=scale(MIXTURES))
    result = against_clean(tiny.plain(tmp_path, [("topic", "term", "weight"), *rows], documents))
    tiny.assert_is_the_model(result.models["given"], ids=tiny.IDS)
    assert matched(result) == perfect()


@pytest.mark.parametrize("row", [0, 1 / 3])
def test_a_row_without_a_preference_is_unassigned_and_later_rows_keep_their_ids(tmp_path, row):
    mixtures = MIXTURES.copy()
    mixtures[1] = row
    result = against_clean(tiny.plain(tmp_path, documents=tiny.document_rows(mixtures=mixtures)))
    topics = result.documents.set_index("document")["topic:given"].astype(object).fillna("")
    assert topics.to_dict() == dict(zip(tiny.IDS, map(str, TOPICS), strict=True)) | {"d1": ""}
    check = result.study.comparability["given", "clean"]
    assert (check.sides[0].unassigned, check.common_documents) == (1, 9)


def test_a_blank_text_is_unassigned_whatever_the_library_gave_it():
    texts = ["  ", *tiny.TEXTS[1:]]
    result = against_clean(tiny.model(), pd.DataFrame({"id": tiny.IDS, "text": texts}))
    assert result.study.runs["given"].model.top_topics.tolist() == [-1, *TOPICS[1:]]


@pytest.mark.parametrize("bad", ["NaN", "inf", "-Inf", "NA", ""])
@pytest.mark.parametrize("name", ["keywords", "documents"])
def test_a_weight_that_is_no_number_is_named(tmp_path, name, bad):
    rows = tiny.keyword_rows() if name == "keywords" else tiny.document_rows()
    rows[4] = (*rows[4][:2], bad)
    with pytest.raises(InputError, match=rf"{name}\.csv, line 5: expected a number"):
        against_clean(tiny.plain(tmp_path, **{name: rows}))


@pytest.mark.parametrize("bad", [np.nan, np.inf])
def test_a_bad_number_in_an_array_is_named(tmp_path, bad):
    mixtures = MIXTURES.copy()
    mixtures[6, 1] = bad
    np.savez(tmp_path / "m.npz", topic_word=WEIGHTS, vocab=TERMS, doc_topic=mixtures)
    with pytest.raises(InputError, match=r"m\.npz, row 7"):
        against_clean(tmp_path)


def test_a_topic_without_words_or_documents_is_listed_and_unmatched(tmp_path):
    keywords = [*tiny.keyword_rows(), (3, "whale", 0.5), (3, "ship", 0.4)]
    documents = [*tiny.document_rows(), ("extra", 4, 1.0)]
    folder = tiny.plain(tmp_path, keywords, documents)
    result = compare({"a": folder, "b": folder})
    assert result.models["a"].topics == ("0", "1", "2", "3", "4")
    assert result.study.pairs["a", "b"].unmatched == ((3, 4), (3, 4))


def random_model(topics, documents, seed):
    rng = np.random.default_rng(seed)
    terms = [f"word{number}" for number in range(40)]
    return TopicModel.from_arrays(rng.random((topics, 40)), terms, rng.random((documents, topics)))


@pytest.mark.parametrize(
    "models",
    [
        (random_model(1, 8, 0), random_model(1, 8, 1)),
        (random_model(2, 60, 0), random_model(50, 60, 1)),
        (random_model(9, 2, 0), random_model(7, 2, 1)),
        (tiny.model(term_weights=WEIGHTS[[0, 0, 0]]), tiny.model()),
    ],
    ids=["1 against 1", "2 against 50", "more topics than documents", "identical topics"],
)
def test_extreme_shapes_give_a_report_without_nan(tmp_path, models):
    result = compare(dict(zip("ab", models, strict=True)))
    result.save(tmp_path)
    assert np.isfinite(result.matches[["similarity", "dmf_a", "dmf_b"]].to_numpy(float)).all()
    json.loads((tmp_path / "data/summary.json").read_bytes(), parse_constant=pytest.fail)
    assert "nan" not in (tmp_path / "summary.md").read_text("utf-8").lower().split()


def test_too_many_topics_name_the_limit():
    with pytest.raises(InputError, match="limit of 5,000"):
        against_clean([["word"]] * 5001)


@pytest.mark.parametrize("concept", range(3))
def test_flipping_a_concept_changes_no_match(tmp_path, concept):
    weights, mixtures = WEIGHTS - 0.03, MIXTURES - 0.15
    signs = np.where(np.arange(3) == concept, -1, 1)
    np.savez(tmp_path / "m.npz", h=weights * signs[:, None], vocab=TERMS, w=mixtures * signs)
    lsa = tiny.model(term_weights=weights, mixtures=mixtures)
    flipped = compare({"a": tmp_path, "b": lsa})
    assert flipped.models["a"].signed
    assert matched(flipped) == perfect()
    pd.testing.assert_frame_equal(flipped.matches, compare({"a": lsa, "b": lsa}).matches)


def test_assignments_win_over_probabilities(tmp_path):
    assigned = [("document", "topic"), *zip(tiny.IDS[::-1], TOPICS[::-1], strict=True)]
    folder = tiny.plain(tmp_path, documents=tiny.document_rows(mixtures=np.roll(MIXTURES, 1, 1)))
    result = against_clean(tiny.write(folder, {"assigned.csv": assigned}))
    assert result.models["given"].mixtures is not None
    assert matched(result) == perfect()


def test_mixtures_that_omit_small_topics_are_filled_with_zeros(tmp_path):
    rows = [row for row in tiny.document_rows() if row[2] != 0.1]
    result = against_clean(tiny.plain(tmp_path, documents=rows))
    expected = np.where(MIXTURES > 0.15, MIXTURES / 0.9, 0)
    np.testing.assert_allclose(result.models["given"].mixtures, expected, atol=1e-6)


@pytest.mark.parametrize("listed", [False, True])
def test_dead_topics_are_empty_and_never_match(tmp_path, listed):
    source = tiny.model(term_weights=np.vstack([WEIGHTS, np.full(12, 1 / 12)]), mixtures=None)
    if listed:
        rows = [*tiny.keyword_rows(), *((3, word, 0.0001) for word in TERMS[:4])]
        source = tiny.write(tmp_path, {"keywords.csv": rows})
    result = compare({"a": source, "b": source})
    assert result.models["a"].empty.tolist() == [False, False, False, True]
    assert matched(result) == perfect(kind="similarity-only")


@pytest.mark.parametrize(
    "dead", ["000 10 aaron aback abbey able about above", "zulu zoo zone zero youth young york yet"]
)
def test_a_dead_topic_shows_even_without_weights(dead):
    lists = [*tiny.KEYWORDS, dead.split()]
    assert matched(compare({"a": lists, "b": lists})) == perfect(kind="similarity-only")
