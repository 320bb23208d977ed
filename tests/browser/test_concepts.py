import numpy as np
import pytest

from ltma_reports import compare
from ltma_reports.analysis.concepts import topic_cosines, topic_tree
from tests.support import ranked_model


@pytest.fixture
def report(open_report, subjects_page):
    return open_report(subjects_page, "#concepts")


def headings(report):
    return report.find("terms").locator("thead th").all_inner_texts()


def heading(subjects, name, topic):
    return f"{name}\n{subjects.models[name].topic_label(topic, 1)}"


def label_mark(report, chart, subjects, name, topic, align):
    start = f"{subjects.models[name].topics[topic]} · "
    marks = report.marks(chart, "labels")
    return next(m for m in marks if m["text"].startswith(start) and m["align"] == align)


def test_the_sliders_choose_the_lines(report, subjects):
    cosines = np.round(topic_cosines(subjects.models["lda"], subjects.models["nmf"]), 2)

    def drawn():
        return len(report.marks("cosines", "links"))

    report.drag_slider("degree-0", 0)
    assert drawn() == 5
    report.drag_slider("degree-1", 0)
    assert drawn() == 0
    report.drag_slider("degree-0", 1 / 11)
    assert drawn() == 4
    report.drag_slider("degree-0", 1)
    assert report.find("degree-0-value").inner_text() == "all"
    assert drawn() == np.count_nonzero(cosines)
    report.drag_slider("lowest", 0.75)
    assert drawn() == np.count_nonzero(cosines > 0.5)
    report.drag_slider("lowest", 0)
    report.drag_slider("highest", 0.75)
    assert drawn() == np.count_nonzero(cosines[cosines < 0.5])


def test_lines_and_topics_narrow_the_term_table(report, subjects):
    cosines = topic_cosines(subjects.models["lda"], subjects.models["nmf"])
    a, b = map(int, np.unravel_index(cosines.argmax(), cosines.shape))
    closest = [heading(subjects, "lda", a), heading(subjects, "nmf", b)]
    assert len(headings(report)) == 9 and headings(report)[:2] == closest

    line = min(report.marks("cosines", "links"), key=lambda mark: mark["y0"] + mark["y1"])
    place = ((line["x0"] + line["x1"]) / 2, line["y0"])
    report.hover("cosines", *place)
    assert f"Cosine {cosines.max():.2f}" in report.find("tooltip").inner_text()
    report.click("cosines", *place)
    assert headings(report) == closest
    held = (subjects.models["lda"].top_topics == a) | (subjects.models["nmf"].top_topics == b)
    assert report.selected_documents == np.flatnonzero(held).tolist()

    other = (a + 1) % 4
    label = label_mark(report, "cosines", subjects, "lda", other, "right")
    report.page.keyboard.down("Shift")
    report.click("cosines", label["x"] - 10, label["y"])
    report.page.keyboard.up("Shift")
    assert headings(report) == [*closest, heading(subjects, "lda", other)]
    report.click("cosines", label["x"] - 10, label["y"])
    column = report.find("terms").locator("tbody td").all_inner_texts()
    assert tuple(column) == subjects.models["lda"].topic_keywords(other, 20)
    report.page.keyboard.press("Escape")
    assert len(headings(report)) == 9


def test_a_term_is_marked_in_every_topic_and_in_the_reader(report, subjects):
    report.find("terms").get_by_role("button", name="whale", exact=True).first.click()
    report.page.wait_for_selector(".card mark.term")
    holders = sum(
        "whale" in words for name in ("lda", "nmf") for words in subjects.models[name].keywords(20)
    )
    assert (
        report.find("terms").locator("[aria-pressed=true]").all_inner_texts() == ["whale"] * holders
    )
    texts = subjects.study.corpus.texts
    assert report.selected_documents == [
        n for n, text in enumerate(texts) if "whale" in text.lower()
    ]
    report.page.get_by_role("button", name="Show only these").click()
    assert len(headings(report)) == holders

    report.find("terms").locator("tbody button").first.focus()
    report.page.keyboard.press("ArrowDown")
    second = report.find("terms").locator("tbody tr").nth(1).locator("button").first.inner_text()
    assert report.page.evaluate("document.activeElement.textContent") == second


def test_lsa_has_opposed_lines_and_negative_terms(report, subjects):
    report.find("pair").select_option("lda and lsa")
    report.drag_slider("degree-0", 1)
    lsa = subjects.models["lsa"]
    cosines = np.round(topic_cosines(subjects.models["lda"], lsa), 2)
    opposed = [mark for mark in report.marks("cosines", "links") if mark["dash"] == "dashed"]
    assert len(opposed) == np.count_nonzero(cosines < 0) > 0

    report.find("terms").get_by_title(lsa.topic_label(1)).filter(has_text="lsa").click()
    negatives = report.find("terms").locator("tbody").nth(1).locator("button")
    assert negatives.first.inner_text() == lsa.terms[lsa.term_weights[1].argmin()]
    assert len(report.marks("second-tree", "joins")) == 3


def test_a_fork_selects_the_topics_under_it(report, subjects):
    fork = report.marks("second-tree", "joins")[0]
    report.click("second-tree", fork["x"], fork["y"])
    joined = topic_tree(subjects.models["nmf"]).joins[0].tolist()
    assert report.state["selection"]["topics"] == [[1, topic] for topic in joined]
    assert len(report.marks("second-tree", "bands")) == len(headings(report)) == 2


def test_ranked_keywords_get_the_table_and_a_reason(open_report, tmp_path):
    model = ranked_model([["<b>sea</b>", "ship"], ["oven", "salt"]])
    report = open_report(compare({"a": model, "b": model}).save(tmp_path / "r.html"), "#concepts")
    assert "a and b saved no term weights" in report.find("unweighted").inner_text()
    assert report.find("graph").is_hidden() and report.find("trees").is_hidden()
    assert report.find("terms").locator("td").first.inner_text() == "<b>sea</b>"
