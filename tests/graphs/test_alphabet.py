"""Section 6.1 of the TopicView paper."""

from pathlib import Path

import pytest

from ltma_reports import build
from ltma_reports.analysis.agreement import agreement, purity
from ltma_reports.corpus.examples import alphabet


@pytest.fixture(scope="module")
def study():
    return build(Path(__file__).parents[2] / "configs" / "alphabet.yaml").study


def test_each_document_has_a_hundred_words_of_its_letter():
    documents = list(alphabet.documents())
    assert len(documents) == 260
    for _, letter, text in documents:
        assert [word[0] for word in text.split()] == [letter] * 100


def test_lsa_gives_26_pure_components_and_a_rand_of_one(study):
    letters = study.corpus.labels.codes
    assert purity(study.graphs["lsa"].components, letters) == (26, 26)
    assert agreement(study.clusterings["lsa"][0].assignments, letters).rand == 1


def test_gibbs_lda_with_the_papers_priors_mixes_the_letters(study):
    graph, letters = study.graphs["lda"], study.corpus.labels.codes
    one, other = letters[graph.edges].T
    assert (one != other).mean() > 0.1
    assert purity(graph.components, letters)[1] < 26
    assert agreement(study.clusterings["lda"][0].assignments, letters).adjusted_rand < 0.9
