import csv
import io
from xml.etree import ElementTree

from hypothesis import given, settings
from hypothesis import strategies as st
from markdown_it import MarkdownIt

from ltma_reports.analysis.checks import CheckResult
from ltma_reports.publish.junit import junit_xml
from ltma_reports.publish.markdown import literal, one_line
from ltma_reports.publish.tables import Column, to_csv

PIECES = [*"\\`*_[]()<>|~#!&@$:-+=./1a \n\x00", "&amp;", "<img src=x>", "www.", "http://", "1. "]
markup = st.lists(st.sampled_from(PIECES), min_size=1, max_size=8).map("".join).filter(one_line)
MARKDOWN = MarkdownIt("gfm-like", {"linkify": False})


@settings(max_examples=300)
@given(markup)
def test_markdown_shows_any_text_literally(text):
    for frame in ("{}", "# {}", "- {}", "| {} |\n|---|"):
        tokens = MARKDOWN.parse(frame.format(literal(text)))
        (inline,) = (token for token in tokens if token.type == "inline")
        assert {child.type for child in inline.children} <= {"text", "code_inline"}
        assert "".join(child.content for child in inline.children) == one_line(text)
        plain = "".join(child.content for child in inline.children if child.type == "text")
        assert not any(active in plain for active in ("@", "$", "://", "www.", "#1"))


def test_ordinary_text_stays_readable_as_it_is():
    text = "14 of 20 topics (six_books) appear in both; 2.5% moved."
    assert literal(text) == text


def test_csv_guards_formulas_and_leaves_numbers():
    texts = ["=1+1", "+x", "-x", "@x", " =x", "\t=x", "-1", 'a,"b"\nc', "007", "nan"]
    table = {"=head": Column("str", texts), "number": Column("float64", [-0.5] * 9 + [None])}
    rows = list(csv.reader(io.StringIO(to_csv(table).decode(), newline="")))
    assert [row[0] for row in rows] == ["'=head", *(f"'{text}" for text in texts[:6]), *texts[6:]]
    assert [row[1] for row in rows[1:]] == ["-0.5"] * 9 + [""]


@given(markup)
def test_junit_keeps_text_as_text(text):
    checks = [CheckResult("a", False, 1, 0, text), CheckResult("b", True, 0, 0, text)]
    suite = ElementTree.fromstring(junit_xml(text, checks)).find("testsuite")
    assert (suite.get("name"), suite.get("tests"), suite.get("failures")) == (
        one_line(text),
        "2",
        "1",
    )
    assert [failure.text for failure in suite.iter("failure")] == [one_line(text)]
