"""Every fitting method goes through the same checks."""

import numpy as np
import pytest

from benchmarks.synthetic import draw
from ltma_reports import InputError, build
from ltma_reports.analysis.agreement import agreement
from ltma_reports.arrays import unit_rows
from ltma_reports.config.models import METHOD_OPTIONS, ModelSettings
from ltma_reports.models.fit import lda_em, nmf
from ltma_reports.models.fit.method import load_method
from ltma_reports.models.fit.plan import plan_runs
from ltma_reports.models.fit.run import fit_runs
from tests.support import subject_corpus

ENTRIES = {
    "lda_em": {"algorithm": "lda", "topics": 4},
    "lda_gibbs": {"algorithm": "lda", "inference": "gibbs", "topics": 4},
    "nmf": {"algorithm": "nmf", "topics": 4},
    "lsa": {"algorithm": "lsa", "topics": 4},
    "hdp": {"algorithm": "hdp"},
    "pam": {"algorithm": "pam", "topics": 4},
    "birch": {"algorithm": "birch", "topics": 4},
}
GROUPING = [name for name in ENTRIES if name != "lsa"]
TRUTH = draw(300, 4, length=40, terms_per_topic=40, alpha=0.03)
CORPUS = TRUTH.corpus()


def fit(entry, corpus=CORPUS, **changes):
    plans = plan_runs({"model": ModelSettings(**entry | changes)}, corpus)
    return fit_runs(plans, corpus)["model"]


@pytest.fixture(scope="module")
def models():
    return {name: fit(entry) for name, entry in ENTRIES.items()}


def test_every_method_is_checked():
    assert {*ENTRIES, "bertopic"} == set(METHOD_OPTIONS)


@pytest.mark.parametrize("name", GROUPING)
def test_known_topics_are_recovered(models, name):
    model = models[name]
    cosines = unit_rows(TRUTH.term_weights) @ unit_rows(model.term_weights).T
    assert cosines.max(axis=1).min() > 0.9
    assert agreement(model.top_topics, CORPUS.labels.codes).nmi > 0.75
    np.testing.assert_allclose(model.mixtures.sum(axis=1), 1, atol=1e-5)


@pytest.mark.parametrize("name", ENTRIES)
def test_a_seed_gives_the_same_bits(models, name):
    again = fit(ENTRIES[name])
    np.testing.assert_array_equal(again.term_weights, models[name].term_weights)
    np.testing.assert_array_equal(again.mixtures, models[name].mixtures)


@pytest.mark.parametrize("name", GROUPING)
def test_another_seed_gives_another_model(name):
    too_many = {} if name == "hdp" else {"topics": 9}
    one, other = (fit(ENTRIES[name], seed=seed, **too_many) for seed in (1, 2))
    assert not np.array_equal(one.term_weights, other.term_weights)


@pytest.mark.parametrize("name", ENTRIES)
def test_folding_in_the_fitted_documents_gives_their_topics_back(models, name):
    mixtures = load_method(name).fold_in(models[name], CORPUS.counts)
    assert (mixtures.argmax(axis=1) == models[name].top_topics).mean() > 0.93


@pytest.mark.parametrize("name", ENTRIES)
def test_a_blank_text_is_unassigned_and_later_rows_keep_their_place(name):
    frame = subject_corpus(60)
    frame.loc[[0, 7], "text"] = ["", "the and of"]
    model = build(frame, models={"m": ENTRIES[name]}, cache=False).models["m"]
    assert np.flatnonzero(model.top_topics < 0).tolist() == [0, 7]
    assert not model.mixtures[[0, 7]].any()


@pytest.mark.parametrize("name", [name for name in ENTRIES if name != "hdp"])
@pytest.mark.parametrize("topics", [1, 6])
def test_identical_documents_give_finite_weights(name, topics):
    texts = ["whale ship harbour sailor", "judge jury trial verdict"] * 4
    entry = ENTRIES[name] | {"topics": topics}
    model = build(texts, models={"m": entry}, cache=False).models["m"]
    assert np.isfinite(model.term_weights).all()
    assert np.isfinite(model.mixtures).all()
    assert model.topic_count == topics


