"""The Consensus and Stability tabs."""

import numpy as np
import pandas as pd
import pytest

from ltma_reports import build
from tests.browser.checks import assert_fits_and_is_accessible
from tests.support import subject_corpus


def dated_corpus():
    table = subject_corpus()
    table["day"] = pd.date_range("2020-01-01", periods=120, freq="7D")[::-1].astype(str)
    table.loc[0, "day"] = ""
    table["desk"] = np.where(table["label"] == "sea", "coast", "inland")
    return table


@pytest.fixture(scope="module")
def sweep():
    models = {name: {"algorithm": name, "topics": [2, 4, 6], "seeds": 2} for name in ("lda", "nmf")}
    return build(dated_corpus(), models=models, date="day", metadata="desk")


@pytest.fixture(scope="module")
def page(sweep, tmp_path_factory):
    return sweep.save(tmp_path_factory.mktemp("sweep") / "report.html")


def middle(box):
    return (box["left"] + box["right"]) / 2, (box["top"] + box["bottom"]) / 2


def test_a_reliable_topic_selects_its_documents_the_surest_first(open_report, sweep, page):
    report = open_report(page).open_tab("consensus")
    report.find("reliable").locator("tbody tr").nth(1).click()
    own = sweep.documents.query("consensus == 'C2'")["consensus_confidence"]
    assert report.selected_documents == own.index.tolist()
    first = int(report.page.locator(".card").first.get_attribute("data-document"))
    assert own[first] == pytest.approx(own.max(), abs=0.01)


def test_the_timeline_has_a_bar_a_document_in_either_order(open_report, page):
    report = open_report(page).open_tab("consensus")
    for order, count, leftmost in [("Date", 119, 119), ("Document order", 120, 0)]:
        report.find("order").select_option(order)
        bars = report.marks("timeline", "bars")
        assert len(bars) == count
        assert report.find("undated").is_visible() == (count < 120)
        report.click("timeline", *middle(min(bars, key=lambda bar: bar["left"])))
        assert report.selected_documents == [leftmost]


def test_accuracy_and_shares_are_pythons(open_report, sweep, page):
    report = open_report(page).open_tab("consensus")
    accuracy = sweep.study.accuracy
    dots = report.marks("coverage", "dots")
    curves = [*accuracy.singles.values(), accuracy.consensus]
    assert [dot["y"] for dot in dots] == [curve.at(accuracy.coverage) for curve in curves]
    saved = report.download(report.page.get_by_label("Save Topic shares as CSV")).decode()
    sea = [line for line in saved.splitlines() if "whale" in line]
    assert [line.replace('"', "").split(",")[-2:] for line in sea] == [["100", "0"]] * 2
    report.find("column").select_option("Label")
    assert report.find("shares").locator("th").all_inner_texts()[2:] == sorted(
        set(dated_corpus()["label"])
    )


def test_one_model_has_a_timeline_without_a_consensus(open_report, tmp_path):
    result = build(dated_corpus(), models={"nmf": {"algorithm": "nmf", "topics": 4}}, date="day")
    report = open_report(result.save(tmp_path / "report.html")).open_tab("consensus")
    assert report.page.inner_text("#tab-consensus") == "Timeline"
    assert len(report.marks("timeline", "bars")) == 119


def test_the_grid_and_the_flow_select_topics(open_report, sweep, page):
    report = open_report(page).open_tab("stability")
    study = sweep.study
    names = list(study.runs)
    cells = report.marks("alignment", "cells")
    assert len(cells) == len(names) * len(study.stability.groups)
    report.click("alignment", *middle(cells[0]))
    members = enumerate(study.stability.groups[0].topics.tolist())
    featured = [[run, t] for run, t in members if t >= 0 and names[run] in study.featured.names]
    assert report.state["selection"]["topics"] == featured and report.selected_documents

    report.find("flow-entry").select_option("nmf")
    nodes = report.marks("flow", "nodes")
    assert len(nodes) == 2 + 4 + 6
    report.click("flow", *middle(nodes[2]))
    [[run, topic]] = report.state["selection"]["topics"]
    assert names[run].startswith("nmf-k4")
    assert len(report.selected_documents) == study.runs[names[run]].model.sizes[topic]
    assert len({ribbon["opacity"] for ribbon in report.marks("flow", "ribbons")}) == 2


def test_curves_and_stability_are_pythons(open_report, sweep, page):
    report = open_report(page).open_tab("stability")
    drawn = sorted(dot["y"] for dot in report.marks("npmi", "dots"))
    assert drawn == pytest.approx(sorted(q.npmi for q in sweep.study.quality.values()), abs=1e-4)
    report.find("family").select_option("lda, 6 topics")
    family = sweep.study.stability.family("lda-k6-s1")
    shown = [int(text[:-1]) for text in report.find("topics").locator(".share").all_inner_texts()]
    assert shown == pytest.approx(sorted(100 * family.stability[family.typical])[::-1], abs=0.6)
    assert "random seeds" in report.open_tab("matches").find("limits").inner_text()


@pytest.mark.parametrize(("scheme", "width"), [("dark", 1400), ("light", 400)])
def test_both_tabs_fit_and_are_accessible(open_report, page, scheme, width):
    report = open_report(page, color_scheme=scheme, viewport={"width": width, "height": 900})
    for tab in ("consensus", "stability"):
        assert_fits_and_is_accessible(report, tab)


def test_charts_save_as_png_and_svg(open_report, page):
    report = open_report(page).open_tab("stability")
    for chart, words in [("flow", b"4 topics"), ("npmi", b"Topics")]:
        links = report.page.locator(f"[data-chart={chart}] [data-save]")
        assert report.download(links.first).startswith(b"\x89PNG")
        picture = report.download(links.last)
        assert picture.startswith(b"<svg") and words in picture
