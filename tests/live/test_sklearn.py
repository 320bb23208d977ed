import pickle

import numpy as np
import pytest
from sklearn.cluster import KMeans
from sklearn.decomposition import NMF, LatentDirichletAllocation, MiniBatchNMF, TruncatedSVD
from sklearn.feature_extraction.text import CountVectorizer, TfidfTransformer, TfidfVectorizer
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import Normalizer

from ltma_reports import InputError
from tests.live.checks import adapted, assert_follows_the_subjects


@pytest.fixture(scope="module")
def nmf(corpus):
    vectoriser = TfidfVectorizer()
    matrix = vectoriser.fit_transform(corpus["text"])
    return NMF(4, random_state=0).fit(matrix), vectoriser, matrix


@pytest.mark.parametrize(
    "steps",
    [
        [CountVectorizer(), LatentDirichletAllocation(6, random_state=1)],
        [CountVectorizer(), TfidfTransformer(), NMF(4, shuffle=True, init="nndsvd"), Normalizer()],
        [TfidfVectorizer(dtype=np.float32), MiniBatchNMF(4, random_state=0)],
    ],
    ids=["LDA", "NMF", "mini-batch NMF"],
)
def test_a_pipeline_is_applied_to_the_corpus_and_left_unchanged(corpus, steps):
    pipeline = make_pipeline(*steps).fit(corpus["text"])
    before = pickle.dumps(pipeline)
    first, second = adapted(pipeline, corpus), adapted(pipeline, corpus)
    assert_follows_the_subjects(first, corpus)
    np.testing.assert_array_equal(first.mixtures, second.mixtures)
    assert pickle.dumps(pipeline) == before


def test_every_way_to_give_the_parts_agrees(corpus, nmf):
    model, vectoriser, matrix = nmf
    terms = vectoriser.get_feature_names_out()
    expected = model.transform(matrix) * np.linalg.norm(model.components_, axis=1)
    for source, texts in (
        ((model, vectoriser), corpus),
        ((vectoriser, model), corpus),
        ((model, vectoriser, corpus["text"][::-1]), corpus),
        ((model, vectoriser, matrix), None),
        ((model, terms, matrix), corpus),
        ((model, list(terms), model.transform(matrix)), None),
    ):
        mixtures = adapted(source, texts).mixtures
        np.testing.assert_allclose(mixtures * expected.sum(1, keepdims=True), expected, atol=1e-3)


def test_a_list_of_terms_gives_keywords_only(corpus, nmf):
    model, vectoriser, _ = nmf
    found = adapted((model, vectoriser.get_feature_names_out()), corpus)
    assert found.keywords(5) == adapted((model, vectoriser)).keywords(5)
    assert found.top_topics is None


def test_lsa_is_signed(corpus):
    found = adapted(make_pipeline(TfidfVectorizer(), TruncatedSVD(4)).fit(corpus["text"]), corpus)
    assert found.signed
    assert found.mixtures.min() < 0


def same(tokens):
    return tokens


@pytest.mark.parametrize(
    "options",
    [{"analyzer": same}, {"tokenizer": same, "preprocessor": same, "token_pattern": None}],
)
def test_a_vectoriser_of_tokens_gets_tokens(corpus, tokens, options):
    pipeline = make_pipeline(TfidfVectorizer(**options), NMF(4, random_state=0)).fit(tokens)
    assert_follows_the_subjects(adapted(pipeline, tokens), corpus)


def test_what_is_missing_is_named(corpus, nmf):
    model, vectoriser, matrix = nmf
    for source, message in (
        (model, r"Model 'live'.*\(model, vectorizer\)"),
        ((NMF(), vectoriser), "not been fitted"),
        ((KMeans(), vectoriser), "no topic model"),
        ((model, CountVectorizer(max_features=5).fit(corpus["text"])), "vocabulary has 5"),
        ((model, vectoriser, matrix[:, :9]), "9 columns"),
    ):
        with pytest.raises(InputError, match=message):
            adapted(source, corpus)
