import numpy as np
import pytest

from ltma_reports import compare
from ltma_reports.analysis import quality
from ltma_reports.analysis.quality import measure_quality
from ltma_reports.corpus.record import Corpus
from tests.topics.builders import corpus_of, ranked_model, weighted_model


def measure(model, corpus):
    return measure_quality({"model": model}, corpus)["model"]


def test_npmi_of_inseparable_independent_and_exclusive_words():
    corpus = corpus_of(["a b c", "a b d", "e c", "e d"])
    result = measure(ranked_model(["a b", "a c", "a e"]), corpus)
    assert result.topic_npmi[:2] == pytest.approx([1, 0], abs=1e-9)
    assert result.topic_npmi[2] == pytest.approx(np.log(4e-12) / -np.log(1e-12))
    assert result.npmi == pytest.approx(np.mean(result.topic_npmi))


def test_coherence_equals_gensim_with_whole_documents_as_windows(monkeypatch):
    pytest.importorskip("gensim")
    from gensim.corpora import Dictionary
    from gensim.models import CoherenceModel

    monkeypatch.setattr(quality, "_BLOCK_DOCUMENTS", 70)
    monkeypatch.setattr(quality, "_BLOCK_PAIRS", 16)
    random = np.random.default_rng(1)
    words = np.array([f"w{number}" for number in range(30)])
    texts = [random.choice(words, 12, p=random.dirichlet([0.2] * 30)).tolist() for _ in range(200)]
    lists = [random.permutation(words)[:10].tolist() for _ in range(4)]
    ours = measure(ranked_model(map_join(lists)), corpus_of(map_join(texts)))

    def gensim(name):
        settings = {"coherence": name, "window_size": 110, "processes": 1}
        return CoherenceModel(topics=lists, texts=texts, dictionary=Dictionary(texts), **settings)

    assert ours.topic_npmi == pytest.approx(gensim("c_npmi").get_coherence_per_topic(), abs=1e-9)
    assert ours.c_v == pytest.approx(gensim("c_v").get_coherence(), abs=1e-9)


def map_join(lists):
    return [" ".join(words) for words in lists]


def test_blank_documents_and_other_models_change_nothing():
    texts = ["a b", "a c", "b c d", "d"]
    model = ranked_model(["a b c"])
    together = measure_quality({"x": ranked_model(["d c"]), "y": model}, corpus_of([*texts, ""]))
    assert together["y"] == measure(model, corpus_of(texts))


def test_words_in_every_document_score_zero():
    assert measure(ranked_model(["a b"]), corpus_of(["a b", "a b c"])).npmi == 0


def test_stems_give_coverage_and_no_coherence():
    result = measure(ranked_model(["hous garden tree citi"]), corpus_of(["house garden", "tree"]))
    assert result.word_coverage == 0.5
    assert (result.npmi, result.c_v, result.topic_npmi) == (None, None, (None,))


def test_without_a_corpus_only_the_models_own_scores_remain():
    model = weighted_model("a b c", [[3, 1, 0], [0, 30, 10]])
    result = measure(model, Corpus(name="none", size=0))
    assert (result.npmi, result.word_coverage) == (None, None)
    assert result.diversity == 3 / 4
    assert result.exclusivity == pytest.approx((1 + 0.25 + 0.75 + 1) / 4)


def test_empty_topics_are_left_out():
    result = measure(ranked_model(["a b", ""]), corpus_of(["a b", "c"]))
    assert result.topic_npmi == (pytest.approx(1), None)
    assert (result.npmi, result.diversity, result.exclusivity) == (pytest.approx(1), 1, None)


def test_signed_weights_have_no_exclusivity():
    model = weighted_model("a b", [[1, -1], [1, 2]], signed=True)
    assert measure(model, corpus_of(["a b", "a"])).exclusivity is None


def test_another_tools_keywords_are_scored_even_where_they_are_our_stop_words():
    texts = ["the whale and", "the ship and", "judge jury", "whale ship"] * 5
    result = compare({"a": ranked_model(["the and"])}, texts, language="en")
    assert "the" not in result.study.corpus.terms
    assert result.study.quality["a"].npmi == pytest.approx(1)
