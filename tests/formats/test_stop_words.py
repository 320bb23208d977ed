"""A model from elsewhere that was made without a stop list."""

import numpy as np

from ltma_reports import TopicModel, compare
from tests.support import SUBJECTS

LISTS = [words.split() for words in SUBJECTS.values()]
STOP = ["the", "to", "of", "and", "in", "he", "is", "was", "that", "of the"]
CLEAN = TopicModel.from_arrays(keywords=LISTS)
RAW_LISTS = [[*STOP[topic:], *LISTS[topic]][:10] for topic in range(4)]


def raw():
    own = np.kron(np.eye(4), np.linspace(2, 1, 12))
    weights = np.hstack([np.tile(np.linspace(9, 5, len(STOP)), (4, 1)), own])
    return TopicModel.from_arrays(weights, [*STOP, *np.ravel(LISTS)], keywords=RAW_LISTS)


def kinds(result):
    return {finding.kind for finding in result.findings}


def test_the_next_strongest_words_take_their_place_and_the_saved_model_stays_whole():
    result = compare({"raw": raw(), "clean": CLEAN})
    assert result.keywords.query("model == 'raw'").term.tolist() == np.ravel(LISTS).tolist()
    assert result.matches.absolute_similarity.tolist() == [1] * 4
    assert result.models["raw"].keywords(1)[0] == ("the",)
    assert "stop-words" not in kinds(result) and "which the report skips" in result.page.html


def test_they_can_be_kept():
    result = compare({"raw": raw(), "clean": CLEAN}, matching={"stop_words": "keep"})
    assert result.keywords.term[0] == "the" and "stop-words" not in kinds(result)


def test_bare_lists_get_a_caution():
    result = compare({"raw": RAW_LISTS, "clean": CLEAN})
    assert result.keywords.term[0] == "the" and "stop-words" in kinds(result)


def test_a_stop_word_or_two_stay():
    lists = [["one", *words] for words in LISTS]
    assert "stop-words" not in kinds(compare({"few": lists, "clean": CLEAN}))
