import csv
import io
import json
from itertools import product
from xml.etree import ElementTree

import numpy as np
import pytest

from ltma_reports import TopicModel, compare
from ltma_reports.analysis.matching import match_models
from ltma_reports.config.analysis import MatchingSettings
from ltma_reports.report.match_types import MATCH_WORDS

FIELDS = ("keywords", "threshold", "min_absolute_similarity", "min_overlap")


def noisy_models():
    """Three blurred views of six subjects, with unassigned documents and a dead topic."""
    rng = np.random.default_rng(3)
    subjects = rng.dirichlet(np.full(90, 0.3), 6)
    documents = rng.dirichlet(np.full(6, 0.4), 150)
    models = {}
    for name, topics in (("one", 6), ("two", 9), ("three", 4)):
        blend = rng.dirichlet(np.full(6, 0.25), topics)
        weights = blend @ subjects * rng.lognormal(0, 0.7, (topics, 90))
        mixtures = documents @ blend.T * rng.lognormal(0, 0.5, (150, topics))
        mixtures[rng.random(150) < 0.1] = 0
        weights[-1] = 1 if name == "two" else weights[-1]
        ids = [f"d{n}" for n in range(150)]
        terms = [f"w{n}" for n in range(90)]
        models[name] = TopicModel.from_arrays(weights, terms, mixtures, document_ids=ids)
    return models


def saved_table(report):
    saved = report.download(report.find("table").get_by_label("Save Matches as CSV"))
    return list(csv.reader(io.StringIO(saved.decode("utf-8-sig"))))[1:]


def expected_table(pair):
    return [
        [
            pair.model_a.topic_label(match.a),
            pair.model_b.topic_label(match.b),
            MATCH_WORDS[match.type][0],
            ", ".join(match.shared_keywords),
        ]
        for match in pair.matches
    ]


def words_of(table):
    return [[*row[:3], row[5]] for row in table]


@pytest.mark.parametrize("overlap", ["top", "mixtures"])
def test_the_pages_matches_equal_pythons_over_a_grid(open_report, tmp_path, overlap):
    result = compare(noisy_models(), matching={"overlap": overlap})
    report = open_report(result.save(tmp_path / "report.html"))
    grid = list(product([5, 15, 30], [0, 0.4, 0.75, 1], [0, 0.2, 0.35], [0, 0.3, 0.5]))
    found = report.page.evaluate(
        """async (grid) => {
            const {applyThresholds} = await import(boot.urls["matches/rules.js"]);
            const {data} = await (await import(boot.urls["blocks.js"])).load("matches");
            const types = data.types.map(([type]) => type);
            return JSON.stringify(data.featured.map((pair) => grid.map(
                ([keywords, threshold, floor, overlap]) =>
                    applyThresholds(pair, {keywords, threshold, floor, overlap}, types).matches.map(
                        (m) => [m.a, m.b, m.type, m.similarity, m.absolute,
                                m.dmfA, m.dmfB, m.shared]))));
        }""",
        grid,
    )
    seen = set()
    for pair, tables in zip(result.study.featured_pairs, json.loads(found), strict=True):
        for values, table in zip(grid, tables, strict=True):
            settings = MatchingSettings(**dict(zip(FIELDS, values, strict=True)), overlap=overlap)
            matches = match_models("a", pair.model_a, "b", pair.model_b, settings).matches
            assert table == [
                [
                    *(m.a, m.b, m.type, m.similarity, m.absolute_similarity),
                    *(m.dmf_a, m.dmf_b, m.shared_documents),
                ]
                for m in matches
            ]
            seen |= {match.type for match in matches}
    assert seen == set(MATCH_WORDS)


def test_the_whole_tab_follows_the_pair_and_the_sliders(open_report, tmp_path):
    result = compare(noisy_models())
    report = open_report(result.save(tmp_path / "report.html")).open_tab("matches")
    report.find("pair").select_option("two and three")
    configured = result.study.pairs["two", "three"]
    assert words_of(saved_table(report)) == expected_table(configured)
    assert report.find("changed").is_hidden()

    for name, share in (("keywords", 1), ("threshold", 0.7), ("floor", 0.1), ("overlap", 0.6)):
        report.drag_slider(name, share)
    state = report.state
    values = [state[key] for key in ("keywords", "threshold", "floor", "overlap")]
    assert values == pytest.approx([30, 0.7, 0.1, 0.6], abs=0.02)
    settings = MatchingSettings(**dict(zip(FIELDS, values, strict=True)))
    pair = match_models("a", configured.model_a, "b", configured.model_b, settings)
    assert words_of(saved_table(report)) == expected_table(pair) != expected_table(configured)
    drawn = [len(report.marks(*layer)) for layer in (("matches", "links"), ("heatmap", "marks"))]
    assert drawn == [len(pair.matches)] * 2
    for name, groups in (("splits", pair.splits), ("merges", pair.merges)):
        assert report.page.locator(f"[data-list={name}] button").count() == len(groups)
    assert "keywords: 30" in report.find("config-lines").inner_text()

    report.find("reset").click()
    assert words_of(saved_table(report)) == expected_table(configured)


