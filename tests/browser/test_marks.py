import json

import numpy as np

from ltma_reports import build
from tests.support import subject_corpus

NAME = "<i>Ships</i> & “seas”"


def verdict(report, name):
    report.find("detail").get_by_role("button", name=name).click()


def click_cell(report, id_a, id_b):
    """Clicks the heatmap where the labels of two topics meet."""
    labels = report.marks("heatmap", "labels")
    row, column = (
        next(m for m in labels if m["text"].startswith(f"{own} · ") and m["align"] == align)
        for own, align in ((id_a, "right"), (id_b, "center"))
    )
    report.click("heatmap", column["x"], row["y"])


def test_marks_made_in_the_page_are_read_back(open_report, subjects, subjects_page, tmp_path):
    pair = subjects.study.pairs["lda", "nmf"]
    best = pair.matches[0]
    report = open_report(subjects_page, "#keywords")
    assert report.find("save-marks").is_hidden()
    report.find("topics-0").locator("tbody tr").nth(best.a).click()
    report.find("topic-name").press_sequentially(NAME)
    assert NAME in report.find("topics-0").inner_text()
    word = best.shared_keywords[0]
    report.find("glyphs").get_by_label(f"“{word}” is descriptive").uncheck()

    rows = report.open_tab("matches").find("table").locator("tbody tr")
    assert NAME in rows.first.inner_text()
    for row, presses in enumerate([["Accept"], ["Reject", "Accept"], ["Reject"], ["Accept"] * 2]):
        rows.nth(row).click()
        for name in presses:
            verdict(report, name)
    rows.first.click()
    assert word in report.find("detail").locator(".word.generic").all_inner_texts()
    a, b = np.argwhere(~(pair.similar | pair.overlapping))[0]
    click_cell(report, pair.model_a.topics[a], pair.model_b.topics[b])
    verdict(report, "Accept")
    assert report.find("save-marks").inner_text() == "Download marks (6)"
    saved = report.download(report.find("save-marks"))
    (tmp_path / "marks.json").write_bytes(saved)

    subject_corpus().to_csv(tmp_path / "texts.csv", index=False)
    (tmp_path / "config.yaml").write_text(
        "corpus: texts.csv\nmarks: marks.json\nmodels:\n"
        "  lda: {algorithm: lda, topics: 4}\n  nmf: {algorithm: nmf, topics: 5}\n"
    )
    again = build(tmp_path / "config.yaml")
    assert (
        again.models["lda"].topic_names[best.a] == again.models["nmf"].topic_names[best.b] == NAME
    )
    marked = again.keywords.query(f"model == 'lda' and term == '{word}'")
    assert not marked[marked.topic.astype(str) == pair.model_a.topics[best.a]].descriptive.item()
    report = open_report(again.save(tmp_path / "again.html"))
    finding = report.page.locator("[data-finding=verdicts]").inner_text()
    assert "precision 0.67 and recall 0.67" in finding
    assert json.loads(report.download(report.find("save-marks"))) == json.loads(saved)

    retrained = build(
        subject_corpus(160).iloc[::-1],
        models={"lda": {"algorithm": "lda", "topics": 4, "seed": 9}},
        marks=tmp_path / "marks.json",
    ).models["lda"]
    assert retrained.keywords(15) != pair.model_a.keywords(15)
    assert word in retrained.topic_keywords(retrained.topic_names.index(NAME), 3)
