from dataclasses import replace

import numpy as np
import pytest

from benchmarks.synthetic import draw
from ltma_reports import TopicModel, build, compare
from ltma_reports.analysis.accuracy import accuracy_curve
from ltma_reports.analysis.chance import words_are_grouped
from ltma_reports.analysis.shares import break_down
from ltma_reports.corpus.record import Categories
from tests.support import SUBJECTS, ranked_model, subject_corpus

BOTH = {name: {"algorithm": name, "topics": 4} for name in ("lda", "nmf")}
SEA, LAW, SKY, ODD = (
    [f"{subject}{rank}" for rank in range(10)] for subject in ("sea", "law", "sky", "odd")
)


@pytest.fixture(scope="module")
def result():
    return build(subject_corpus(), models=BOTH)


def test_complete_matches_are_reliable_and_unmatched_topics_uncertain():
    a = ranked_model([SEA, LAW, SKY], [0] * 20 + [1] * 20 + [0, 1] * 2 + [-1] * 10)
    b = ranked_model([LAW[:6] + ODD[:4], SEA, ODD], [1] * 20 + [0] * 20 + [0, 1] * 2 + [2] * 10)
    consensus = compare({"a": a, "b": b}).study.consensus
    assert [topic.members for topic in consensus.reliable] == [{"a": 0, "b": 1}, {"a": 1, "b": 0}]
    assert [topic.descriptors for topic in consensus.reliable] == [tuple(SEA), tuple(LAW[:6])]
    assert consensus.uncertain == {"a": (2,), "b": (2,)}
    assert consensus.model.top_topics[:40].tolist() == [0] * 20 + [1] * 20
    assert (consensus.model.top_topics[44:] == -1).all()
    assert consensus.confidence[40:44].max() < consensus.confidence[:40].min()


def test_a_subject_without_a_reliable_topic_is_not_filed_under_another():
    mixtures = np.repeat(np.eye(3) * 0.7 + 0.1, 20, axis=0)
    models = {
        name: TopicModel.from_arrays(keywords=[SEA, LAW, third], mixtures=mixtures)
        for name, third in (("a", SKY), ("b", ODD))
    }
    documents = compare(models).documents
    assert documents.consensus.isna().tolist() == [False] * 40 + [True] * 20
    assert documents.consensus_confidence[40:].isna().all()


def test_of_three_models_two_are_enough_and_one_is_not():
    topics = np.repeat([0, 1, 2], 20)
    models = {
        "a": ranked_model([SEA, LAW, SKY], topics),
        "b": ranked_model([SEA, LAW, ODD], topics),
        "c": ranked_model([SEA, ["x", "y"], ["z"]], topics),
    }
    reliable = compare(models).study.consensus.reliable
    assert [topic.members for topic in reliable] == [{"a": 0, "b": 0, "c": 0}, {"a": 1, "b": 1}]


def test_seeds_share_one_vote_and_lsa_has_none_beside_two_others():
    models = {**BOTH, "lsa": {"algorithm": "lsa", "topics": 4}}
    models["lda"] = {**BOTH["lda"], "seeds": 3}
    study = build(subject_corpus(), models=models).study
    assert [study.runs[name].entry for name in study.consensus.voters] == ["lda", "nmf"]


def test_labels_never_feed_the_consensus(result):
    unlabelled = build(subject_corpus().drop(columns="label"), models=BOTH)
    columns = ["consensus", "consensus_confidence"]
    assert unlabelled.documents[columns].equals(result.documents[columns])
    assert result.documents.groupby("consensus")["label"].nunique().tolist() == [1] * 4


def test_the_saved_consensus_compares_like_any_model(result, tmp_path):
    folder = result.save(tmp_path).parent / "models"
    again = compare([folder / "consensus", folder / "nmf"], subject_corpus())
    assert again.matches["type"].tolist() == ["complete"] * 4


@pytest.mark.parametrize("seed", range(3))
def test_shuffled_words_give_no_reliable_topic_and_the_overview_leads_with_that(seed):
    table = subject_corpus()
    words = np.random.default_rng(seed).permutation(" ".join(table["text"]).split())
    shuffled = build([" ".join(part) for part in np.array_split(words, len(table))], models=BOTH)
    assert shuffled.study.consensus.reliable == ()
    assert shuffled.findings[0].headline.startswith("No topic is reliable")
    assert shuffled.documents["consensus"].isna().all()


