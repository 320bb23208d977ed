import pickle
import textwrap

import numpy as np
import pytest

from ltma_reports import InputError
from tests.live.checks import adapted, assert_follows_the_subjects

gensim = pytest.importorskip("gensim")


@pytest.fixture(scope="module")
def data(tokens):
    dictionary = gensim.corpora.Dictionary(tokens)
    return {"corpus": [dictionary.doc2bow(words) for words in tokens], "id2word": dictionary}


@pytest.fixture(scope="module")
def lda(data):
    return gensim.models.LdaModel(**data, num_topics=6, passes=5, alpha=0.02, random_state=1)


def test_lda_gives_whole_and_repeatable_mixtures_and_is_unchanged(corpus, data, lda):
    before = pickle.dumps(lda)
    found = adapted(lda, corpus)
    assert pickle.dumps(lda) == before
    assert_follows_the_subjects(found, corpus)
    assert len(lda[data["corpus"][0]]) < 6
    assert found.mixtures[0].all()
    np.testing.assert_array_equal(adapted(lda, corpus).mixtures, found.mixtures)
    assert found.topic_keywords(1, 3) == tuple(word for word, _ in lda.show_topic(1, 3))


def test_texts_bags_and_tokens_agree(corpus, tokens, data, lda):
    expected = adapted((lda, data["corpus"])).mixtures
    for source, texts in (((lda, tokens), None), (lda, corpus), (lda, tokens)):
        np.testing.assert_allclose(adapted(source, texts).mixtures, expected, atol=1e-3)


def test_nmf(corpus, data):
    model = gensim.models.Nmf(**data, num_topics=6, passes=5, random_state=0)
    before = pickle.dumps(model)
    assert_follows_the_subjects(adapted(model, corpus), corpus)
    assert pickle.dumps(model) == before


def test_hdp(corpus, data):
    model = gensim.models.HdpModel(**data, T=12, K=5, random_state=0)
    found = adapted((model, data["corpus"]))
    assert found.top_topics[0] == max(model[data["corpus"][0]], key=lambda pair: pair[1])[0]
    assert found.top_topics[2] == -1


def test_an_ensemble_gives_its_stable_topics(corpus, data):
    model = gensim.models.EnsembleLda(**data, num_topics=5, num_models=4, passes=3, random_state=0)
    found = adapted(model, corpus)
    assert found.mixtures.shape == (80, len(model.stable_topics))


def test_lsi_is_signed(corpus, data):
    model = gensim.models.LsiModel(**data, num_topics=4, random_seed=0)
    found = adapted(model, corpus)
    assert found.signed
    expected = [abs(value) for _, value in model[data["corpus"][0]]]
    np.testing.assert_allclose(np.abs(found.mixtures[0]), expected, rtol=1e-4)


def test_phrases_are_found_in_the_texts():
    documents = [["new_york", "Paris", "don't"], ["york", "well", "known"]]
    dictionary = gensim.corpora.Dictionary(documents)
    bags = [dictionary.doc2bow(words) for words in documents]
    model = gensim.models.LsiModel(bags, 2, dictionary, random_seed=0)
    found = adapted(model, ["New York, Paris: don't", "York, well-known"])
    np.testing.assert_allclose(found.mixtures, adapted((model, bags)).mixtures)


def test_stems_are_not_inferred_from_whole_words(corpus, tokens):
    stems = [[word[:4] for word in words] for words in tokens]
    dictionary = gensim.corpora.Dictionary(stems)
    found = adapted(
        gensim.models.LdaModel(list(map(dictionary.doc2bow, stems)), 4, dictionary), corpus
    )
    assert found.mixtures is None
    assert "(model, bow_corpus)" in found.origin.notes[0]


def test_what_is_missing_is_named(corpus, data, lda):
    for source, message in (
        (gensim.models.LdaModel(data["corpus"], 2), r"\(model, dictionary\)"),
        (gensim.models.LdaModel(id2word=data["id2word"]), "not been fitted"),
        ((lda, gensim.corpora.Dictionary([["one"]])), "dictionary has 1"),
        ((lda, corpus["text"]), "not texts"),
        ((lda, [[(999, 1)]]), "another dictionary"),
        (data["id2word"], "not a topic model"),
    ):
        with pytest.raises(InputError, match=message):
            adapted(source)


def test_the_lines_offered_for_its_pickle_export_the_model(corpus, lda, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    lda.save("lda.model")
    with pytest.raises(InputError, match="is a pickle") as refusal:
        adapted(tmp_path)
    lines = textwrap.dedent(str(refusal.value).partition("\n")[2])
    exec(lines, {"texts": corpus["text"].tolist()})
    assert_follows_the_subjects(adapted("exported", corpus), corpus)
