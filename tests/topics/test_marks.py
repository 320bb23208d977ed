import json
from dataclasses import replace

import numpy as np
import pytest

from ltma_reports.analysis.marks import (
    apply_names,
    document_samples,
    pair_verdicts,
    place_marks,
    score_verdicts,
)
from ltma_reports.analysis.matching import match_models
from ltma_reports.config import marks as marks_file
from ltma_reports.config.analysis import MatchingSettings
from ltma_reports.config.marks import MarkedMatch, MarkedTopic, Marks, read_marks
from ltma_reports.errors import InputError
from tests.topics.builders import corpus_of, ranked_model, run_of

LISTS = ["goal match team cup", "vote party law tax", "rain wind sun snow"]
TOPICS = np.repeat(np.arange(3), 20)
CORPUS = corpus_of([LISTS[topic] for topic in TOPICS])
OLD = ranked_model(LISTS, TOPICS)
# The same topics, under other ids and with slightly different keywords.
NEW_LISTS = ["rain wind snow fog", "match goal team win", "vote party tax bill"]
NEW = ranked_model(NEW_LISTS, (TOPICS + 1) % 3)
# What a report wrote in format 1. Every later release must read it.
FORMAT_1 = """{"marks_format": 1, "topics": [
  {"model": "lda", "topic": "0", "keywords": ["goal", "match", "team", "cup"], "name": "Fußball",
   "documents": [17, 4000000000], "descriptive": ["cup"], "non_descriptive": ["team"]},
  {"model": "nmf", "topic": "1", "keywords": ["match", "goal", "team", "win"]}],
  "matches": [{"topics": [0, 1], "accepted": true}]}"""


def stored(topic, model=OLD, run="lda", **marks):
    return MarkedTopic(
        model=run,
        topic=model.topics[topic],
        keywords=model.keywords(15)[topic],
        documents=document_samples(model, CORPUS)[topic],
        **marks,
    )


SPORT = Marks(topics=[stored(0, name="Sport")])


def names(marks=SPORT, corpus=CORPUS, **models):
    runs = {name: run_of(model, name) for name, model in models.items()}
    named = apply_names(runs, marks, MatchingSettings(), corpus)
    assert all(run.original.topic_names == run.model.topic_names for run in named.values())
    return {name: run.model.topic_names for name, run in named.items()}


def test_a_name_follows_a_complete_match():
    assert names(lda=OLD, nmf=NEW) == {"lda": ("Sport", "", ""), "nmf": ("", "Sport", "")}


def test_a_name_follows_the_topic_and_not_its_id_when_the_model_was_retrained():
    assert names(lda=NEW) == {"lda": ("", "Sport", "")}
    assert names(renamed=NEW) == {"renamed": ("", "Sport", "")}
    assert names(old=OLD, lda=NEW) == {"old": ("Sport", "", ""), "lda": ("", "Sport", "")}


def test_like_keywords_on_other_documents_get_no_name():
    elsewhere = ranked_model(NEW_LISTS, TOPICS)
    assert names(lda=elsewhere) == {"lda": None}
    assert names(lda=OLD, nmf=elsewhere)["nmf"] is None


def test_the_same_documents_under_other_keywords_get_no_name():
    assert names(lda=ranked_model(["a b c d", *LISTS[1:]], TOPICS)) == {"lda": None}


def test_a_sorted_and_grown_corpus_keeps_the_document_evidence():
    rows = np.arange(60)[::-1]
    hashes = np.append(CORPUS.fingerprints[rows], np.uint64(5 << 32))
    corpus = replace(CORPUS, size=61, fingerprints=hashes)
    right = ranked_model(NEW_LISTS, [*NEW.assignments[rows], 0])
    wrong = ranked_model(NEW_LISTS, [*NEW.assignments[(rows + 20) % 60], 0])
    assert names(corpus=corpus, lda=right) == {"lda": ("", "Sport", "")}
    assert names(corpus=corpus, lda=wrong) == {"lda": None}


def test_keywords_alone_must_be_closer():
    assert names(lda=ranked_model(NEW_LISTS)) == {"lda": ("", "Sport", "")}
    loose = ["win goal team club", *LISTS[1:]]
    assert names(lda=ranked_model(loose)) == {"lda": None}
    assert names(lda=ranked_model(loose, TOPICS)) == {"lda": ("Sport", "", "")}


