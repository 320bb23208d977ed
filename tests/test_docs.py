"""The manual's commands and configs work as written, and its links and references are current."""

import re
import shlex
from pathlib import Path

import pytest

from docs.generate import current_pages
from ltma_reports import cli
from ltma_reports.config.load import load_config
from tests.support import subject_corpus

ROOT = Path(__file__).parents[1]
PAGES = [ROOT / "README.md", ROOT / "site/README.md", *sorted((ROOT / "docs").rglob("*.md"))]
# tests/live/test_docs.py runs these, with the libraries that they need.
ELSEWHERE = ("models.md", "saved-models.md")


def examples(page):
    return re.findall(r"```(sh|yaml|python)\n(.*?)```", page.read_text("utf-8"), re.DOTALL)


def name(page):
    return page.relative_to(ROOT).as_posix()


@pytest.mark.parametrize(
    "page", [p for p in PAGES if examples(p) and p.name not in ELSEWHERE], ids=name
)
def test_the_examples_run_in_order(page, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    subject_corpus().to_csv("texts.csv", index=False)
    for language, code in examples(page):
        if language == "python":
            exec(code, {})
        elif language == "yaml":
            named = re.match(r"# (\S+\.yaml)\n", code)
            path = Path(named[1] if named else "example.yaml")
            path.write_text(code, "utf-8")
            assert load_config(path).corpus
        else:
            for program, *arguments in (
                shlex.split(line, comments=True) for line in code.splitlines()
            ):
                assert program != "ltma-reports" or cli.run(arguments) == 0, arguments


@pytest.mark.parametrize("page", PAGES, ids=name)
def test_every_link_leads_somewhere(page):
    for file, anchor in re.findall(r"\]\((?!http)([^)#]*)#?([^)]*)\)", page.read_text("utf-8")):
        target = page.parent / file if file else page
        assert target.exists(), file
        if anchor:
            headings = re.findall(r"^#+ (.*)", target.read_text("utf-8").lower(), re.MULTILINE)
            assert anchor in [re.sub(r"[^\w -]", "", own).replace(" ", "-") for own in headings]


def test_the_references_are_the_codes():
    for page, text in current_pages().items():
        # Typer's layout of the help changes between its versions.
        part = r"(?m)^  (?:-\w, )?--[a-z-]+|## .*" if page.name == "commands.md" else ".+"
        written = re.findall(part, page.read_text("utf-8"))
        assert written == re.findall(part, text), "run: python docs/generate.py"
