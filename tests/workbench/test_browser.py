import io
import socket
import zipfile
from pathlib import Path

import pytest
from playwright.sync_api import expect

from ltma_reports import cli
from tests.support import subject_corpus

WAIT = 60_000


@pytest.fixture
def page(browser, address):
    """The workbench in a browser. A console error or a request to elsewhere fails the test."""
    problems = []

    def guard(route):
        if route.request.url.startswith(address):
            return route.continue_()
        problems.append(route.request.url)
        return route.abort()

    page = browser.new_page(viewport={"width": 1500, "height": 1000})
    page.set_default_timeout(WAIT)
    page.route("http*://**", guard)
    page.on("pageerror", lambda error: problems.append(str(error)))
    page.on("console", lambda message: message.type == "error" and problems.append(message.text))
    page.goto(address)
    yield page
    page.close()
    assert problems == []


def upload(page, path):
    page.locator("input[type=file]").set_input_files(path)


def enter(field, text):
    field.fill(text)
    field.press("Tab")


def press(page, name):
    page.get_by_role("button", name=name).first.click()


def download(page, name):
    with page.expect_download() as saving:
        page.get_by_text(name, exact=True).click()
    return saving.value.suggested_filename, Path(saving.value.path()).read_bytes()


def test_the_downloaded_config_rebuilds_what_an_upload_gave(page, tmp_path):
    corpus = subject_corpus(80).rename(columns={"text": "Body", "label": "Subject"})
    corpus.assign(secret="classified").to_csv(tmp_path / "my notes.csv", index=False, sep=";")
    upload(page, tmp_path / "my notes.csv")
    page.get_by_text("80 documents", exact=True).wait_for()
    expect(page.get_by_label("Text column")).to_have_value("Body")
    page.get_by_label("Label column").select_option("Subject")
    press(page, "Words and documents")
    enter(page.get_by_label("Stop words").first, "whale, Butter")
    page.get_by_role("button", name="Remove").last.click()
    expect(page.get_by_label("Algorithm")).to_have_count(2)
    enter(page.get_by_role("textbox", name="Topics").nth(0), "4")
    enter(page.get_by_role("textbox", name="Topics").nth(1), "5")
    press(page, "Parameters and features")
    enter(page.get_by_label("First seed").first, "7")
    press(page, "Fit and compare")

    report = page.frame_locator("iframe")
    expect(report.locator("h1")).to_have_text("my notes", timeout=WAIT)
    report.get_by_text("See the evidence").first.click()
    report.locator("#matches.open[data-ready] canvas").first.wait_for(state="attached")

    # What is changed after the fit is not in its config.
    enter(page.get_by_label("First seed").first, "8")
    name, config = download(page, "Config")
    assert name == "my notes.yaml"
    assert config.decode().splitlines() == [
        "corpus:",
        "  path: my notes.csv",
        "  stop_words: [whale, Butter]",
        "  text: Body",
        "  label: Subject",
        "  id: id",
        "models:",
        "  lda: {algorithm: lda, topics: 4, seed: 7}",
        "  nmf: {algorithm: nmf, topics: 5}",
        "report: {text: full}",
    ]
    (tmp_path / name).write_bytes(config)
    assert cli.run(["build", str(tmp_path / name), "-o", str(tmp_path / "out"), "--no-cache"]) == 0
    archive = zipfile.ZipFile(io.BytesIO(download(page, "Tables and models")[1]))
    assert "data/matches.csv" in archive.namelist()
    for entry in archive.namelist():
        assert archive.read(entry) == (tmp_path / "out" / entry).read_bytes(), entry
        assert b"classified" not in archive.read(entry)
    assert b"whale" not in archive.read("data/keywords.csv")
    assert download(page, "Download report")[1] == archive.read("index.html")


def test_mistakes_show_as_messages_and_a_fit_can_be_stopped(page, tmp_path):
    (tmp_path / "torn.csv").write_text("id,text\n1,whale\n2\n", encoding="utf-8")
    upload(page, tmp_path / "torn.csv")
    page.get_by_text("torn.csv, line 3: has 1 field").wait_for()

    page.get_by_label("Corpus").select_option("nearby.csv")
    page.get_by_text("60 documents", exact=True).wait_for()
    topics = page.get_by_role("textbox", name="Topics").first
    enter(topics, "4")
    press(page, "Words and documents")
    enter(page.get_by_label("Patterns to strip"), "<b>(")
    press(page, "Fit and compare")
    page.get_by_text("corpus.strip: '<b>(' is not a regular expression").wait_for()

    enter(page.get_by_label("Patterns to strip"), "")
    for left in (2, 1):
        page.get_by_role("button", name="Remove").last.click()
        expect(page.get_by_label("Algorithm")).to_have_count(left)
    press(page, "Parameters and features")
    page.get_by_label("Inference").first.select_option("gibbs")
    enter(page.get_by_label("Iterations").first, "100000000")
    press(page, "Fit and compare")
    page.get_by_text("Fitting 1 model").wait_for()
    page.get_by_role("button", name="Stop", exact=True).click()
    page.get_by_text("Stopped.").wait_for()
    expect(page.get_by_role("button", name="Fit and compare")).to_be_enabled()


def test_a_port_in_use_is_named(capsys):
    with socket.create_server(("127.0.0.1", 0)) as taken:
        port = taken.getsockname()[1]
        assert cli.run(["workbench", "--port", str(port)]) == 2
    assert f"Port {port} is in use" in capsys.readouterr().err
