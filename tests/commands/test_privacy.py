"""Document text stays out where it should, and users' strings stay text."""

import csv
import email
import email.policy
import io
from pathlib import Path
from xml.etree import ElementTree

import pytest
import yaml
from markdown_it import MarkdownIt

from tests.commands.outputs import holding, snapshot
from tests.support import subject_corpus

PLANTED = (
    "Agent Zephyr hid seventeen microfilms beneath Quentin's harpsichord, "
    "tonight, awaiting couriers, ciphers, passports, disguises, railway tickets"
)
PIECES = ("hid seventeen microfilms", "hid-seventeen-microfilms", "seventeen microfilms beneath")


@pytest.fixture
def planted(run, monkeypatch):
    """The sentence opens 40 texts, is a `strip` pattern's kin, and names documents."""
    monkeypatch.setenv("LTMA_REPORTS_CACHE", "cache")
    table = subject_corpus()
    table.loc[:39, "text"] = f"{PLANTED}.\n" + table.loc[:39, "text"]
    table.loc[:3, "id"] = [f"agent-zephyr-hid-seventeen-microfilms-{n}" for n in range(4)]
    table.to_csv("texts.csv", index=False)
    config = {
        "corpus": {"path": "texts.csv", "strip": ["hid seventeen microfilms twice"]},
        "models": {name: {"algorithm": name, "topics": 5} for name in ("lda", "nmf")},
    }
    Path("c.yaml").write_text(yaml.safe_dump(config), "utf-8")


def leaks(folder):
    return set().union(*(holding(folder, piece) for piece in PIECES))


def test_full_text_shows_the_sentence_but_never_in_the_summary(run, planted):
    run("build", "c.yaml", "--eml")
    assert {"index.html", "report.eml"} <= leaks("reports/c")
    assert "summary.md" not in leaks("reports/c")
    assert b"boilerplate" in snapshot("reports/c")["summary.md"]


def test_text_none_leaves_it_out_of_every_output_and_the_cache(run, planted):
    ran = run("build", "c.yaml", "--eml", "--set", "report.text=none")
    assert "holds no document text" in ran.out
    assert holding("reports/c", "Holds no document text") >= {"index.html"}
    assert not leaks("reports/c") | holding("cache", "microfilms beneath")


def test_a_column_of_groups_cannot_carry_the_text_out(run):
    table = subject_corpus()
    table["text"] = f"{PLANTED}. " + table["text"]
    table.assign(opening=table["text"].str[:170]).to_csv("texts.csv", index=False)
    for option in ("label", "metadata"):
        assert "column of texts" in run("site", "texts.csv", f"--set=corpus.{option}=text").err
        assert run("site", "texts.csv", f"--set=corpus.{option}=opening").status == 0
        assert holding("site", "value 1") and not leaks("site")


def test_excerpts_hold_only_the_start_of_a_text(run):
    table = subject_corpus()
    table["text"] = "Opening words here. " + table["text"] * 2 + f" {PLANTED}."
    table.to_csv("texts.csv", index=False)
    run("build", "texts.csv", "--eml", "--set", "report.text=excerpts")
    assert holding("reports/texts", "Opening words here") == {"index.html", "report.eml"}
    assert not leaks("reports/texts")


def test_a_site_holds_no_text_or_models_unless_asked(run, planted):
    assert "no document text" in run("site", "c.yaml").out
    assert not leaks("site") and not Path("site/c/models").exists()
    assert 'href="c/index.html"' in Path("site/index.html").read_text("utf-8")
    asked = ["--set", "report.text=full", "--set", "report.save_models=true"]
    assert "document text in c" in run("site", "c.yaml", *asked).out
    assert "c/index.html" in leaks("site") and Path("site/c/models/lda").is_dir()
    run("site", "c.yaml")
    assert not leaks("site") and not Path("site/c/models").exists()


def test_a_site_and_a_private_report_never_share_a_folder(run):
    run("build", "texts.csv", "-o", "public/mine")
    refused = run("site", "texts.csv", "-o", "public")
    assert refused.status == 2 and "mine/index.html" in refused.err
    run("site", "texts.csv")
    assert run("build", "texts.csv", "-o", "site/extra").status == 2


def test_markup_and_formulas_stay_text_in_every_format(run):
    markup = "=HYPERLINK(1) <img src=x> [a](b) *c* | @all"
    table = subject_corpus()
    table["id"], table["label"] = markup + table["id"], markup + table["label"]
    table.to_csv("texts.csv", index=False)
    name = "=1+<b>&*x*"
    config = {
        "title": f"{markup}\nBcc: someone@example.org",
        "description": markup,
        "corpus": "texts.csv",
        "models": {key: {"algorithm": "nmf", "topics": 4} for key in (name, "old")},
        "checks": {"baseline": "old", "min_topics_kept": 0.5},
    }
    Path("c.yaml").write_text(yaml.safe_dump(config), "utf-8")
    assert run("build", "c.yaml", "--eml").status == 0
    assert run("site", "c.yaml").status == 0
    files = snapshot("reports/c")

    for table_name in ("matches", "keywords", "documents"):
        rows = csv.reader(io.StringIO(files[f"data/{table_name}.csv"].decode()))
        cells = [cell for row in rows for cell in row]
        assert any(cell.startswith("'=") for cell in cells)
        assert not any(cell.startswith("=") for cell in cells)
    rendered = MarkdownIt("gfm-like", {"linkify": False}).render(files["summary.md"].decode())
    assert "&lt;img src=x&gt; [a](b) *c* |" in rendered and "=1+&lt;b&gt;&amp;*x*" in rendered
    for file in ("checks.xml", "matches.graphml"):
        assert name in "".join(ElementTree.fromstring(files[f"data/{file}"]).itertext())

    draft = email.message_from_bytes(files["report.eml"], policy=email.policy.default)
    assert draft["Subject"] == f"{markup} Bcc: someone@example.org" and draft["Bcc"] is None
    (attachment,) = draft.iter_attachments()
    assert attachment.get_payload(decode=True) == files["index.html"]
    assert "also appear in" in draft.get_body(["plain"]).get_content()
    pages = [
        rendered,
        draft.get_body(["html"]).get_content(),
        Path("site/index.html").read_text("utf-8"),
    ]
    assert not any("<img" in page or "<b>&" in page for page in pages)


@pytest.mark.parametrize("column", ["id", "label"])
def test_mail_addresses_are_not_published(run, column):
    table = subject_corpus()
    table[column] = table[column] + "@clinic.example"
    table.to_csv("texts.csv", index=False)
    assert run("site", "texts.csv").status == run("build", "texts.csv").status == 0
    assert holding("reports", "@clinic") and not holding("site", "@clinic")


def test_the_mail_says_what_the_texts_are_about(run):
    run("build", "texts.csv", "--topics", 4, "--eml")
    content = Path("reports/texts/report.eml").read_bytes()
    draft = email.message_from_bytes(content, policy=email.policy.default)
    for kind in ("plain", "html"):
        body = draft.get_body((kind,)).get_content()
        assert "3 models of 120 documents" in body and "whale, ship" in body
