"""`init`: a first config and, if asked, a CI workflow. Existing files are never replaced."""

import json
import os
import re
from importlib.metadata import distributions
from pathlib import Path
from typing import Any

from ltma_reports.commands.arguments import is_config, require
from ltma_reports.commands.terminal import say
from ltma_reports.config.corpus import CorpusSettings
from ltma_reports.config.load import load_config
from ltma_reports.config.names import file_stem, folder_name, name_after_paths
from ltma_reports.errors import InputError
from ltma_reports.publish.markdown import one_line
from ltma_reports.report.assets import templates

WORKFLOWS = {"github": Path(".github/workflows/topics.yml"), "gitlab": Path(".gitlab-ci.yml")}
_PUBLIC_URL = re.compile(r"https://(github\.com|gitlab\.com|codeberg\.org)/[\w./-]+")
_YAML_WORDS = ("null", "true", "false", "yes", "no", "on", "off")
_EXAMPLE_TOPICS = 10
_SAMPLE_ROWS = 1000


def write_starter(
    source: Path | None, path: Path | None, host: str | None, text: str | None, sheet: str | None
) -> None:
    """`source` is a corpus, or with a CI host also a config that is there already."""
    if source and is_config(source):
        path, source = require(source), None
    path = path or Path(f"{file_stem(source) if source else 'topics'}.yaml")
    if not is_config(path):
        raise InputError(f"A config's name must end in .yaml, as in -o {path.stem}.yaml.")
    keeps_config = host is not None and path.is_file()
    targets = [*([] if keeps_config else [path]), *([WORKFLOWS[host]] if host else [])]
    for target in targets:
        if os.path.lexists(target):
            raise InputError(f"{target} exists, and `init` replaces nothing. Move it away first.")

    texts = {}
    baseline: Path | None = path.parent / "baseline"
    if keeps_config:
        config = load_config(path)
        if source and not config.checks:
            raise InputError(
                f"{path} exists and has no checks, and `init` replaces nothing. Add "
                "`-o drift.yaml` for a second config with checks, or add them as docs/ci.md shows."
            )
        entry = config.models.get(config.checks.baseline or "") if config.checks else None
        baseline = entry.path if entry and entry.path else None
    else:
        corpus = _look_at(require(source), path.parent, text, sheet) if source else None
        texts[path] = _render(
            "config.yaml",
            corpus=corpus,
            ci=host,
            config=_relative(path, Path()),
            topics=corpus["topics"] if corpus else _EXAMPLE_TOPICS,
        )
    install = install_source()
    if host:
        texts[WORKFLOWS[host]] = _render(
            f"{host}.yml",
            config=_relative(path, Path()),
            report=folder_name(name_after_paths([path])[0]),
            baseline=baseline and _relative(baseline, Path()),
            install=install,
        )
    for target, content in texts.items():
        target.parent.mkdir(parents=True, exist_ok=True)
        with target.open("x", encoding="utf-8", newline="\n") as file:
            file.write(content)
        say(f"Wrote {target}")

    if host and not install:
        say(f"Set LTMA_REPORTS_SOURCE in {WORKFLOWS[host]} to where CI can install ltma-reports.")
    say(_next_step(path, baseline) if host else f"Next: run `ltma-reports build {_word(path)}`.")


def _next_step(path: Path, baseline: Path | None) -> str:
    if baseline is None:
        return f"{path} names no saved baseline to check against; docs/ci.md shows how to add one."
    first = "" if baseline.exists() else f"run `ltma-reports accept {_word(path)}`, then "
    return f"Next: {first}commit the workflow, the config, the corpus and the baseline."


def _word(path: Path) -> str:
    """The path as one argument, in quotes that every shell reads."""
    return str(path) if re.fullmatch(r"[\w./\\:-]+", str(path)) else f'"{path}"'


def install_source() -> str:
    """What pip can install this same code from, or "" if that is not a public repository.

    Never the bare name: on a package index that could be anybody's.
    """
    for package in distributions(name="ltma-reports"):
        origin = json.loads(package.read_text("direct_url.json") or "{}")
        if _PUBLIC_URL.fullmatch(origin.get("url", "")) and "vcs_info" in origin:
            return f"git+{origin['url']}@{origin['vcs_info']['commit_id']}"
    return ""


def _look_at(path: Path, folder: Path, text: str | None, sheet: str | None) -> dict[str, Any]:
    """The corpus's columns by what they could be used for. Only the texts are a guess."""
    from ltma_reports.corpus.documents import likeliest_text_column
    from ltma_reports.corpus.load import load_corpus
    from ltma_reports.corpus.readers import read_path
    from ltma_reports.corpus.tables import Table, column_key
    from ltma_reports.models.fit.plan import default_topic_count

    table = read_path(path, CorpusSettings(path=path, text=text, sheet=sheet))
    samples: dict[str, list[str]] = {}
    if isinstance(table, Table) and len(table.header) > 1 and path.is_file():
        for name, cells in zip(table.header, table.columns, strict=True):
            step = len(cells) // _SAMPLE_ROWS + 1
            samples |= {name: list(map(str, cells[::step]))} if name else {}
    named = {column_key(name): name for name in samples}
    text = named.get(column_key(text or "text"), text)
    if samples and isinstance(table, Table):
        text = text or likeliest_text_column(table)
    used = {"sheet": sheet, "text": text, "id": named.get("id"), "label": named.get("label")}
    spare = {name: cells for name, cells in samples.items() if name not in used.values()}
    likely = {
        "id": (name for name, cells in spare.items() if len(set(cells)) == len(cells)),
        "label": (
            name for name, cells in spare.items() if 1 < len(set(cells)) <= min(50, len(cells) / 3)
        ),
        "date": (name for name in spare if re.search("date|time|year", name, re.IGNORECASE)),
    }
    return {
        "path": _relative(path, folder),
        "used": {key: name for key, name in used.items() if name},
        "offered": {
            key: first
            for key, names in likely.items()
            if not used.get(key) and (first := next(names, None))
        },
        "topics": default_topic_count(
            load_corpus(CorpusSettings(path=path, text=text, sheet=sheet))
        ),
    }


def _relative(path: Path, folder: Path) -> str:
    try:
        return Path(os.path.relpath(path, folder)).as_posix()
    except ValueError:  # On another Windows drive.
        return path.absolute().as_posix()


def _render(name: str, **context: object) -> str:
    template = templates().get_template(f"publish/{name}")
    return template.render(context, yaml=_scalar, line=one_line).rstrip("\n") + "\n"


def _scalar(text: str) -> str:
    is_plain = re.fullmatch(r"[A-Za-z][\w./-]*", text) and text.lower() not in _YAML_WORDS
    return text if is_plain else json.dumps(text, ensure_ascii=False)
