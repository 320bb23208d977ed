"""The real library with a real embedding model: live, and in each way that it saves."""

import numpy as np
import pytest

from ltma_reports import InputError, compare
from tests.formats.tiny import read
from tests.live.checks import adapted
from tests.support import subject_corpus

pytestmark = pytest.mark.heavy
TEXTS = subject_corpus(200)["text"].tolist()


@pytest.fixture(scope="module")
def model():
    from bertopic import BERTopic
    from sklearn.decomposition import PCA

    model = BERTopic(
        embedding_model="sentence-transformers/all-MiniLM-L6-v2",
        umap_model=PCA(5, random_state=0),
        calculate_probabilities=True,
    ).fit(TEXTS)
    model.set_topic_labels({1: "Second"})
    assert -1 in model.topics_
    return model


def test_the_live_model_keeps_its_own_topics(model):
    found = adapted((model, TEXTS), TEXTS[::-1])
    assert found.top_topics.tolist() == model.topics_[::-1]
    assert found.topic_keywords(0, 10) == tuple(word for word, _ in model.get_topic(0))
    assert found.topic_names[:2] == ("", "Second")
    row = model.topics_.index(0)
    shares = model.probabilities_[row]
    np.testing.assert_allclose(found.mixtures[::-1][row], shares / shares.sum(), atol=1e-6)


def test_every_saved_form_agrees_with_the_live_model(model, tmp_path):
    from bertopic import BERTopic

    live = adapted(model)
    model.save(tmp_path / "saved", "safetensors", save_ctfidf=True, save_embedding_model=False)
    (tmp_path / "tables").mkdir()
    model.get_topic_info().to_csv(tmp_path / "tables/a.csv")
    model.get_document_info(TEXTS).to_csv(tmp_path / "tables/b.csv", index=False)
    frames = model.get_topic_info(), model.get_document_info(TEXTS)
    for source in (
        tmp_path / "saved",
        tmp_path / "tables",
        frames,
        BERTopic.load(tmp_path / "saved"),
    ):
        found = adapted(source)
        assert found.keywords(10) == live.keywords(10)
        assert found.topic_names == live.topic_names
        assert found.top_topics.tolist() == model.topics_
    np.testing.assert_allclose(read(tmp_path / "saved").term_weights, live.term_weights)


def test_its_pickle_is_refused_and_an_unfitted_one_named(model, tmp_path):
    model.save(str(tmp_path / "model"), save_embedding_model=False)
    with pytest.raises(InputError, match=r"BERTopic\.load"):
        compare([tmp_path / "model"])
    with pytest.raises(InputError, match="not been fitted"):
        adapted(type(model)())
