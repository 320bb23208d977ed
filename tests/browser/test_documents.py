import numpy as np
import pytest
from playwright.sync_api import expect

from ltma_reports import TopicModel, compare
from ltma_reports.analysis.neighbours import link_neighbours
from ltma_reports.arrays import unit_rows
from ltma_reports.config.analysis import GraphSettings
from ltma_reports.report.view import Shown
from ltma_reports.report.views import documents
from tests.browser.maps import Map, table_rows


@pytest.fixture
def report(open_report, subjects_page):
    return open_report(subjects_page, "#documents")


def maps(report):
    return Map(report, "first-map"), Map(report, "second-map")


def test_links_and_layouts_are_pythons(report, subjects):
    first, second = maps(report)
    for drawn, name in ((first, "lda"), (second, "nmf")):
        edges = subjects.study.graphs[name].edges
        assert sorted(np.sort(drawn.links).tolist()) == edges.tolist()
    assert not np.allclose(first.places, second.places)
    own = second.places
    report.find("layout").select_option(label="Both as in nmf")
    assert first.places == pytest.approx(own)
    first.press("Zoom in")
    assert first.places == pytest.approx(second.places)
    assert np.ptp(first.places, axis=0) == pytest.approx(2 * np.ptp(own, axis=0))


def test_each_colouring_has_a_legend_that_selects(report, subjects):
    study = subjects.study
    lda, lengths = study.runs["lda"].model, study.corpus.lengths
    degrees, pairs = study.graphs["lda"].degrees, study.pairs["lda", "nmf"].drift.pairs
    tops = zip(lda.top_topics, study.runs["nmf"].model.top_topics, strict=True)
    expected = {
        "label": study.corpus.labels.codes == 0,
        "topic": lda.top_topics == 0,
        "cluster": study.clusterings["lda"][0].assignments == 0,
        "agreement": [pair in pairs for pair in tops],
        "degree": None,
        "length": lengths == 34,
    }
    for colouring, members in expected.items():
        report.find("colouring").select_option(colouring)
        report.page.locator("#documents .map-legend:visible button").first.click()
        chosen = report.selected_documents
        if members is None:
            assert degrees[chosen].max() < np.delete(degrees, chosen).min()
        else:
            assert chosen == np.flatnonzero(members).tolist()


def test_clicks_pick_dots_and_their_neighbours(report):
    first, second = maps(report)
    one, other = first.lone_dots()[:2]
    report.hover(first.name, *first.places[one])
    expect(report.find("tooltip")).to_contain_text(f"doc-{one:03}")
    first.click(*first.places[one])
    assert report.selected_documents == [one]
    report.page.keyboard.down("Shift")
    first.click(*first.places[other])
    report.page.keyboard.up("Shift")
    expect(report.page.locator(".card")).to_have_count(2)
    second.press("Add neighbours")
    touching = second.links[np.isin(second.links, [one, other]).any(axis=1)]
    assert report.selected_documents == np.unique(touching).tolist()


def test_a_click_on_a_line_picks_its_ends(report):
    first, _ = maps(report)
    report.find("layout").select_option(label="Both as in nmf")
    places, links = first.places, first.links
    middles = places[links].mean(axis=1)
    room = np.linalg.norm(middles[:, None] - places, axis=2).min(axis=1) * first.uncovered(middles)
    first.click(*middles[room.argmax()])
    assert report.selected_documents in np.sort(links).tolist()
    expect(report.find("selection-text")).to_contain_text("joined by a line")


def test_lasso_and_box_select_what_they_enclose(report):
    first, _ = maps(report)
    x, y = first.places.T
    first.drag((2, 2), (500, 2), (2, 500))
    assert report.selected_documents == np.flatnonzero(x + y < 502).tolist() != []
    report.page.click("#documents [data-tool=box]")
    first.drag((2, 2), (300, 400))
    assert report.selected_documents == np.flatnonzero((x < 300) & (y < 400)).tolist() != []


