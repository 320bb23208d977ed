from dataclasses import replace

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from benchmarks.planted_matches import plant, score
from ltma_reports.analysis.matching import match_models
from ltma_reports.config.analysis import MatchingSettings
from tests.support import ranked_model

seeds = st.integers(0, 10_000)


def match(a, b, **settings):
    return match_models("a", a, "b", b, MatchingSettings(**settings))


def types(pair):
    return {(found.a, found.b): found.type for found in pair.matches}


def random_model(rng, topics, vocabulary=40, documents=80):
    lists = [[f"w{n}" for n in rng.permutation(vocabulary)[:15]] for _ in range(topics)]
    return ranked_model(lists, rng.permutation(np.arange(documents) % topics))


@given(seeds, st.integers(1, 8))
def test_a_shuffled_copy_gives_the_shuffle_back(seed, topics):
    rng = np.random.default_rng(seed)
    model = random_model(rng, topics)
    order = rng.permutation(topics)
    places = np.argsort(order)
    pair = match(
        model, ranked_model([model.ranked_terms[t] for t in order], places[model.top_topics])
    )
    complete = [key for key, kind in types(pair).items() if kind == "complete"]
    assert sorted(complete) == list(enumerate(places)) == list(pair.drift.kept)
    assert (pair.drift.topics_kept, pair.drift.documents_moved) == (1, 0)
    assert (pair.splits, pair.merges, pair.unmatched) == ({}, {}, ((), ()))


@given(seeds, st.integers(1, 6), st.integers(1, 6))
def test_swapping_the_models_mirrors_the_result(seed, count_a, count_b):
    rng = np.random.default_rng(seed)
    a, b = random_model(rng, count_a), random_model(rng, count_b)
    forth, back = match(a, b), match(b, a)
    mirrored = [replace(m, a=m.b, b=m.a, dmf_a=m.dmf_b, dmf_b=m.dmf_a) for m in back.matches]
    assert {replace(m, shared_keywords=()) for m in forth.matches} == {
        replace(m, shared_keywords=()) for m in mirrored
    }
    assert (forth.splits, forth.merges) == (back.merges, back.splits)
    assert forth.reversed().matches == back.matches
    assert all(0 <= v <= 1 for m in forth.matches for v in (m.similarity, m.dmf_a, m.dmf_b))


@given(seeds)
def test_unrelated_models_get_no_similarity_match(seed):
    rng = np.random.default_rng(seed)
    a, b = (ranked_model(random_model(rng, 10, vocabulary=2000).ranked_terms) for _ in "ab")
    assert match(a, b).matches == ()


def test_the_floor_removes_the_best_pair_that_scaling_crowns():
    a, b = ranked_model(["abcdefgh", "ijklmnop"]), ranked_model(["qrstuvwh", "12345678"])
    assert types(match(a, b, min_absolute_similarity=0)) == {(0, 0): "similarity-only"}
    assert types(match(a, b)) == {}


def test_the_three_types_and_their_figures():
    a = ranked_model(["abc", "def", "ghi"], [0, 0, 0, 0, 1, 1, 2, 2, 2, -1])
    b = ranked_model(["bac", "def", "xyz"], [0, 0, 0, 2, 2, 2, 1, 1, -1, 0])
    pair = match(a, b)
    assert types(pair) == {
        (0, 0): "complete",
        (1, 1): "similarity-only",
        (1, 2): "overlap-only",
        (2, 1): "overlap-only",
    }
    first = pair.matches[0]
    assert (first.shared_keywords, first.shared_documents) == (("a", "b", "c"), 3)
    assert (first.dmf_a, first.dmf_b, pair.overlap.left_out) == (0.75, 1, 2)
    assert pair.agreed.sum() == 1


def test_ties_all_count_and_the_overlap_limit_is_inclusive():
    a = ranked_model(["a", "b"], [0] * 4 + [1] * 8)
    b = ranked_model(["x", "y"], [0, 0, 1, 1] + [0] * 4 + [1] * 4)
    assert match(a, b, min_overlap=0.5).overlapping.all()
    assert match(a, b, min_overlap=0.51).overlapping.tolist() == [[False, False], [True, True]]


def test_similarity_must_exceed_the_threshold():
    model = ranked_model(["abc", "def"])
    assert match(model, model, threshold=1).matches == ()


def test_splits_merges_and_moves():
    a = ranked_model(["abcd", "efgh", "ijkl"], [0] * 10 + [1] * 6 + [2] * 4)
    b = ranked_model(["abxy", "cdxy", "eifj"], [0] * 6 + [1] * 4 + [2] * 9 + [0])
    pair = match(a, b)
    assert (pair.splits, pair.merges) == ({0: (0, 1)}, {2: (1, 2)})
    assert (pair.drift.kept, pair.drift.lost, pair.drift.new) == (((0, 0), (1, 2)), (2,), (1,))
    assert (pair.drift.documents_moved, pair.drift.moved_within_matches) == (8 / 20, 7 / 20)


def test_a_collapse_keeps_one_topic_at_most():
    a = ranked_model([f"{letter}xyz" for letter in "abcdef"], np.arange(60) % 6)
    drift = match(a, ranked_model(["xyza"], [0] * 60)).drift
    assert (drift.topics_kept, drift.documents_moved) == pytest.approx((1 / 6, 5 / 6))


def test_shared_documents_without_like_keywords_are_not_kept():
    assignments = [0] * 5 + [1] * 5
    pair = match(
        ranked_model(["abc", "def"], assignments), ranked_model(["abc", "xyz"], assignments)
    )
    assert (pair.drift.kept, pair.drift.documents_moved) == (((0, 0),), 0)


def test_the_shorter_lists_set_the_length():
    pair = match(ranked_model(["abc"]), ranked_model(["abcdefgh"]))
    assert (pair.length, pair.matches[0].absolute_similarity) == (3, 1)


def test_topics_without_words_or_documents_stay_unmatched():
    model = ranked_model(["abc", "", "ghi"], [0] * 5 + [1] * 5)
    assert match(model, model).unmatched == ((1, 2), (1, 2))


def test_few_documents_in_common_leave_the_keywords_only():
    a = ranked_model(["abc", "def"], [0, 1] * 11 + [-1] * 20)
    b = ranked_model(["abc", "def"], [-1] * 20 + [0, 1] * 11)
    pair = match(a, b)
    assert (pair.layers, pair.matches[0].dmf_a, pair.drift.documents_moved) == (
        "keywords",
        None,
        None,
    )


def test_mixture_overlap_gives_expected_counts():
    mixtures = np.array([[0.75, 0.25], [0.25, 0.75]] * 8, dtype=np.float32)
    model = replace(ranked_model(["abc", "def"]), mixtures=mixtures)
    soft = match(model, model, overlap="mixtures")
    assert soft.overlap.shared.tolist() == [[5, 3], [3, 5]]
    assert (soft.matches[0].dmf_a, soft.drift.documents_moved) == (0.625, 0)


def test_planted_matches_splits_and_merges_are_found():
    precision, recall = score([plant(seed) for seed in range(10)])
    assert min(precision, recall) >= 0.95
