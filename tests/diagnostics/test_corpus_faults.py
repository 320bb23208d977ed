import re

import numpy as np
import pandas as pd
import pytest
import yaml

from ltma_reports import TopicModel, build, compare
from ltma_reports.analysis.diagnostics.repeats import ENCODED, MARKUP, repeated_patterns
from ltma_reports.report.provenance import config_lines
from tests.support import subject_corpus

MODELS = {name: {"algorithm": name, "topics": 5} for name in ("lda", "nmf")}
HEADER = (
    "Meridian bulletin {} filed by syndication desk.\n"
    "Subscribers must never republish (or redistribute) any dispatch without permission.\n"
)
SHORT = set(range(0, 72, 3))


def kinds(result):
    return {finding.kind: finding for finding in result.findings}


def cautions(result):
    return {finding.kind for finding in result.findings if finding.tone == "caution"}


def long_texts():
    parts = [subject_corpus(200, seed).text for seed in range(3)]
    return [" ".join(own) for own in zip(*parts, strict=True)]


@pytest.fixture(scope="module")
def headed():
    """72 of 200 texts have a header, and a third of those are cut to six words."""
    texts = long_texts()
    for row in range(72):
        body = " ".join(texts[row].split()[:6]) if row in SHORT else texts[row]
        texts[row] = HEADER.format(1000 + 7 * row) + body
    return texts


@pytest.fixture(scope="module")
def result(headed):
    return build(headed, models=MODELS)


def pasted(texts, remedy):
    return build(texts, models=MODELS, **yaml.safe_load(config_lines(remedy))["corpus"])


def test_a_clean_corpus_raises_nothing():
    models = {name: {"algorithm": name, "topics": 4} for name in ("lda", "nmf")}
    assert cautions(build(long_texts(), models=models)) == set()


def test_one_finding_names_the_header_topic_of_each_model(result):
    (finding,) = [finding for finding in result.findings if finding.kind == "boilerplate"]
    assert sorted(name for name, _ in finding.evidence.topics) == ["lda", "nmf"]
    for name, topic in finding.evidence.topics:
        model = result.models[name]
        assert all(word in HEADER.lower() for word in model.topic_keywords(topic, 8))
        assert model.topic_label(topic) in finding.detail
    assert set(finding.evidence.documents) <= set(range(72))


def test_the_bridging_documents_are_the_short_ones(result):
    assert set(kinds(result)["bridging"].evidence.documents) == SHORT


@pytest.mark.parametrize("remedy", ["remedy", "quoting_remedy"])
def test_either_remedy_removes_both_findings(headed, result, remedy):
    fixed = pasted(headed, getattr(kinds(result)["boilerplate"], remedy))
    assert not cautions(fixed) & {"boilerplate", "bridging"}
    assert not {"meridian", "republish"} & set(fixed.study.corpus.terms)
    assert {"anchor", "comet"} <= set(fixed.study.corpus.terms)


def test_the_minimum_length_leaves_out_just_the_bridges(headed, result):
    fixed = pasted(headed, kinds(result)["bridging"].remedy)
    assert set(np.flatnonzero(fixed.study.corpus.excluded)) == SHORT
    assert "bridging" not in kinds(fixed)


def test_a_remedy_keeps_the_lists_that_the_config_has(headed):
    finding = kinds(build(headed, models=MODELS, stop_words=["tide"], strip=["oath"]))[
        "boilerplate"
    ]
    assert finding.remedy["corpus"]["stop_words"][0] == "tide"
    assert finding.quoting_remedy["corpus"]["strip"][0] == "oath"


def test_only_a_page_with_full_text_quotes_the_header(headed, result, tmp_path):
    quote = "filed by syndication"
    assert quote in result.page.html
    result.save(tmp_path / "full")
    for name in ("summary.md", "data/summary.json"):
        assert quote not in (tmp_path / "full" / name).read_text("utf-8")
    assert quote not in build(headed, models=MODELS, report={"text": "none"}).page.html


def test_models_from_elsewhere_get_no_config_remedy(headed, result):
    finding = kinds(compare(dict(result.models), corpus=headed))["boilerplate"]
    assert (finding.remedy, finding.quoting_remedy) == (None, None)
    assert "fitted elsewhere" in finding.detail


def test_short_documents_on_one_subject_are_no_bridges():
    labels = subject_corpus(200).label
    texts = [
        " ".join(text.split()[:20]) if label == "sky" else text
        for text, label in zip(long_texts(), labels, strict=True)
    ]
    assert "bridging" not in kinds(build(texts, models=MODELS))


def test_copies_are_counted_listed_together_and_dropped():
    texts = [*subject_corpus(60).text, "", "", ""]
    table = pd.DataFrame({"text": [*texts, texts[3], texts[9], texts[9]]})
    finding = kinds(build(table, models=MODELS))["duplicates"]
    assert finding.headline.startswith("3 documents")
    assert finding.evidence.documents == (9, 64, 65, 3, 63)
    assert "duplicates" not in kinds(pasted(table, finding.remedy))


@pytest.mark.parametrize(
    "repeated",
    [
        "Costs $5 (or more?) for [all] of you + me",
        "Organization:",
        '<div class="story">',
        "M9&5F:6YE" * 7,
        "Grüße aus dem schönen alten Köln",
    ],
)
def test_patterns_cut_the_repeated_text_and_nothing_else(repeated):
    own = [f"only{letter} here{letter}" for letter in "abcde"]
    texts = [f"{repeated} {words}" for words in own]
    for pattern in repeated_patterns(texts, 5):
        texts = [re.sub(pattern, " ", text, flags=re.MULTILINE) for text in texts]
    assert [text.strip() for text in texts] == own


def test_unspaced_text_and_comparisons_are_neither_encoded_nor_markup():
    assert not re.search(f"{ENCODED}|{MARKUP}", "鲸" * 80 + " if a < b and c > d")


@pytest.mark.parametrize(("scatter", "raised"), [(4, True), (1, False)])
def test_without_boilerplate_another_model_must_scatter_the_short_documents(scatter, raised):
    rows = np.arange(200)
    texts = [text[:60] if row < 20 else text for row, text in enumerate(long_texts())]
    models = {
        name: TopicModel.from_arrays(assignments=np.where(rows < 20, own, rows % 4), texts=texts)
        for name, own in (("gathers", 4), ("other", rows % scatter))
    }
    finding = kinds(compare(models, corpus=texts)).get("bridging")
    assert (finding is not None) == raised
    assert not raised or sorted(finding.evidence.documents) == list(range(20))


def test_xml_tags_get_a_remedy_that_quotes_nothing():
    texts = long_texts()
    for row in range(72):
        tags = np.random.default_rng(row).permutation(["slug", "headline", "byline", "trailer"] * 3)
        pieces = zip(tags, np.array_split(texts[row].split(), 12), strict=True)
        texts[row] = " ".join(f"<{tag}>{' '.join(words)}</{tag}>" for tag, words in pieces)
    remedy = kinds(build(texts, models=MODELS))["boilerplate"].remedy
    assert "slug" not in pasted(texts, remedy).study.corpus.terms


@pytest.mark.parametrize(("language", "warned"), [("de", True), ("en", False), ("none", False)])
def test_a_wrong_language_is_named(language, warned):
    result = build({"corpus": {"example": "docstrings", "language": language}}, topics=3)
    assert ("language" in cautions(result)) == warned
    assert not warned or "“en”" in kinds(result)["language"].headline