def test_accuracy_falls_with_coverage_as_worked_out_by_hand():
    labels = Categories(np.array([0, 0, 1, 1, 0, 1, -1]), ("x", "y"))
    topics = np.array([0, 0, 1, 0, 1, -1, 0])
    curve = accuracy_curve(topics, np.array([0.9, 0.9, 0.8, 0.3, 0.2, 0, 1]), labels)
    assert curve.coverage == pytest.approx(np.array([2, 3, 4, 5]) / 6)
    assert curve.accuracy == pytest.approx([1, 1, 3 / 4, 3 / 5])


def test_shares_are_of_each_values_documents():
    column = Categories(np.array([0, 0, 0, 0, 1, 1, 2, -1]), ("day 10", "day 9", "rare"))
    breakdown = break_down(column, most=2)
    assert (breakdown.values.tolist(), breakdown.sizes.tolist()) == ([1, 0], [2, 4])
    shares = breakdown.shares(ranked_model(["a", "b"], [0, 0, 1, -1, 1, 1, 0, 0]))
    assert shares.tolist() == [[0, 0.5], [1, 0.25]]


@pytest.mark.parametrize(("topics", "length"), [(5, 40), (400, 60), (150, 6)])
def test_real_topics_are_told_from_shuffled_words_however_many_they_are(topics, length):
    drawn = draw(4000, topics, length=length, terms_per_topic=40, background=0.4, alpha=2 / topics)
    assert words_are_grouped(drawn.corpus().counts)
    shuffled = replace(drawn, words=np.random.default_rng(0).permutation(drawn.words))
    assert not words_are_grouped(shuffled.corpus().counts)


def test_two_of_four_models_are_not_most():
    topics = np.repeat([0, 1], 20)
    lists = {"a": LAW, "b": LAW, "c": SKY, "d": ODD}
    models = {name: ranked_model([SEA, own], topics) for name, own in lists.items()}
    [only] = compare(models).study.consensus.reliable
    assert only.members == dict.fromkeys("abcd", 0)


@pytest.mark.parametrize(("shared", "reliable"), [(2, 2), (3, 3)])
def test_a_match_on_a_document_or_two_is_not_reliable(shared, reliable):
    model = ranked_model([SEA, LAW, SKY], [0] * 20 + [1] * 20 + [2] * shared)
    result = compare({"a": model, "b": model})
    assert len(result.study.consensus.reliable) == reliable
    assert ("than chance" in result.findings[0].detail) == (reliable == 2)


@pytest.mark.parametrize(
    "values",
    [
        ("Dec 2023", "Jan 2024", "April 2024"),
        ("Q4 2023", "Q1 2024", "Q2 2024"),
        ("30/11/2023", "01/02/2024", "13/02/2024"),
        ("Class of 1999", "Class of 2000", "Staff"),
        ("9", "10", "2024"),
    ],
)
def test_a_breakdown_lists_dates_by_time(values):
    names = tuple(sorted(values))
    breakdown = break_down(Categories(np.array([0, 1, 1, 2, 2, 2]), names), most=5)
    assert tuple(names[value] for value in breakdown.values) == values


def test_a_complete_match_whose_overlap_is_chance_is_not_reliable():
    halves, alternating = np.repeat([0, 1], 20), np.tile([0, 1], 20)
    ids = tuple(f"d{row}" for row in range(40))
    a, b = (replace(ranked_model([SEA, LAW], t), document_ids=ids) for t in (halves, alternating))
    result = compare({"a": a, "b": b})
    assert result.matches["type"].tolist().count("complete") == 2
    assert result.study.consensus.reliable == ()
    assert "leaves out 2 matches" in result.findings[0].detail


def test_words_settle_a_dispute_but_never_overrule_both_models():
    table = subject_corpus()
    truth = np.arange(120) % 4
    first, second = truth.copy(), truth.copy()
    first[0:8:4], second[8:16:4] = 1, 1
    first[16] = second[16] = 1
    keywords = [words.split() for words in SUBJECTS.values()]

    def model(topics):
        mixtures = 0.1 + np.eye(4)[topics] * (1 + (topics != truth))[:, None]
        return TopicModel.from_arrays(keywords=keywords, mixtures=mixtures)

    consensus = compare({"a": model(first), "b": model(second)}, table).study.consensus
    placed = np.array([topic.members["a"] for topic in consensus.reliable])[
        consensus.model.top_topics
    ]
    assert placed[0:20:4].tolist() == [0, 0, 0, 0, 1]
