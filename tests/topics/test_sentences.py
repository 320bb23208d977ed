from dataclasses import replace

import numpy as np
import pytest

from ltma_reports.analysis.keywords import judge_keywords
from ltma_reports.analysis.sentences import (
    CHARACTERS_A_DOCUMENT,
    MAX_SENTENCE,
    representative_sentences,
    split_sentences,
)
from ltma_reports.config.marks import Marks
from tests.topics.builders import corpus_of, ranked_model, run_of

TEXTS = [
    "It was late. The whale sank the ship. Nobody spoke.",
    "The whale sank the ship. A whale, a whale! The storm passed.",
    "The judge saw a whale, a ship and a storm.",
]
MODEL = ranked_model(["whale ship storm", "judge", "comet", ""], [0, 0, 1])


def pick(count, rows=(0, 1, 2), texts=TEXTS):
    corpus = replace(corpus_of(TEXTS), texts=texts)
    judgement = judge_keywords(run_of(MODEL), corpus, 15, Marks())
    chosen = representative_sentences(MODEL, judgement, corpus, np.array(rows), count)
    return [[(sentence.document, sentence.text) for sentence in own] for own in chosen]


@pytest.mark.parametrize(
    "sentences",
    [
        ["Mr. Holmes met Sen. Dole of the U.S. Senate.", '"Why?" he asked.', "It cost 3.5 m."],
        ["«Ça va.»", "Él no."],
        ["今天下雨。", "明天呢？"],
    ],
)
def test_sentences_end_where_a_reader_would_end_them(sentences):
    assert list(split_sentences(" ".join(sentences))) == sentences


def test_a_blank_line_ends_a_sentence_and_a_wrapped_line_does_not():
    assert list(split_sentences("A title\r\n\r\nOne\nline.")) == ["A title", "One line."]


@pytest.mark.parametrize("word", ["word ", "字"])
def test_text_without_punctuation_comes_in_marked_pieces(word):
    pieces = list(split_sentences(word * 100_000))
    assert max(map(len, pieces)) <= MAX_SENTENCE
    assert sum(len(piece.strip("…")) for piece in pieces) <= CHARACTERS_A_DOCUMENT
    assert all(piece.endswith("…") for piece in pieces)


def test_sentences_come_from_the_topics_documents_and_cover_its_keywords_without_repeats():
    assert pick(2) == [
        [(1, "The whale sank the ship."), (1, "The storm passed.")],
        [(2, TEXTS[2])],
        [],
        [],
    ]
    assert len(pick(9)[0]) == 3


def test_only_the_given_rows_are_quoted():
    assert pick(1, rows=[1])[:2] == [[(1, "The whale sank the ship.")], []]


def test_no_texts_give_no_sentences():
    assert pick(2, texts=None) == [[], [], [], []]
