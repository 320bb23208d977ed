"""The options as a JSON Schema, for editors."""

import json
from typing import Any

from ltma_reports.config.root import Config


def json_schema() -> str:
    schema = Config.model_json_schema()
    for section in (schema, *schema["$defs"].values()):
        for option in section.get("properties", {}).values():
            _allow_single_items(option)
    schema["properties"]["corpus"]["anyOf"].insert(0, {"type": "string"})
    draft = {"$schema": "https://json-schema.org/draft/2020-12/schema"}
    return json.dumps(draft | schema | {"title": "ltma-reports config"}, indent=2)


def _allow_single_items(option: dict[str, Any]) -> None:
    """Every list of one may be written as its only item."""
    for side in list(option.get("anyOf", ())):
        option["anyOf"] += [side["items"]] if "items" in side else []
    if "items" in option:
        items = option.pop("items")
        option["anyOf"] = [{"type": option.pop("type"), "items": items}, items]
