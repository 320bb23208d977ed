import holoviews as hv
import pandas as pd
import pytest
from bokeh.embed import file_html
from bokeh.resources import INLINE

from ltma_reports import build, compare
from ltma_reports.errors import InputError
from tests.support import ranked_model, subject_corpus

TITLE = '"><img src=x onerror=alert(1)> R&D'


@pytest.fixture(scope="module")
def result():
    models = {
        "lda": {"algorithm": "lda", "topics": 4},
        "nmf": {"algorithm": "nmf", "topics": [3, 4, 5], "seeds": 2},
    }
    featured = {"featured": ["lda", "nmf-k5-s1"]}
    return build(subject_corpus(80), models=models, title=TITLE, report=featured)


@pytest.fixture
def show(browser):
    """Shows HTML offline. A script error or a request fails the test."""
    page = browser.new_page(offline=True)
    problems = []
    page.on("pageerror", lambda error: problems.append(str(error)))
    page.on("request", lambda sent: sent.url.startswith("http") and problems.append(sent.url))

    def show_(html):
        page.set_content(html)
        return page

    yield show_
    page.close()
    assert problems == []


def test_a_result_shows_itself_as_the_working_report(result, show):
    page = show(result._repr_html_())
    report = page.frame_locator("iframe")
    assert report.locator("h1").text_content() == TITLE
    assert page.locator("img").count() == 0
    report.locator("[data-tab=matches]").click()
    report.locator("#matches.open[data-ready] canvas").first.wait_for(state="attached")


@pytest.mark.parametrize("table", ["matches", "keywords", "documents"])
def test_a_results_tables_are_those_that_it_saves(result, tmp_path, table):
    result.save(tmp_path)
    saved, frame = pd.read_csv(tmp_path / "data" / f"{table}.csv"), getattr(result, table)
    assert (list(frame), len(frame)) == (list(saved), len(saved))
    assert list(frame.iloc[:, 0]) == list(saved.iloc[:, 0])


def test_every_chart_draws_in_a_browser(result, show):
    charts = result.charts
    drawn = [charts.similarity(), charts.matches(), charts.keywords(1), charts.non_descriptive()]
    drawn += [charts.document_map(), charts.sweep()]
    page = show(file_html([hv.render(chart, backend="bokeh") for chart in drawn], INLINE))
    page.wait_for_function("Bokeh.documents[0]?.is_idle")
    assert page.locator(".bk-Figure").count() == len(drawn)


def test_charts_hold_the_tables_numbers(result):
    charts, pair = result.charts, ("lda", "nmf-k5-s1")
    matches = result.matches.query("model_a == @pair[0] and model_b == @pair[1]")
    assert sorted(charts.matches(pair)["shared_documents"]) == sorted(
        matches.shared_documents[matches.shared_documents > 0]
    )
    cells = charts.similarity(pair).dframe()
    assert len(cells) == 4 * 5
    for match in matches.itertuples():
        row = cells.topic_a.str.startswith(match.topic_a)
        column = cells.topic_b.str.startswith(match.topic_b)
        assert cells.similarity[row & column].item() == pytest.approx(match.similarity, abs=1e-3)
    keywords = result.keywords.query("model == 'lda' and topic == '2'")
    assert list(charts.keywords(2, "lda")["keyword"]) == list(keywords.term)
    assert sorted(charts.document_map()["document"]) == list(result.documents.document)
    assert list(charts.sweep("npmi")["nmf"]["topics"]) == [3, 4, 5]


def test_a_chart_that_lacks_its_input_says_so():
    lists = [["whale", "ship"], ["judge", "jury"]]
    charts = compare({"a": ranked_model(lists), "b": ranked_model(lists[::-1])}).charts
    assert list(charts.matches()["absolute_similarity"]) == [1, 1]
    for draw, message in [
        (lambda: charts.keywords(0), "no term weights"),
        (lambda: charts.keywords(9), "no topic '9'"),
        (lambda: charts.similarity(("a", "c")), "no model 'c'"),
        (charts.non_descriptive, "Give a corpus"),
        (charts.document_map, "has no map"),
        (charts.sweep, "no sweep"),
    ]:
        with pytest.raises(InputError, match=message):
            draw()
