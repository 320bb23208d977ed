import numpy as np
import pytest

from ltma_reports.analysis.keywords import estimate, judge_keywords, judge_shared_keywords
from ltma_reports.analysis.matching import match_models
from ltma_reports.config.analysis import MatchingSettings
from ltma_reports.config.marks import MarkedTopic, Marks
from ltma_reports.corpus.record import Corpus
from tests.topics.builders import corpus_of, ranked_model, run_of

# Three of the seven topics are about politics, and all use "year".
LISTS = [
    "senate president year",
    "veto president year",
    "ballot president year",
    "goal year",
    "rain year",
    "stock year",
    "film year",
]
TOPICS = np.repeat(np.arange(7), 10)
CORPUS = corpus_of([LISTS[topic] for topic in TOPICS])
NO_MARKS = Marks()


def judge(model, corpus=CORPUS, marks=NO_MARKS, name="lda"):
    return judge_keywords(run_of(model, name), corpus, 15, marks)


def mark(model, topic, **judgements):
    keywords = tuple(LISTS[topic].split())
    return MarkedTopic(model=model, topic=str(topic), keywords=keywords, **judgements)


def test_a_subject_that_a_few_topics_share_is_descriptive_and_a_generic_word_is_not():
    result = judge(ranked_model(LISTS, TOPICS))
    assert result.descriptive == [(True, True, False)] * 3 + [(True, False)] * 4
    assert result.non_descriptive_share == pytest.approx(7 / 17)


def test_long_documents_do_not_make_generic_words_descriptive():
    short = ["goal goal goal goal"] * 16 + ["goal year goal goal"] * 4
    corpus = corpus_of(["senate " * 38 + "year year"] * 20 + short)
    result = judge(ranked_model(["senate year", "goal"], [0] * 20 + [1] * 20), corpus)
    assert result.descriptive[0] == (True, False)


def test_one_chance_use_in_a_tiny_topic_proves_nothing():
    texts = ["comet tuesday", *["comet"] * 4, *["goal"] * 199, "goal tuesday"]
    model = ranked_model(["comet tuesday", "goal"], [0] * 5 + [1] * 200)
    assert judge(model, corpus_of(texts)).descriptive[0] == (True, None)


def test_a_tiny_topic_does_not_own_a_common_word_that_it_happens_to_repeat():
    others = ["goal " * 19 + "decision"] * 1000
    corpus = corpus_of(["comet " * 12 + "decision " * 8] * 5 + others)
    model = ranked_model(["comet decision", "goal"], [0] * 5 + [1] * 1000)
    result = judge(model, corpus)
    assert result.descriptive[0] == (True, False)
    # Filled up from 100 words to 335, of which one in 20 is expected.
    assert result.lifts[0][1] == pytest.approx((40 + 235 / 20 + 1) / (335 / 20 + 1), rel=0.01)


def test_a_topic_that_tops_no_document_is_judged_by_its_strongest_ones():
    mixtures = np.zeros((70, 8), dtype=np.float32)
    mixtures[np.arange(70), TOPICS] = 0.6
    mixtures[40:50, 7] = 0.4
    result = judge(ranked_model([*LISTS, "year rain"], mixtures=mixtures))
    assert result.descriptive[7] == (False, True)


def test_what_cannot_be_measured_is_unknown():
    assignments = [*TOPICS[:-2], 7, 7]
    result = judge(ranked_model(["senat year", *LISTS[1:], "film", ""], assignments))
    assert result.descriptive[0] == (None, False)
    assert result.descriptive[7:] == [(None,), ()]
    assert judge(ranked_model(LISTS)).non_descriptive_share is None
    assert judge(ranked_model(["year"], [0] * 70)).non_descriptive_share is None
    no_texts = Corpus(name="none", size=70)
    assert judge(ranked_model(LISTS, TOPICS), no_texts).non_descriptive_share is None


def test_marks_replace_estimates_in_their_own_topic_only():
    marks = Marks(topics=[mark("lda", 1, descriptive=["year"], non_descriptive=["president"])])
    result = judge(ranked_model(LISTS, TOPICS), marks=marks)
    assert result.descriptive[:2] == [(True, True, False), (True, False, True)]


def test_shared_keywords_follow_the_same_rule_and_marks():
    a = ranked_model(LISTS, TOPICS)
    b = ranked_model([f"{words} extra" for words in LISTS], TOPICS)
    pair = match_models("a", a, "b", b, MatchingSettings(threshold=0.9))

    def shared(marks):
        judgements = {"a": judge(a, marks=marks, name="a"), "b": judge(b, marks=marks, name="b")}
        flags = judge_shared_keywords(judgements, pair)
        return {match.a: own for match, own in zip(pair.matches, flags, strict=True)}

    assert shared(NO_MARKS)[0] == (True, True, False)
    marks = Marks(topics=[mark("a", 0, descriptive=["year"], non_descriptive=["senate"])])
    assert shared(marks)[0] == (False, True, True)
    assert shared(marks)[1] == (True, True, False)


def test_a_shared_keyword_is_judged_by_the_geometric_mean_of_its_lifts():
    assert [estimate(lifts) for lifts in ([2, 4], [2, 5], [None, 3], [None, None])] == [
        False,
        True,
        True,
        None,
    ]
