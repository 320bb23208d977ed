"""From a YAML file or a mapping to a checked `Config`, with all its problems listed together."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from pathlib import Path
from typing import Any

from pydantic import ValidationError

from ltma_reports.config.conflicts import find_conflicts, find_gaps
from ltma_reports.config.document import Place, parse_document, read_document
from ltma_reports.config.problems import Problem, explain
from ltma_reports.config.root import Config
from ltma_reports.errors import InputError
from ltma_reports.limits import MAX_CONFIG_DEPTH

MAX_PROBLEMS_SHOWN = 20


def load_config(
    path: str | Path, overrides: Sequence[str] = (), *, corpus_given: bool = False
) -> Config:
    """Read a config file. Each override is `section.key=value`, with the value in YAML.

    `corpus_given` says that the caller holds the texts, so the file need not name them.
    """
    path = Path(path)
    document = read_document(path)
    if not isinstance(document.value, dict | None):
        raise InputError(
            f"{path.name} must be a list of `key: value` lines, such as `corpus: texts.csv`. "
            "`ltma-reports init` writes an example."
        )
    mapping, overridden = _apply_overrides(document.value or {}, overrides)

    def locate(place: Place) -> str:
        if any(
            place[: len(other)] == other or other[: len(place)] == place for other in overridden
        ):
            return f"{path.name} with --set"
        line = document.line_of(place)
        return f"{path.name}, line {line}" if line else path.name

    config = _validate(mapping, path.parent, locate)
    if not corpus_given:
        _refuse(find_gaps(config), locate)
    return config


def parse_config(mapping: Mapping[str, Any], source: str, folder: Path) -> Config:
    """Check settings given as a mapping. `source` names them in errors; paths start at `folder`."""
    return _validate(dict(mapping), folder, lambda _: source)


def config_from_arguments(mapping: dict[str, Any], overrides: Sequence[str]) -> Config:
    """Check the settings that a command's arguments stand for, with its overrides."""

    def locate(_: Place) -> str:
        return "Arguments"

    config = _validate(_apply_overrides(mapping, overrides)[0], Path(), locate)
    _refuse(find_gaps(config), locate)
    return config


def _apply_overrides(
    mapping: dict[str, Any], overrides: Sequence[str]
) -> tuple[dict[str, Any], list[Place]]:
    """A copy of the mapping with each `key=value` set, and the places that were set."""
    places: list[Place] = []
    for override in overrides:
        key, _, text = override.partition("=")
        if not key.strip() or not text.strip():
            raise InputError(
                f"--set {override}: write key=value, as in --set matching.keywords=20. "
                "The value `null` restores the default."
            )
        if key.count(".") > MAX_CONFIG_DEPTH:
            raise InputError(f"--set: the nesting is over the limit of {MAX_CONFIG_DEPTH} levels.")
        if isinstance(mapping.get("corpus"), str):
            mapping = mapping | {"corpus": {"path": mapping["corpus"]}}
        # A title such as `Build #12: nightly` is text as it stands, though YAML would cut it.
        is_yaml = text[0] in "[{'\"" or text == "null"
        value = parse_document(text, f"--set {key}").value if is_yaml else text
        mapping, place = _with_value(mapping, key.strip(), value)
        places.append(place)
    return mapping, places


def _with_value(section: Any, key: str, value: Any) -> tuple[dict[str, Any], Place]:
    # Copied at each level, since an alias may share a section with another model.
    section = section if isinstance(section, dict) else {}
    dotted_names = [name for name in section if f"{key}.".startswith(f"{name}.")]
    head = max(dotted_names, key=len, default=key.partition(".")[0])
    if head == key:
        others = {name: inner for name, inner in section.items() if name != key}
        return (others if value is None else section | {key: value}), (key,)
    inner, place = _with_value(section.get(head), key[len(head) + 1 :], value)
    return section | {head: inner}, (head, *place)


def _validate(mapping: dict[str, Any], folder: Path, locate: Callable[[Place], str]) -> Config:
    try:
        config = Config.model_validate(mapping, context={"folder": folder})
    except ValidationError as error:
        raise _listed(explain(error, Config, mapping), locate) from None
    _refuse(find_conflicts(config), locate)
    return config


def _refuse(problems: Iterable[Problem], locate: Callable[[Place], str]) -> None:
    if found := list(problems):
        raise _listed(found, locate)


def _listed(problems: Sequence[Problem], locate: Callable[[Place], str]) -> InputError:
    lines = []
    for problem in problems[:MAX_PROBLEMS_SHOWN]:
        key = ".".join(step for step in problem.place if isinstance(step, str))
        lines.append(": ".join(filter(None, [locate(problem.place), key, problem.message])))
    if len(problems) > MAX_PROBLEMS_SHOWN:
        lines.append(f"… and {len(problems) - MAX_PROBLEMS_SHOWN:,} more.")
    return InputError("\n".join(lines))
