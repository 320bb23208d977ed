"""The page as a whole: links, keyboard, small screens, blocked scripts and other hosts."""

import threading
from functools import partial
from html import escape
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer

import pytest

from ltma_reports import TopicModel, build, compare
from tests.browser.checks import assert_fits_and_is_accessible
from tests.support import ranked_model, subject_corpus

MARKUP = "R&D </script><img src=x onerror=alert(1)> $$x$$ @x | <b>"


@pytest.fixture
def hosted(subjects_page):
    """The page's address in a sub-folder of a loopback server."""
    handler = partial(SimpleHTTPRequestHandler, directory=subjects_page.parents[1])
    with ThreadingHTTPServer(("127.0.0.1", 0), handler) as server:
        threading.Thread(target=server.serve_forever, daemon=True).start()
        yield f"http://127.0.0.1:{server.server_port}/{'/'.join(subjects_page.parts[-2:])}"
        server.shutdown()


@pytest.mark.parametrize(("scheme", "width"), [("light", 1400), ("dark", 400)])
def test_every_tab_fits_and_is_accessible(open_report, subjects_page, scheme, width):
    viewport = {"width": width, "height": 900}
    report = open_report(
        subjects_page, "#overview?topics=0-0", color_scheme=scheme, viewport=viewport
    )
    assert len(report.tabs) >= 8
    for tab in report.tabs:
        assert_fits_and_is_accessible(report, tab)


def test_a_link_restores_the_tab_pair_thresholds_and_selection(open_report, hosted):
    report = open_report(hosted, offline=False).open_tab("matches")
    report.find("pair").select_option("nmf and lsa")
    report.drag_slider("threshold", 0.2)
    report.find("table").locator("tbody tr").nth(1).click()
    report.find("detail").locator(".word").first.click()
    report.page.wait_for_url("**term=*")
    again = open_report(hosted, "#" + report.page.url.split("#")[1], offline=False)
    assert again.state == report.state
    assert again.state["pair"] == [1, 2] and again.selected_documents

    report.page.go_back()
    report.page.wait_for_selector("#overview.open")


def test_a_damaged_link_opens_the_defaults(open_report, subjects_page):
    fragment = "#nowhere?pair=7-9&runs=0-99&threshold=x&keywords=-1&topics=0-99_a&documents=zz.!"
    assert open_report(subjects_page, fragment).state == open_report(subjects_page).state


def test_each_finding_links_to_its_evidence(open_report, subjects, subjects_page):
    report = open_report(subjects_page)
    findings = [(n, f.evidence) for n, f in enumerate(subjects.findings) if f.evidence]
    assert len(findings) > 1
    for number, evidence in findings:
        report.open_tab("overview").page.click(f"[data-evidence='{number}']")
        report.page.wait_for_selector(f"#{evidence.tab}.open[data-ready]")
        if evidence.documents:
            assert report.selected_documents == sorted(evidence.documents)


def test_the_keyboard_reaches_a_matchs_documents(open_report, subjects_page):
    report = open_report(subjects_page)
    keys = report.page.keyboard
    keys.press("Tab")
    keys.press("ArrowRight")
    report.page.wait_for_selector("#matches.open[data-ready]")
    for _ in range(80):
        keys.press("Tab")
        if report.page.locator("tr:focus").count():
            break
    keys.press("Enter")
    assert report.selected_documents
    assert report.page.locator("tr.picked:focus").count() == 1


def test_without_scripts_and_on_paper_it_is_the_summary(open_report, subjects, subjects_page):
    blocked = open_report(subjects_page, java_script_enabled=False)
    printed = open_report(subjects_page).open_tab("documents")
    printed.page.emulate_media(media="print")
    for page in (blocked.page, printed.page):
        assert page.get_by_role("heading", name=subjects.findings[0].headline).is_visible()
        assert page.locator("#overview svg").first.is_visible()
        rows = page.locator("[data-test=static-matches] tbody tr:visible")
        assert rows.count() == len(subjects.study.pairs["lda", "nmf"].matches)
        assert page.locator("button:visible, input:visible, select:visible").count() == 0


