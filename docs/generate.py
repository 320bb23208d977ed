"""Write the reference pages' lower halves from the code: python docs/generate.py"""

import inspect
import io
import json
import os
import re
from collections.abc import Iterator
from contextlib import redirect_stdout
from functools import cached_property
from pathlib import Path
from typing import Any
from unittest.mock import patch

from pydantic import BaseModel

import ltma_reports
from ltma_reports import cli
from ltma_reports.config.problems import sections_in
from ltma_reports.config.root import Config
from ltma_reports.models.assemble import assemble
from ltma_reports.report.charts import Charts

DOCS = Path(__file__).parent
START = "<!-- The rest is written by docs/generate.py. -->"
_TYPE_NAMES = {"string": "text", "integer": "whole number", "boolean": "`true`, `false`"}


def option_tables() -> str:
    schema = Config.model_json_schema()
    lines = list(_table("Top level", Config, schema))
    for name, field in Config.model_fields.items():
        for section in sections_in(field.annotation):
            heading = "`models.NAME`" if name == "models" else f"`{name}`"
            lines += _table(heading, section, schema["$defs"][section.__name__])
    return "\n".join(lines) + "\n"


def _table(heading: str, section: type[BaseModel], schema: dict[str, Any]) -> Iterator[str]:
    yield from (
        "",
        f"## {heading}",
        "",
        "| Option | Value | Default | Meaning |",
        "|---|---|---|---|",
    )
    for name, field in section.model_fields.items():
        option = schema["properties"][name]
        default = option.get("default")
        shown = "" if default in (None, [], {}) else f"`{json.dumps(default)}`".replace('"', "")
        meaning = field.description or next(sections_in(field.annotation)).__doc__
        yield f"| `{name}` | {_values(option)} | {shown} | {meaning} |"


def _values(option: dict[str, Any]) -> str:
    if "anyOf" in option:
        sides = (_values(side) for side in option["anyOf"] if side.get("type") != "null")
        return " or ".join(dict.fromkeys(sides))
    if choices := option.get("enum") or ([option["const"]] if "const" in option else []):
        return ", ".join(f"`{choice}`" for choice in choices)
    if "items" in option:
        return f"one or a list: {_values(option['items'])}"
    if "$ref" in option or option["type"] == "object":
        return "section"
    kind = option.get("format") or _TYPE_NAMES.get(option["type"], option["type"])
    if "minimum" in option and "maximum" in option:
        return f"{kind}, {option['minimum']:,g} to {option['maximum']:,g}"
    return kind


def command_help() -> str:
    """Each command's own `--help`."""
    parts = []
    for command in cli.app.registered_commands:
        name = command.callback.__name__
        with redirect_stdout(io.StringIO()) as printed, patch.dict(os.environ, COLUMNS="100"):
            cli.run([name, "--help"])
        parts.append(f"\n## `{name}`\n\n```\n{printed.getvalue().strip()}\n```\n")
    return "".join(parts)


def python_reference() -> str:
    lines = []
    for function in (ltma_reports.build, ltma_reports.compare):
        lines += [
            "",
            f"## `{function.__name__}{_signature(function)}`",
            "",
            inspect.getdoc(function),
        ]
    for kind in (ltma_reports.Result, Charts, ltma_reports.TopicModel):
        lines += ["", f"## `{kind.__name__}`", "", inspect.getdoc(kind), "", *_members(kind)]
    described = re.findall(r"^([\w, ]+): (.*)", inspect.getdoc(assemble), re.MULTILINE)
    lines += [
        "",
        "## Arguments of `TopicModel.from_arrays`",
        "",
        "| Argument | Value |",
        "|---|---|",
    ]
    lines += [f"| `{name}` | {meaning} |" for name, meaning in described if name != "sources"]
    return "\n".join(lines) + "\n"


def _members(kind: type) -> Iterator[str]:
    yield from ("| Member | Meaning |", "|---|---|")
    for name, member in vars(kind).items():
        is_attribute = isinstance(member, property | cached_property)
        if not name.startswith("_") and (is_attribute or callable(member)) and member.__doc__:
            call = "" if is_attribute else _signature(member)
            yield f"| `{name}{call}` | {' '.join(member.__doc__.split())} |"


def _signature(function: Any) -> str:
    signature = inspect.signature(function)
    bare = [
        p.replace(annotation=p.empty) for p in signature.parameters.values() if p.name != "self"
    ]
    return str(inspect.Signature(bare))


def current_pages() -> dict[Path, str]:
    writers = {"config": option_tables, "commands": command_help, "python": python_reference}
    return {
        path: f"{path.read_text('utf-8').partition(START)[0]}{START}\n{write()}"
        for name, write in writers.items()
        for path in [DOCS / f"{name}.md"]
    }


if __name__ == "__main__":
    for page, text in current_pages().items():
        page.write_text(text, "utf-8", newline="\n")