def test_more_topics_than_documents_names_the_limit():
    with pytest.raises(InputError, match=r"models\.model\.topics: 400 is too many.*at most 160"):
        fit(ENTRIES["nmf"], topics=400)


def test_lsa_equals_the_dense_decomposition(models):
    left, strengths, right = np.linalg.svd(CORPUS.tfidf.toarray(), full_matrices=False)
    signs = np.sign((right[:4] ** 3).sum(axis=1))
    np.testing.assert_allclose(models["lsa"].term_weights, right[:4] * signs[:, None], atol=1e-3)
    np.testing.assert_allclose(models["lsa"].mixtures, (left * strengths)[:, :4] * signs, atol=1e-3)


def test_nmf_fits_as_closely_as_scikit_learns(models):
    from scipy.optimize import nnls
    from sklearn.decomposition import NMF

    matrix = CORPUS.tfidf.toarray()
    theirs = NMF(4, init="nndsvda", max_iter=1000, random_state=0).fit(matrix)
    solutions = [nnls(models["nmf"].term_weights.T, row) for row in matrix]
    assert np.linalg.norm([error for _, error in solutions]) < theirs.reconstruction_err_ * 1.0001
    shares = [weights / weights.sum() for weights, _ in solutions]
    np.testing.assert_allclose(models["nmf"].mixtures, shares, atol=1e-3)


def test_lda_ends_at_a_fixed_point_of_plain_em(models):
    model = models["lda_em"]
    theta, phi, settings = model.mixtures, model.term_weights, model.origin.settings
    ratios = CORPUS.counts.toarray() / (theta @ phi)
    next_theta = theta * (ratios @ phi.T) + settings["alpha"]
    next_phi = phi * (theta.T @ ratios) + settings["beta"]
    np.testing.assert_allclose(next_theta / next_theta.sum(axis=1)[:, None], theta, atol=0.01)
    np.testing.assert_allclose(next_phi / next_phi.sum(axis=1)[:, None], phi, atol=0.001)


def test_a_sweep_names_its_runs():
    plans = plan_runs({"g": ModelSettings(algorithm="lda", topics=[5, 10], seeds=2)}, CORPUS)
    assert [plan.name for plan in plans] == ["g-k5-s1", "g-k5-s2", "g-k10-s1", "g-k10-s2"]


def test_a_saved_model_is_applied_to_new_documents(tmp_path):
    frame = subject_corpus(160)
    first = build(frame[:120], models={"lda": ENTRIES["lda_em"]})
    first.save(tmp_path)
    grown = build(frame[::-1], models={"old": {"path": tmp_path / "models" / "lda"}})
    table = grown.documents.set_index("document").sort_index()
    assert table["topic:old"][:120].tolist() == first.documents["topic:lda"].tolist()
    assert table.groupby("label")["topic:old"].nunique(dropna=False).tolist() == [1] * 4
    assert "applied to 40 documents" in grown.page.html


@pytest.mark.heavy
def test_bertopic_runs_through_its_own_library(tmp_path):
    models = {"lda": ENTRIES["lda_em"], "bert": {"algorithm": "bertopic", "topics": 4}}
    result = build(subject_corpus(240), models=models, language="en")
    chosen = result.models["bert"].origin.settings["embedding_model"]
    assert chosen == "sentence-transformers/all-MiniLM-L6-v2"
    assert result.matches["type"].tolist() == ["complete"] * 4
    assert result.save(tmp_path).exists()


def test_nmf_solves_in_blocks_as_it_does_row_by_row(monkeypatch):
    random = np.random.default_rng(0)
    topics, weights = random.random((7, 30)) ** 4, random.random((7, 50))
    problem = (topics @ (topics.T @ weights), topics @ topics.T, np.zeros_like(weights), 3)
    whole = nmf._solve(*problem)
    monkeypatch.setattr(nmf, "_BLOCK_ROWS", 3)
    assert nmf._solve(*problem) == pytest.approx(whole)


def test_lda_finds_the_topics_of_headlines():
    drawn = draw(4000, 8, length=4, terms_per_topic=150, alpha=0.02)
    fit = lda_em.fit(drawn.corpus(), ModelSettings(algorithm="lda", topics=8))
    assert agreement(fit.mixtures.argmax(axis=1), drawn.labels.codes).nmi > 0.74
