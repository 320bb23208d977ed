import numpy as np
import pytest
from playwright.sync_api import expect

from ltma_reports import build
from ltma_reports.analysis.agreement import agreement
from ltma_reports.analysis.clustering import medoid_similarities
from tests.browser.maps import Map, table_rows
from tests.support import subject_corpus


@pytest.fixture(scope="module")
def result():
    models = {name: {"algorithm": name, "topics": 4} for name in ("nmf", "lsa")}
    return build(subject_corpus(80), models=models, clustering={"clusters": [3, 12]})


@pytest.fixture(scope="module")
def page(result, tmp_path_factory):
    return result.save(tmp_path_factory.mktemp("clusters") / "report.html")


@pytest.fixture
def report(open_report, page):
    return open_report(page, "#clusters")


def closeness(study, clustering):
    model = study.runs["nmf"].model
    return medoid_similarities(clustering, model, np.arange(80), study.config.clustering)


def test_lines_join_documents_to_medoids_and_close_medoids(report, result):
    report.find("count").select_option(label="12")
    found = result.study.clusterings["nmf"][1]
    close = np.argwhere(np.triu(closeness(result.study, found)[1] > 0.9, 1))
    spokes = [[doc, medoid] for doc, medoid in enumerate(found.medoids[found.assignments])]
    expected = [*found.medoids[close].tolist(), *(ends for ends in spokes if ends[0] != ends[1])]
    assert sorted(Map(report, "first-clusters").links.tolist()) == sorted(expected)
    assert len(report.marks("first-clusters", "bonds")) == len(close) > 0


def test_names_rows_medoids_and_cells_select_their_documents(report, result):
    a, b = (result.study.clusterings[name][0] for name in ("nmf", "lsa"))
    name = next(m for m in report.marks("second-clusters", "labels") if m["text"][0] == "2")
    report.click("second-clusters", name["x"], name["y"])
    assert report.selected_documents == np.flatnonzero(b.assignments == 1).tolist()
    row = report.find("first-list").locator("tbody tr").nth(2)
    row.get_by_text(a.keywords[2][0]).first.click()
    assert report.selected_documents == np.flatnonzero(a.assignments == 2).tolist()
    row.locator("button").click()
    assert report.selected_documents == [a.medoids[2]]
    cells = report.page.locator("[data-cell]").all()
    assert sum(int(cell.inner_text()) for cell in cells) == 80
    one, other = map(int, cells[-1].get_attribute("data-cell").split())
    cells[-1].click()
    both = (a.assignments == one) & (b.assignments == other)
    assert report.selected_documents == np.flatnonzero(both).tolist()


def test_scores_and_proximities_are_pythons(report, result):
    a, b = (result.study.clusterings[name] for name in ("nmf", "lsa"))
    rows, score = table_rows(report.find("scores")), agreement(a[1].assignments, b[1].assignments)
    assert (len(rows), rows[1][:2]) == (6, ["nmf and lsa", "12"])
    expected = [score.adjusted_rand, score.nmi, score.jaccard, score.rand]
    assert np.array(rows[1][2:], float) == pytest.approx(expected, abs=0.006)
    shown = np.array([row[3:6] for row in table_rows(report.find("table"))], float)
    assert shown == pytest.approx(closeness(result.study, a[0])[0][:10], abs=0.0051)
    report.find("table").locator("tbody tr").nth(4).press("Enter")
    assert report.selected_documents == [4]


def test_one_models_clusters_colour_both_maps(report, result):
    report.find("colouring").select_option(label="Cluster in lsa")
    expect(report.find("legend")).to_contain_text("Clusters of lsa")
    clusters = result.study.clusterings["lsa"][0].assignments.tolist()
    colours = Map(report, "first-clusters").colours
    assert len(set(zip(clusters, colours, strict=True))) == len(set(colours)) == 3
