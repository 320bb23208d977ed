"""The overview's results say no more than the figures show."""

import numpy as np
import pytest

from ltma_reports import build, compare
from ltma_reports.analysis.accuracy import Accuracy, Curve
from ltma_reports.analysis.findings import consensus
from tests.support import COMMON_WORDS, SUBJECTS, ranked_model, subject_corpus

CORPUS = subject_corpus(200)
LISTS = [words.split()[:10] for words in SUBJECTS.values()]
JUMBLED = [list(words) for words in np.array(LISTS).T.reshape(4, 10)]
BLURRED = [words[:8] + LISTS[topic - 1][:2] for topic, words in enumerate(LISTS)]
TRUE = np.arange(200) % 4
HALF_RIGHT = np.where(np.arange(200) < 100, TRUE, np.arange(200) // 4 % 4)


def finding(result, kind):
    return next(found for found in result.findings if found.kind == kind)


@pytest.mark.parametrize(
    ("a", "b", "headline"),
    [
        ((LISTS, TRUE), (LISTS, TRUE), "a and b score about the same."),
        ((JUMBLED, TRUE), (LISTS, TRUE), "The topics of a hang together poorly."),
        ((BLURRED, TRUE), (LISTS, TRUE), "Of the two, b scores better."),
        ((LISTS, TRUE), (LISTS, HALF_RIGHT), "Of the two, a scores better."),
        ((BLURRED, TRUE), (LISTS, HALF_RIGHT), "Each of the two models scores better in its own"),
    ],
)
def test_which_model_scores_better(a, b, headline):
    result = compare({"a": ranked_model(*a), "b": ranked_model(*b)}, CORPUS)
    assert finding(result, "choice").headline.startswith(headline)


def test_the_main_finding_counts_topics_splits_and_moves():
    halved = np.where(np.arange(200) % 8 == 4, 4, TRUE)
    result = compare(
        {"a": ranked_model(LISTS, TRUE), "b": ranked_model([*LISTS, LISTS[0]], halved)}
    )
    main = result.findings[0]
    assert main.headline == (
        "All 4 topics of a also appear in b; 13% of documents moved, "
        "mostly as topics split or merged."
    )
    assert "b splits 1 topic of a." in main.detail and "account for 100%" in main.detail


def test_texts_of_a_word_or_two_lead_with_a_question():
    short = [" ".join(text.split()[:2]) for text in CORPUS.text]
    assert build(short, topics=3).findings[0].kind == "too-short"


def test_keywords_are_not_judged_on_rows_in_the_wrong_order():
    model = ranked_model(LISTS, TRUE)
    result = compare({"a": model}, CORPUS.sample(frac=1, random_state=0))
    assert finding(result, "corpus-order") and result.keywords.descriptive.isna().all()
    assert result.study.label_fit("a") is None


@pytest.mark.parametrize(
    ("labelled", "combined", "verdict"),
    [(500, 0.91, "no real gain"), (50_000, 0.91, "raises"), (500, 0.7, "lowers")],
)
def test_a_gain_in_accuracy_must_be_more_than_chance(labelled, combined, verdict):
    ours, theirs = (Curve(np.array([0.1, 1]), np.full(2, level)) for level in (combined, 0.9))
    accuracy = Accuracy(ours, {"a": theirs}, guessing=0.25, labelled=labelled)
    assert verdict in consensus.describe_accuracy(accuracy)[0]


def test_a_gain_on_the_surest_documents_does_not_hide_a_loss_overall():
    ours, theirs = (Curve(np.array([0.7, 1]), np.array(own)) for own in ([0.99, 0.7], [0.9, 0.8]))
    headline, _ = consensus.describe_accuracy(Accuracy(ours, {"a": theirs}, 0.25, 5000))
    assert "raises" in headline and headline.endswith("but is less accurate overall.")


def test_models_that_sort_documents_differently_are_said_to_disagree():
    mixed = np.where(np.arange(200) < 60, TRUE, np.arange(200) // 4 % 4)
    result = compare({"a": ranked_model(LISTS, TRUE), "b": ranked_model(LISTS, mixed)})
    assert result.findings[0].headline.startswith("a and b mostly disagree: 5")


def test_a_match_with_a_catch_all_shows_no_shared_topic():
    generic = [*COMMON_WORDS, "whale", "butter"]
    lumped = np.where(TRUE < 3, 0, 1 + np.arange(200) // 4 % 3)
    a = ranked_model([generic, generic[::-1], *LISTS[2:]], TRUE)
    result = compare({"a": a, "b": ranked_model([generic, *[LISTS[3]] * 3], lumped)}, CORPUS)
    assert "complete" in result.matches.query("topic_b == '0'").type.tolist()
    assert result.findings[0].headline.startswith("1 of the 4 topics of a also appears in b")
    assert {topic.members["a"] for topic in result.study.consensus.reliable} == {3}
    assert "mostly within 0 · thing" in result.page.html
