"""The options as a JSON Schema for editors, and as the tables of docs/config.md."""

import json
from collections.abc import Iterator
from typing import Any

from pydantic import BaseModel

from ltma_reports.config.problems import sections_in
from ltma_reports.config.root import Config

TABLES_START = "<!-- Written by `python -m ltma_reports.config.schema docs/config.md`. -->"
_TYPE_NAMES = {"string": "text", "integer": "whole number", "boolean": "`true`, `false`"}


def json_schema() -> str:
    schema = Config.model_json_schema()
    for section in (schema, *schema["$defs"].values()):
        for option in section.get("properties", {}).values():
            _allow_single_items(option)
    schema["properties"]["corpus"]["anyOf"].insert(0, {"type": "string"})
    draft = {"$schema": "https://json-schema.org/draft/2020-12/schema"}
    return json.dumps(draft | schema | {"title": "ltma-reports config"}, indent=2)


def option_tables() -> str:
    schema = Config.model_json_schema()
    lines = list(_table("Top level", Config, schema))
    for name, field in Config.model_fields.items():
        for section in sections_in(field.annotation):
            heading = "`models.NAME`" if name == "models" else f"`{name}`"
            lines += _table(heading, section, schema["$defs"][section.__name__])
    return "\n".join(lines) + "\n"


def with_current_tables(page: str) -> str:
    """The text of docs/config.md with its tables as the code has them."""
    return f"{page.partition(TABLES_START)[0]}{TABLES_START}\n{option_tables()}"


def _allow_single_items(option: dict[str, Any]) -> None:
    """Every list of one may be written as its only item."""
    for side in list(option.get("anyOf", ())):
        option["anyOf"] += [side["items"]] if "items" in side else []
    if "items" in option:
        items = option.pop("items")
        option["anyOf"] = [{"type": option.pop("type"), "items": items}, items]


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


if __name__ == "__main__":
    import sys
    from pathlib import Path

    path = Path(sys.argv[1])
    text = with_current_tables(path.read_text(encoding="utf-8"))
    path.write_text(text, encoding="utf-8", newline="\n")