def test_a_line_shows_its_match_and_leads_to_the_documents(open_report, subjects, subjects_page):
    report = open_report(subjects_page).open_tab("matches")
    pair = subjects.study.pairs["lda", "nmf"]
    match = next(m for m in pair.matches if m.type == "complete" and m.dmf_a < 1)
    line = report.marks("matches", "links")[-1 - pair.matches.index(match)]
    place = (line["x0"] * 0.5 + line["x1"] * 0.5, line["y0"] * 0.5 + line["y1"] * 0.5)

    report.hover("matches", *place)
    detail = report.find("detail")
    assert tuple(detail.locator(".words .word").all_inner_texts()) == match.shared_keywords
    shares = [f"{share:.0%}" for share in (match.dmf_a, match.dmf_b)]
    assert detail.locator(".pies b").all_inner_texts() == shares

    in_a, in_b = pair.model_a.top_topics == match.a, pair.model_b.top_topics == match.b
    report.click("matches", *place)
    assert report.selected_documents == np.flatnonzero(in_a & in_b).tolist()
    card = report.page.locator(".card").first
    text = subjects.study.corpus.texts[int(card.get_attribute("data-document"))]
    assert card.locator(".card-text").inner_text() == text

    detail.locator("[data-part=first]").click()
    assert report.selected_documents == np.flatnonzero(in_a & ~in_b).tolist()
    report.page.keyboard.press("Escape")
    assert report.selected_documents == []
    assert report.find("selection-bar").is_hidden()


def test_a_topic_and_a_heatmap_cell_select(open_report, subjects, subjects_page):
    report = open_report(subjects_page).open_tab("matches")
    model = subjects.models["lda"]
    label = next(m for m in report.marks("matches", "labels") if m["text"].startswith("2 · "))
    report.click("matches", label["x"] - 10, label["y"])
    topic = model.topics.index("2")
    assert report.selected_documents == np.flatnonzero(model.top_topics == topic).tolist()

    best = subjects.study.pairs["lda", "nmf"].matches[0]
    dot = report.marks("heatmap", "marks")[0]
    report.click("heatmap", dot["x"], dot["y"])
    assert report.state["selection"]["topics"] == [[0, best.a], [1, best.b]]
    assert report.page.locator("#matches tr.picked").count() == 1


def test_the_table_sorts_and_searches(open_report, subjects_page):
    report = open_report(subjects_page).open_tab("matches")
    table = report.find("table")
    every = saved_table(report)
    for descending in (True, False):
        table.get_by_role("button", name="Shared documents").click()
        counts = [int(row[6]) for row in saved_table(report)]
        assert counts == sorted((int(row[6]) for row in every), reverse=descending)
    table.get_by_role("searchbox").press_sequentially("Whale")
    found = saved_table(report)
    assert sorted(found) == sorted(row for row in every if "whale" in "".join(row)) != sorted(every)
    assert table.locator("tbody tr").count() == len(found) > 0


def test_charts_save_as_png_and_svg(open_report, subjects_page):
    report = open_report(subjects_page).open_tab("matches")
    for chart in ("matches", "heatmap"):
        figure = report.page.locator(f"[data-chart={chart}]")
        svg = ElementTree.fromstring(report.download(figure.locator("[data-save=svg]")))
        assert {"lda", "nmf"} <= {text.text for text in svg.iterfind(".//{*}text")}
        png = report.download(figure.locator("[data-save=png]"))
        assert png.startswith(b"\x89PNG") and len(png) > 5_000


@pytest.mark.parametrize("order", [("old", "new"), ("new", "old")])
def test_a_split_runs_from_the_baseline_wherever_it_is_named(open_report, tmp_path, order):
    lists = [[f"{subject}{rank}" for rank in range(10)] for subject in ("sea", "law")]
    models = {
        "old": TopicModel.from_arrays(keywords=lists, assignments=[0] * 20 + [1] * 20),
        "new": TopicModel.from_arrays(
            keywords=[*lists, lists[0]], assignments=[0, 2] * 10 + [1] * 20
        ),
    }
    result = compare({name: models[name] for name in order}, checks={"baseline": "old"})
    page = open_report(result.save(tmp_path / "drift.html"), "#matches").page
    page.get_by_text("1 split of a topic of old").wait_for()
    assert "new splits 1 topic of old" in result.findings[0].detail
