import numpy as np
import pytest
import tomotopy

from ltma_reports import InputError, compare
from tests.live.checks import adapted, assert_follows_the_subjects


def trained(model, tokens):
    for words in filter(None, tokens):
        model.add_doc(words)
    model.train(60, workers=1)
    return model


@pytest.mark.parametrize(
    ("kind", "options"),
    [
        ("LDAModel", {"k": 5, "rm_top": 1}),
        ("HDPModel", {"initial_k": 8}),
        ("PAModel", {"k1": 2, "k2": 5}),
        ("CTModel", {"k": 5}),
        ("DMRModel", {"k": 5}),
    ],
)
def test_dropped_empty_documents_shift_no_row(corpus, tokens, kind, options):
    model = trained(getattr(tomotopy, kind)(seed=1, **options), tokens)
    before = model.saves()
    first, second = adapted(model, corpus), adapted(model, corpus)
    assert_follows_the_subjects(first, corpus)
    np.testing.assert_array_equal(first.mixtures, second.mixtures)
    assert model.saves() == before


def test_trained_mixtures_are_used_as_they_are(tokens):
    model = trained(tomotopy.LDAModel(k=4, seed=1, min_cf=20), tokens)
    expected = [document.get_topic_dist() for document in model.docs]
    np.testing.assert_allclose(adapted(model).mixtures, expected, atol=1e-6)
    with_blanks = adapted((model, tokens)).mixtures
    np.testing.assert_allclose(np.delete(with_blanks, [2, 5], axis=0), expected, atol=1e-6)


def test_a_corpus_of_the_same_size_in_another_order_is_called_out(corpus, tokens):
    model = trained(tomotopy.LDAModel(k=5, seed=1), tokens)
    shuffled = corpus.drop([2, 5]).sample(frac=1, random_state=0)
    assert "corpus-order" in [finding.kind for finding in compare({"a": model}, shuffled).findings]


def test_what_cannot_be_read_is_named():
    with pytest.raises(InputError, match="not been fitted"):
        adapted(tomotopy.LDAModel(k=2))
    with pytest.raises(InputError, match="no single set of topics"):
        adapted(tomotopy.HLDAModel())
