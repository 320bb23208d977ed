import sys

import pytest

from ltma_reports import build
from ltma_reports.config.models import ModelSettings
from ltma_reports.corpus import tagging
from ltma_reports.corpus.features import narrow, recount
from ltma_reports.errors import InputError

TEXTS = [
    "The hungry whales chased the ships quickly to London.",
    "A whale chases a wooden ship.",
    "The judges questioned the nervous witnesses.",
]


def features(corpus, **settings):
    return narrow(corpus, ModelSettings(algorithm="lda", **settings))


def test_a_models_own_stop_words_leave_the_shared_terms_alone(load):
    corpus = load(TEXTS)
    own = features(corpus, stop_words=["Whales"]).corpus
    assert set(corpus.terms) - set(own.terms) == {"whales"}
    assert own.digest != corpus.digest
    assert (recount(corpus, own.tokenisation, own.terms) != own.counts).nnz == 0


def test_an_unknown_word_class_gets_a_suggestion(load):
    with pytest.raises(InputError, match="Did you mean 'adjective'"):
        features(load(TEXTS), word_classes=["adjektive"])


def test_missing_spacy_names_its_extra(load, monkeypatch):
    tagging._pipeline.cache_clear()
    monkeypatch.setitem(sys.modules, "spacy", None)
    with pytest.raises(InputError, match=r'pip install "\.\[spacy\]"'):
        features(load(TEXTS), lemmas=True)


@pytest.mark.heavy
class TestWithSpacy:
    """Needs the pipeline en_core_web_sm."""

    @pytest.fixture(autouse=True)
    def pipeline(self):
        pytest.importorskip("en_core_web_sm")

    def test_word_classes_keep_only_their_words(self, load):
        own = features(load(TEXTS), word_classes=["adjectives", "PROPN"])
        assert dict(zip(own.corpus.terms, own.term_classes, strict=True)) == {
            "hungry": "adjective",
            "london": "proper noun",
            "nervous": "adjective",
            "wooden": "adjective",
        }

    def test_lemmas_join_the_forms_of_a_word(self, load):
        corpus = load(TEXTS)
        own = features(corpus, word_classes=["noun"], lemmas=True, stop_words=["judge"]).corpus
        assert own.terms == ("ship", "whale", "witness")
        assert own.counts.toarray().tolist() == [[1, 1, 0], [1, 1, 0], [0, 0, 1]]
        assert (recount(corpus, own.tokenisation, own.terms) != own.counts).nnz == 0

    def test_phrases_are_nouns_of_their_own(self, load):
        corpus = load(["The prime minister chased whales."], phrases=["prime minister"])
        own = features(corpus, word_classes=["noun", "proper noun"], lemmas=True).corpus
        assert own.terms == ("prime_minister", "whale")

    def test_a_language_without_a_pipeline_names_the_download(self, load):
        with pytest.raises(InputError, match="spacy download fi_core_news_sm"):
            features(load(TEXTS, language="fi"), lemmas=True)

    def test_a_report_compares_models_of_different_features(self):
        nmf = {"algorithm": "nmf", "topics": 2}
        result = build(TEXTS * 4, models={"all": nmf, "verbs": nmf | {"word_classes": ["verb"]}})
        keywords = result.keywords
        verbs = set(keywords.term[keywords.model == "verbs"])
        assert verbs - {"chases"} == {"chased", "questioned"}
        assert "whales" in set(keywords.term[keywords.model == "all"])
