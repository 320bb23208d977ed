"""One selection in all four maps, both tables and the reader."""

import numpy as np
from playwright.sync_api import expect

from tests.browser.maps import Map, table_rows

TABS = {"documents": "map", "clusters": "clusters"}


def painted(report):
    """By map, the colours of the documents that have room around them."""
    colours = {}
    for tab, name in TABS.items():
        report.open_tab(tab)
        for side in ("first", "second"):
            colours[f"{side}-{name}"] = np.array(Map(report, f"{side}-{name}").colours)
    return colours


def check_everywhere(report, expected, plain):
    assert report.selected_documents == expected != []
    for name, colours in painted(report).items():
        faded = ~np.isin(colours, plain[name])
        # Dots overlap, so a few places show a neighbour.
        assert faded[expected].mean() < 0.25 < 0.75 < np.delete(faded, expected).mean()
    for tab in TABS:
        report.open_tab(tab)
        listed = [int(row[0][4:]) for row in table_rows(report.find("table"))]
        assert len(set(listed) & set(expected)) == min(len(expected), 10)
        cards = report.page.locator(f"#{tab} .card")
        expect(cards).to_have_count(min(len(expected), 6))
        assert int(cards.first.get_attribute("data-document")) in expected


def test_a_match_a_term_a_cell_and_a_lasso_show_everywhere(open_report, subjects, subjects_page):
    report, study = open_report(subjects_page), subjects.study
    plain = painted(report)

    report.open_tab("matches").find("table").locator("tbody tr td").first.click()
    (_, a), (_, b) = report.state["selection"]["topics"]
    lda, nmf = (study.runs[name].model.top_topics for name in ("lda", "nmf"))
    check_everywhere(report, np.flatnonzero((lda == a) & (nmf == b)).tolist(), plain)

    report.page.keyboard.press("Escape")
    word = report.open_tab("matches").find("detail").locator(".word").first
    term = word.inner_text()
    word.click()
    expect(report.find("selection-text")).to_contain_text(f"with “{term}”")
    holding = [doc for doc, text in enumerate(study.corpus.texts) if term in text.lower()]
    check_everywhere(report, holding, plain)

    report.page.locator("[data-cell]").first.click()
    check_everywhere(report, report.selected_documents, plain)

    drawn = Map(report, "first-clusters")
    x, y = drawn.places.T
    drawn.drag((2, 2), (500, 2), (2, 500))
    check_everywhere(report, np.flatnonzero(x + y < 502).tolist(), plain)

    report.page.keyboard.press("Escape")
    expect(report.find("reader")).to_be_hidden()
    assert all((colours == plain[name]).all() for name, colours in painted(report).items())