def test_it_works_in_a_sandboxed_frame(browser, subjects):
    page = browser.new_page(offline=True)
    errors = []
    page.on("pageerror", errors.append)
    page.set_content(
        f'<iframe sandbox="allow-scripts" width="1200" height="700" '
        f'srcdoc="{escape(subjects.page.html)}"></iframe>'
    )
    frame = page.frame_locator("iframe")
    frame.locator("#overview[data-ready]").wait_for()
    frame.locator(".shared-topics a").first.click()
    frame.locator("#matches[data-ready] .card").first.wait_for()
    page.close()
    assert errors == []


def test_users_text_stays_text(open_report, tmp_path):
    frame = subject_corpus(60)
    for column in frame:
        frame[column] += MARKUP
    frame["label"] = frame["label"].str.cat(["x" * 200] * 60)
    fitted = build(frame, topics=4).models
    named = TopicModel.from_arrays(
        keywords=[[MARKUP, *words] for words in fitted["nmf"].keywords(9)],
        mixtures=fitted["nmf"].mixtures,
        topic_names=[MARKUP] * 4,
    )
    models = {MARKUP.replace("/", ""): fitted["lda"], "n" * 200: named}
    result = compare(models, frame, title=MARKUP, description=MARKUP, notes=f"*Hi* {MARKUP}")
    report = open_report(result.save(tmp_path / "report.html"), "#overview?topics=1-0")
    assert report.page.title() == report.page.inner_text("h1") == MARKUP
    assert report.page.inner_text(".notes") == f"Hi {MARKUP}"
    for tab in report.tabs:
        report.open_tab(tab)
        assert report.page.locator("img").count() == 0
        assert report.page.evaluate("document.documentElement.scrollWidth") <= 1400, tab
    assert report.page.locator(".card-text").first.inner_text().endswith(MARKUP)


def test_a_saved_table_holds_no_formula(open_report, tmp_path):
    model = ranked_model([["=1+1", "b"], ["@x", "-y"]])
    report = open_report(compare({"+a": model, "b": model}).save(tmp_path / "report.html"))
    saved = report.open_tab("matches").download(report.page.get_by_label("Save Matches as CSV"))
    assert all(cell in saved.decode() for cell in ("'+a topic", '"\'=1+1, b"', '"\'@x, -y"'))


@pytest.mark.parametrize(
    "models",
    [
        {"alone": ranked_model(["abc", "def"], [0, 1, 1])},
        {"a": ranked_model(["abc"]), "b": ranked_model(["xyz"])},
        {"a": ranked_model(["", ""], [0, 1, 0, 1]), "b": ranked_model(["ab", "cd"], [1, 0, 1, 0])},
    ],
    ids=["one model", "no match and no documents", "no keywords"],
)
def test_sparse_inputs_give_a_working_page(open_report, tmp_path, models):
    report = open_report(compare(models).save(tmp_path / "report.html"))
    for tab in report.tabs:
        text = report.open_tab(tab).page.inner_text(".view.open")
        assert text and not any(
            word in text.split() for word in ("NaN", "undefined", "null", "nan")
        )


def test_a_sweep_offers_every_pair(open_report, tmp_path):
    models = {"lda": {"algorithm": "lda", "topics": [3, 4], "seeds": 3}}
    result = build(subject_corpus(), models=models)
    pair = next(p for p in result.study.pairs.values() if p not in result.study.featured_pairs)
    report = open_report(result.save(tmp_path / "report.html")).open_tab("matches")
    report.find("run-b").select_option(list(result.study.runs)[-1])
    report.find("run-a").select_option(pair.name_a)
    report.find("run-b").select_option(pair.name_b)
    first = report.find("table").locator("tbody td").first.inner_text()
    assert first == pair.model_a.topic_label(pair.matches[0].a)
    assert len(report.marks("matches", "links")) == len(pair.matches)
    assert report.find("sliders").is_hidden()
