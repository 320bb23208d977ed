"""Pydantic's validation errors as a place and a sentence that says what to do."""

import reprlib
from collections.abc import Iterator
from dataclasses import dataclass
from typing import Any, get_args

from pydantic import BaseModel, ValidationError
from pydantic_core import ErrorDetails

from ltma_reports.config.document import Place
from ltma_reports.errors import suggest

_EXPECTED = {
    "int": "a whole number",
    "float": "a number",
    "finite": "a number",
    "bool": "true or false",
    "string": "text",
    "path": "a path",
    "byte": "a size such as 7MB",
    "tuple": "a list",
    "dict": "a section of `key: value` lines",
    "model": "a section of `key: value` lines",
}


@dataclass(frozen=True)
class Problem:
    place: Place
    message: str


def explain(error: ValidationError, root: type[BaseModel], given: Any) -> list[Problem]:
    """One problem a place. A value that fits no side of a union keeps its first complaint."""
    problems: dict[Place, Problem] = {}
    for detail in error.errors():
        place = _written_place(detail["loc"], given)
        if place in problems and detail["type"] == "literal_error":
            words = f" It may also be {detail['ctx']['expected']}."
            problems[place] = Problem(place, problems[place].message + words)
        else:
            problems.setdefault(place, Problem(place, _sentence(detail, root)))
    return list(problems.values())


def sections_in(annotation: Any) -> Iterator[type[BaseModel]]:
    """The config sections that a field's type mentions."""
    if isinstance(annotation, type) and issubclass(annotation, BaseModel):
        yield annotation
    for argument in get_args(annotation):
        yield from sections_in(argument)


def _written_place(location: Place, value: Any) -> Place:
    """The location without the steps that pydantic adds, such as the sides of a union."""
    place: list[str | int] = []
    for step in location:
        in_list = isinstance(value, list | tuple) and step in range(len(value))
        if in_list or (isinstance(value, dict) and step in value):
            place.append(step)
            value = value[step]
    return tuple(place)


def _sentence(detail: ErrorDetails, root: type[BaseModel]) -> str:
    kind, found = detail["type"], reprlib.repr(detail["input"])
    if kind == "extra_forbidden":
        return _unknown_key(detail["loc"], root)
    if kind == "missing":
        return f"add `{detail['loc'][-1]}`."
    if kind == "value_error":
        return str(detail["ctx"]["error"])
    if kind == "literal_error":
        return f"found {found}. Use {detail['ctx']['expected']}."
    if kind == "too_long":
        return f"list at most {detail['ctx']['max_length']}."
    if kind.endswith(("_type", "_parsing", "_float", "_number", "_size", "_unit")):
        expected = _EXPECTED.get(kind.partition("_")[0])
        if expected:
            return f"found {found}. Give {expected}."
    return f"found {found}. {detail['msg'].replace('Input should', 'It must')}."


def _unknown_key(location: Place, root: type[BaseModel]) -> str:
    section, key = root, str(location[-1])
    for step in location[:-1]:
        if step in section.model_fields:
            section = next(sections_in(section.model_fields[str(step)].annotation), section)
    homes = [
        f"`{name}`"
        for name, field in root.model_fields.items()
        if any(key in other.model_fields for other in sections_in(field.annotation))
    ]
    hint = suggest(key.lower(), section.model_fields)
    if key in root.model_fields:
        return "this key belongs at the top level. Remove its indentation."
    if homes:
        near = f" {hint}" if hint.endswith("?") else ""
        return f"this key belongs under {' or '.join(homes)}.{near}"
    return f"unknown key. {hint}"
