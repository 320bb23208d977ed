from collections import Counter

import pytest

from ltma_reports.config.corpus import CorpusSettings
from ltma_reports.corpus.load import load_corpus


def commonest(corpus):
    return {corpus.terms[column] for column in corpus.document_frequencies.argsort()[-60:]}


def test_the_demo_has_about_two_thousand_labelled_docstrings():
    corpus = load_corpus(CorpusSettings(example="docstrings"))
    sizes = Counter(corpus.labels.names[code] for code in corpus.labels.codes)
    assert 1_600 < corpus.size < 2_600
    assert min(sizes[name] for name in ("statistics", "graphs", "plotting", "linear algebra")) > 100
    assert len(set(corpus.texts)) == corpus.size
    assert {"graph", "matrix", "distribution"} <= commonest(corpus)
    assert not any(">>>" in text for text in corpus.texts)


@pytest.mark.parametrize(
    ("name", "language", "subjects", "noise"),
    [
        ("de_10kgnad_test", "de", {"österreich", "euro"}, {"und", "für", "the", "of"}),
        ("zh_thucnews_titles", "zh", {"高考", "基金"}, {"的", "我们"}),
        ("healthtweets", "en", {"ebola", "cancer"}, {"http", "rt", "ow"}),
        ("sotu", "en", {"congress", "war"}, {"the", "shall"}),
    ],
)
def test_real_corpora_need_no_settings(shared, name, language, subjects, noise):
    corpus = load_corpus(CorpusSettings(path=shared / "corpora" / f"{name}.csv.gz"))
    assert corpus.tokenisation["languages"][0] == language
    assert subjects <= commonest(corpus)
    assert noise.isdisjoint(corpus.terms)