def test_a_model_without_keywords_is_known_by_its_documents():
    marks = Marks(topics=[stored(0, ranked_model([""] * 3, TOPICS), name="Sport")])
    assert names(marks, lda=ranked_model([""] * 3, NEW.assignments)) == {"lda": ("", "Sport", "")}
    assert names(marks, lda=ranked_model([""] * 3)) == {"lda": None}


def test_only_the_closest_part_of_a_split_is_named():
    split = ranked_model([*NEW_LISTS, "goal team cup fans"], [3] * 7 + [*NEW.assignments[7:]])
    assert names(lda=OLD, nmf=split)["nmf"] == ("", "Sport", "", "")


def test_topics_with_the_same_keywords_are_told_apart_by_id():
    twins = ranked_model([LISTS[0], LISTS[0]])
    assert names(Marks(topics=[stored(1, twins, name="Two")]), lda=twins) == {"lda": ("", "Two")}


def test_own_names_beat_inherited_ones_and_marks_beat_saved_ones():
    saved = {
        "lda": replace(OLD, topic_names=("A", "B", "")),
        "nmf": replace(NEW, topic_names=("", "C", "")),
    }
    assert names(**saved) == {"lda": ("Sport", "B", ""), "nmf": ("", "C", "")}


def test_a_rejected_match_carries_no_name():
    topics = [stored(0, name="Sport"), stored(1, NEW, "nmf")]
    marks = Marks(topics=topics, matches=[MarkedMatch(topics=(1, 0), accepted=False)])
    assert names(marks, lda=OLD, nmf=NEW)["nmf"] is None


def test_precision_and_recall_count_only_judged_pairs():
    topics = [stored(topic) for topic in range(3)] + [
        stored(topic, NEW, "nmf") for topic in range(3)
    ]
    judged = {(0, 4): True, (5, 1): False, (0, 3): True, (1, 3): True, (2, 4): False}
    marks = Marks(
        topics=topics,
        matches=[MarkedMatch(topics=pair, accepted=verdict) for pair, verdict in judged.items()],
    )
    places = [place_marks(marks, run, CORPUS) for run in (run_of(OLD), run_of(NEW, "nmf"))]
    pair = match_models("lda", OLD, "nmf", NEW, MatchingSettings())
    score = score_verdicts(pair, pair_verdicts(marks, *places))
    assert (score.precision, score.recall) == (1 / 2, 1 / 3)
    nothing = score_verdicts(pair, {})
    assert (nothing.precision, nothing.recall) == (None, None)


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
def test_format_1_is_read(tmp_path, encoding):
    (tmp_path / "marks.json").write_text(FORMAT_1, encoding=encoding)
    marks = read_marks(tmp_path / "marks.json")
    assert names(marks, lda=OLD) == {"lda": ("Fußball", "", "")}
    assert marks.topics[0].non_descriptive == ("team",)
    assert marks.matches == (MarkedMatch(topics=(0, 1), accepted=True),)


@pytest.mark.parametrize(
    ("content", "message"),
    [
        (None, "cannot be read"),
        ("", "not JSON"),
        ('{"topics": [\n}', "line 2"),
        ("[" * 5000, "not JSON"),
        ("[]", "not a usable marks file"),
        (" " * 10_001, "larger than"),
        (json.dumps({"marks_format": 2, "novel": 1}), "Upgrade"),
        (json.dumps({"topics": [{"model": "lda"}]}), "topics.0.topic: Field required"),
        (json.dumps({"matches": [{"topics": [0, 1], "accepted": True}]}), "matches.0 refers"),
    ],
    ids=lambda value: repr(value)[:20],
)
def test_a_bad_file_is_named_with_its_fault(tmp_path, monkeypatch, content, message):
    monkeypatch.setattr(marks_file, "MAX_MARKS_BYTES", 10_000)
    if content is not None:
        (tmp_path / "mine.json").write_text(content, encoding="utf-8")
    with pytest.raises(InputError, match=rf"^mine\.json.*{message}") as error:
        read_marks(tmp_path / "mine.json")
    assert str(tmp_path) not in str(error.value)
