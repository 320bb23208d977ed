"""YAML as dicts, lists and strings, with the line of every key.

Scalars stay text until an option's type says otherwise, so a model may be named `no` or `1.10`.
"""

from collections.abc import Iterator
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

import yaml

from ltma_reports.errors import InputError
from ltma_reports.limits import MAX_CONFIG_BYTES, MAX_CONFIG_DEPTH, MAX_CONFIG_VALUES

Place = tuple[str | int, ...]
_NULLS = {"", "~", "null", "Null", "NULL"}
_TEXT_TAG = "tag:yaml.org,2002:str"


@dataclass(frozen=True)
class Document:
    value: Any
    lines: dict[Place, int] = field(default_factory=dict)

    def line_of(self, place: Place) -> int | None:
        """The line of the place, or of the nearest thing that holds it."""
        holders = (place[:length] for length in range(len(place), 0, -1))
        return next((self.lines[holder] for holder in holders if holder in self.lines), None)


def read_document(path: Path) -> Document:
    try:
        with path.open("rb") as file:
            content = file.read(MAX_CONFIG_BYTES + 1)
    except OSError as error:
        raise InputError(f"{path.name}: {error.strerror}. Check the file's path.") from error
    if len(content) > MAX_CONFIG_BYTES:
        raise InputError(
            f"{path.name} is over the limit of {MAX_CONFIG_BYTES:,} bytes for a config. "
            "Check that it is the right file."
        )
    return parse_document(content, path.name)


def parse_document(content: str | bytes, source: str) -> Document:
    try:
        return _Reader(yaml.parse(content, yaml.BaseLoader), source).read()
    except yaml.MarkedYAMLError as error:
        where = f", line {error.problem_mark.line + 1}" if error.problem_mark else ""
        start = f" from line {error.context_mark.line + 1}" if error.context_mark else ""
        context = f" ({error.context}{start})" if error.context else ""
        raise InputError(
            f"{source}{where}: this is not valid YAML: {error.problem}{context}. Indent with "
            "spaces, close every bracket, and put text that holds : # or \\ in single quotes."
        ) from error
    except yaml.YAMLError as error:
        raise InputError(f"{source} is not UTF-8 text. Save it as UTF-8.") from error


@dataclass(frozen=True)
class _Anchor:
    value: Any
    values: int
    characters: int
    depth: int


class _Reader:
    """Works on the parser's events, so that a limit stops it before anything is expanded."""

    def __init__(self, events: Iterator[Any], source: str) -> None:
        self.events = events
        self.source = source
        self.lines: dict[Place, int] = {}
        self.first_lines: dict[Place, int] = {}
        self.anchors: dict[str, _Anchor] = {}
        self.values = self.characters = self.deepest = 0

    def read(self) -> Document:
        found: list[Any] = []
        for event in self.events:
            if isinstance(event, yaml.DocumentStartEvent):
                value = self._option(next(self.events), ())
                found += [] if value is None else [value]
                if len(found) > 1:
                    raise self._error(event, "a second document starts here. Remove the `---`.")
        return Document(found[0] if found else None, self.lines)

    def _option(self, event: Any, place: Place) -> Any:
        """Only an option's whole value can be null: in a list, `null` is a word."""
        value = self._node(event, place)
        is_plain = isinstance(event, yaml.ScalarEvent) and not (event.style or event.tag)
        return None if is_plain and value in _NULLS else value

    def _node(self, event: Any, place: Place) -> Any:
        if isinstance(event, yaml.AliasEvent):
            return self._alias(event, place)
        if event.tag not in (None, _TEXT_TAG):
            raise self._error(event, "tags are not read. Put text that starts with ! in quotes.")
        values, characters, deepest = self.values, self.characters, self.deepest
        self.deepest = 0
        self._count(event, 1, len(getattr(event, "value", "")), len(place))
        value: Any
        if isinstance(event, yaml.ScalarEvent):
            value = event.value
        elif isinstance(event, yaml.SequenceStartEvent):
            value = self._sequence(place)
        else:
            value = self._mapping(place)
        if event.anchor:
            self.anchors[event.anchor] = _Anchor(
                value, self.values - values, self.characters - characters, self.deepest - len(place)
            )
        self.deepest = max(self.deepest, deepest)
        return value

    def _alias(self, event: Any, place: Place) -> Any:
        anchor = self.anchors.get(event.anchor)
        if anchor is None:
            raise self._error(
                event,
                f"*{event.anchor} is not defined above. Put text that starts with * in quotes.",
            )
        self._count(event, anchor.values, anchor.characters, len(place) + anchor.depth)
        return anchor.value

    def _sequence(self, place: Place) -> list[Any]:
        items: list[Any] = []
        while not isinstance(event := next(self.events), yaml.SequenceEndEvent):
            self.lines[(*place, len(items))] = event.start_mark.line + 1
            items.append(self._node(event, (*place, len(items))))
        return items

    def _mapping(self, place: Place) -> dict[str, Any]:
        own: dict[str, Any] = {}
        while not isinstance(event := next(self.events), yaml.MappingEndEvent):
            key = self._node(event, (*place, ""))
            if not isinstance(key, str):
                raise self._error(event, "a key must be plain text. Put it in quotes.")
            self.lines[(*place, key)] = event.start_mark.line + 1
            self.first_lines.setdefault((*place, key), event.start_mark.line + 1)
            value = self._option(next(self.events), (*place, key))
            if key in own and place:
                raise self._repeated((*place, key))
            own[key] = self._joined(own[key], value, (key,)) if key in own else value
        merged = own.pop("<<", [])
        for defaults in merged if isinstance(merged, list) else [merged]:
            if not isinstance(defaults, dict):
                raise self._error(event, "`<<` above takes a section, as in `<<: *defaults`.")
            own = defaults | own
        return own

    def _joined(self, first: Any, second: Any, place: Place) -> Any:
        """A section may come twice, so that a report's suggestion can be pasted at the end."""
        if place == ("corpus",) and isinstance(first, str) and isinstance(second, dict):
            first = {"path": first}
        if isinstance(first, dict) and isinstance(second, dict):
            both = (key for key in second if key in first)
            inner = {k: self._joined(first[k], second[k], (*place, k)) for k in both}
            return first | second | inner
        if first != second:
            raise self._repeated(place)
        return first

    def _repeated(self, place: Place) -> InputError:
        first, second = (
            Document(None, own).line_of(place) for own in (self.first_lines, self.lines)
        )
        return InputError(
            f"{self.source}, line {second}: '{place[-1]}' is already set on line {first}. "
            "Keep only one, with the value that you want."
        )

    def _count(self, event: Any, values: int, characters: int, depth: int) -> None:
        self.values += values
        self.characters += characters
        self.deepest = max(self.deepest, depth)
        if depth > MAX_CONFIG_DEPTH:
            raise self._error(
                event, f"the nesting is over the limit of {MAX_CONFIG_DEPTH} levels. Flatten it."
            )
        if self.values > MAX_CONFIG_VALUES or self.characters > MAX_CONFIG_BYTES:
            raise self._error(
                event,
                f"with aliases expanded, this is over the limit of {MAX_CONFIG_VALUES:,} values "
                f"or {MAX_CONFIG_BYTES:,} characters. Use shorter lists or fewer aliases.",
            )

    def _error(self, event: Any, message: str) -> InputError:
        return InputError(f"{self.source}, line {event.start_mark.line + 1}: {message}")
