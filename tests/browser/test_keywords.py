from dataclasses import replace

import numpy as np
import pytest

from ltma_reports import build, compare
from ltma_reports.analysis.keywords import judge_shared_keywords, non_descriptive_share
from ltma_reports.analysis.relevance import term_probabilities
from tests.support import ranked_model, subject_corpus


@pytest.fixture
def report(open_report, subjects_page):
    return open_report(subjects_page, "#keywords")


def glyph_words(report):
    return tuple(report.find("glyphs").locator(".word").all_inner_texts())


def test_the_shares_are_pythons_and_a_column_opens_its_topic(report, subjects):
    judged = subjects.study.keywords
    shared = judge_shared_keywords(judged, subjects.study.pairs["lda", "nmf"])
    shares = [judged[name].non_descriptive_share for name in ("lda", "nmf")]
    figures = [m["text"] for m in report.marks("non-descriptive", "labels") if "%" in m["text"]]
    expected = [*shares, non_descriptive_share(shared)]
    assert [int(text[:-1]) / 100 for text in figures] == pytest.approx(expected, abs=0.0051)

    by_topic = [non_descriptive_share([flags]) for flags in judged["lda"].descriptive]
    worst = int(np.argmax(by_topic))
    bar = report.marks("non-descriptive", "bars")[0]
    report.click("non-descriptive", bar["left"] + 5, bar["top"] + 5)
    assert report.state["selection"]["topics"] == [[0, worst]]
    assert glyph_words(report) == judged["lda"].keywords[worst]
    generic = report.find("glyphs").locator(".generic").all_inner_texts()
    flags = zip(judged["lda"].keywords[worst], judged["lda"].descriptive[worst], strict=True)
    assert generic == [word for word, flag in flags if flag is False] != []


def test_weights_share_one_scale_and_the_slider_ranks_by_relevance(report, subjects):
    model = subjects.models["nmf"]
    weights = model.term_weights / model.term_weights.sum(axis=1, keepdims=True)
    topic = int(weights.max(axis=1).argmin())
    report.find("topics-1").locator("tbody tr").nth(topic).click()
    style = report.find("glyphs").locator(".glyph-weight").first.get_attribute("style")
    drawn = float(style.removeprefix("--weight:").rstrip("%"))
    assert drawn == pytest.approx(100 * weights[topic].max() / weights.max(), abs=0.1)

    report.drag_slider("relevance", 0)
    lifts = weights[topic] / term_probabilities(model)
    shown = [lifts[model.term_index[word]] for word in glyph_words(report)]
    assert shown == pytest.approx(np.sort(lifts)[::-1][: len(shown)], rel=0.005)
    assert glyph_words(report) != model.topic_keywords(topic, 15)


def test_sentences_of_a_topic_and_of_a_match_lead_to_their_documents(report, subjects):
    def read_first(panel):
        quote = panel.locator(".quotes li").first
        sentence = quote.inner_text().removesuffix("Read").strip()
        assert quote.locator("mark").count() > 0
        quote.get_by_role("button", name="Read").click()
        (row,) = report.selected_documents
        assert sentence in subjects.study.corpus.texts[row]
        return row

    assert subjects.models["lda"].top_topics[read_first(report.find("topic"))] == 0
    report.open_tab("matches").find("table").locator("tbody tr").first.click()
    row, match = read_first(report.find("detail")), subjects.study.pairs["lda", "nmf"].matches[0]
    assert [subjects.models[name].top_topics[row] for name in ("lda", "nmf")] == [match.a, match.b]


@pytest.mark.parametrize("text", ["none", "excerpts"])
def test_withheld_text_gives_no_sentences(open_report, subjects, tmp_path, text):
    result = compare(dict(subjects.models), corpus=subject_corpus(), report={"text": text})
    report = open_report(result.save(tmp_path / "r.html"), "#keywords")
    assert len(glyph_words(report)) == 15 and report.page.locator(".quotes").count() == 0
    data = report.page.evaluate(
        """async () => JSON.stringify(
            (await (await import(boot.urls["blocks.js"])).load("keywords")).data)"""
    )
    assert "weights" in data and "sentences" not in data


def test_glyphs_show_word_classes(open_report, subjects, tmp_path):
    model = subjects.models["lda"]
    classes = tuple("verb" if term.endswith("e") else "noun" for term in model.terms)
    result = compare({"tagged": replace(model, term_classes=classes)})
    report = open_report(result.save(tmp_path / "r.html"), "#keywords")
    expected = [classes[model.term_index[word]] for word in glyph_words(report)]
    assert report.find("glyphs").locator("small").all_inner_texts() == expected
    assert set(expected) == {"noun", "verb"}


def test_bare_lists_can_be_searched_and_marked(open_report, tmp_path):
    model = ranked_model([[f"word{n}", f"other{n}"] for n in range(30)])
    report = open_report(compare({"a": model, "b": model}).save(tmp_path / "r.html"), "#keywords")
    assert "no estimate for a and b" in report.find("unmeasured").inner_text()
    report.find("topics-1").get_by_role("searchbox").press_sequentially("other27")
    report.find("topics-1").locator("tbody tr").press("Enter")
    assert glyph_words(report) == ("word27", "other27")
    report.find("glyphs").get_by_role("checkbox").last.click()
    assert report.find("topics-1").locator(".generic").all_inner_texts() == ["other27"]


def test_a_diagnostic_links_to_its_topic_and_documents(open_report, tmp_path):
    table = subject_corpus()
    table.loc[:39, "text"] += (
        "\nSent via Meridian newswire; subscribers never republish bulletins, photographs, "
        "graphics, captions, headlines or summaries without written licence from Meridian."
    )
    result = build(table, models={"nmf": {"algorithm": "nmf", "topics": 5}})
    report = open_report(result.save(tmp_path / "r.html"))
    finding = report.page.locator("[data-finding=boilerplate]")
    assert "Sent via Meridian newswire" in finding.locator("[data-test=remedy]").inner_text()
    finding.get_by_role("link").click()
    report.page.wait_for_selector("#keywords.open[data-ready]")
    assert {"meridian", "republish"} <= set(glyph_words(report))
    assert set() < set(report.selected_documents) <= set(range(40))