def test_zoom_shows_ids_and_the_map_moves(report):
    first, _ = maps(report)
    whole, doc = first.places, first.lone_dots()[0]

    def names():
        return [mark["text"] for mark in report.marks(first.name, "labels")]

    assert f"doc-{doc:03}" not in names()
    report.hover(first.name, *whole[doc])
    report.page.keyboard.down("Control")
    for _ in range(3):
        report.page.mouse.wheel(0, -100)
        report.settle()
    report.page.keyboard.up("Control")
    report.settle()
    assert first.places[doc] == pytest.approx(whole[doc], abs=3)
    assert any(name.startswith("doc-") for name in names())
    first.press("All")
    assert first.places == pytest.approx(whole)
    first.press("Zoom in")
    before = first.places
    report.page.click("#documents [data-tool=move]")
    first.drag((200, 200), (240, 230))
    report.page.keyboard.press("ArrowLeft")
    report.settle()
    assert first.places == pytest.approx(before + np.array([100, 30]), abs=0.1)
    assert report.selected_documents == []


def test_the_table_sorts_picks_and_follows_the_topics(report, subjects):
    table, mixtures = report.find("table"), subjects.study.runs["lda"].model.mixtures
    assert table.locator("th").count() == 3 + 4 + 5
    table.locator("th button").nth(3).click()
    rows = table_rows(table)
    top = int(rows[0][0][4:])
    assert mixtures[top, 0] == pytest.approx(mixtures[:, 0].max(), abs=0.01)
    assert [float(cell) for cell in rows[0][3:7]] == pytest.approx(mixtures[top], abs=0.0051)
    table.locator("tbody tr").first.click()
    assert (report.selected_documents, table_rows(table)) == ([top], rows)
    caption = report.marks("first-map", "labels")[0]
    report.click("first-map", caption["x"], caption["y"])
    assert table.locator("th").count() == 3 + 1 + 5


def test_search_finds_words_and_ids(report, subjects):
    search = report.find("search")
    search.press_sequentially("Comet")
    expect(report.page.locator(".card mark.term").first).to_have_text("comet", ignore_case=True)
    texts = subjects.study.corpus.texts
    assert report.selected_documents == [i for i, t in enumerate(texts) if "comet" in t.lower()]
    search.fill("doc-007")
    expect(report.page.locator(".card")).to_have_count(1)
    assert report.selected_documents == [7]
    search.fill("zebra (")
    expect(report.find("found")).to_have_text("Nothing found")


def test_islands_are_set_against_the_labels(report, subjects):
    components = subjects.study.graphs["lda"].components
    islands = report.find("islands")
    expect(islands).to_contain_text("lda makes 4 islands. Of these, 4 hold a single label, and 4")
    islands.locator("tbody tr").nth(1).click()
    assert report.selected_documents == np.flatnonzero(components == 1).tolist()


def test_a_model_without_weights_borrows_the_others_layout(open_report, subjects, tmp_path):
    lda = subjects.models["lda"]
    ids = list(subjects.study.corpus.ids)
    soft = TopicModel.from_arrays(lda.term_weights, lda.terms, lda.mixtures, document_ids=ids)
    hard = TopicModel.from_arrays(
        lda.term_weights, lda.terms, assignments=lda.top_topics, document_ids=ids
    )
    page = compare({"soft": soft, "hard": hard}).save(tmp_path / "report.html")
    report = open_report(page, "#documents")
    first, second = maps(report)
    assert second.places == pytest.approx(first.places)
    expect(second.side).to_contain_text("has no weights")
    report.open_tab("clusters")
    expect(report.find("second-side")).to_contain_text("so it has no clusters")


def test_a_sample_is_linked_by_the_same_rule(subjects):
    rows, rule = np.arange(0, 120, 3), GraphSettings()
    graph = documents.build(subjects.study, Shown(120, rows, False, True)).data["graphs"][0]
    units = unit_rows(subjects.models["lda"].mixtures[rows])
    links = link_neighbours(units, rule.threshold, rule.min_edges, rule.max_edges)
    assert sorted(graph["documents"]) == list(range(40))
    assert graph["links"]["counts"].sum() == len(links.edges)
