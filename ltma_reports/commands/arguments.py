"""From a command's arguments to a checked config."""

import json
import re
from collections.abc import Mapping, Sequence
from importlib.resources import files
from pathlib import Path
from typing import Any

from ltma_reports.config.load import config_from_arguments, load_config
from ltma_reports.config.names import name_after_paths
from ltma_reports.config.root import Config, default_models
from ltma_reports.errors import InputError
from ltma_reports.limits import MAX_TOPICS

SHIPPED_CONFIGS = Path(str(files("ltma_reports.configs")))


def is_config(path: Path) -> bool:
    return path.suffix.lower() in (".yaml", ".yml")


def column_overrides(columns: Mapping[str, str | None]) -> list[str]:
    """The column flags as the `--set` options that they stand for."""
    return [
        f"corpus.{key}={json.dumps(name, ensure_ascii=False)}"
        for key, name in columns.items()
        if name is not None
    ]


def build_config(
    source: Path,
    overrides: Sequence[str] = (),
    topics: Sequence[str] = (),
    seeds: int | None = None,
) -> Config:
    """The config in `source`, or the default one for the corpus in `source`.

    Each of `topics` is a number, or several between commas.
    """
    if not is_config(source):
        require(source)
        models = default_models([_count(n) for own in topics for n in own.split(",")], seeds)
        return config_from_arguments({"corpus": str(source), "models": models}, overrides)
    if topics or seeds:
        option = "topics" if topics else "seeds"
        raise InputError(
            f"--{option} is for a corpus without a config. Set `{option}` in {source.name}, or use "
            f"--set models.NAME.{option}=N."
        )
    return load_config(source, overrides)


def _count(text: str) -> int:
    if not re.fullmatch(r"\s*[0-9]{1,9}\s*", text) or not 1 <= int(text) <= MAX_TOPICS:
        raise InputError(
            f"--topics: '{text[:20]}' is not a number from 1 to {MAX_TOPICS:,}. Give one, or "
            "several as in 4,8,16."
        )
    return int(text)


def compare_config(models: Sequence[str], corpus: Path | None, overrides: Sequence[str]) -> Config:
    """Each model is `PATH` or `NAME=PATH`."""
    named = [_name_and_path(model) for model in models]
    given = [name for name, _ in named if name is not None]
    for name in given:
        if given.count(name) > 1:
            raise InputError(f"Two models are named '{name}'. Give one of them another name.")
    found = iter(name_after_paths([path for name, path in named if name is None], taken=given))
    entries = {next(found) if name is None else name: {"path": str(path)} for name, path in named}
    mapping: dict[str, Any] = {"models": entries}
    if corpus is not None:
        mapping["corpus"] = str(require(corpus))
    return config_from_arguments(mapping, overrides)


def require(path: Path) -> Path:
    if not path.exists():
        raise InputError(f"{path}: there is no such file or folder. Check the path.")
    return path


def _name_and_path(argument: str) -> tuple[str | None, Path]:
    name, equals, path = argument.partition("=")
    # A folder such as `k=20` is a path.
    if not equals or Path(argument).exists():
        return None, require(Path(argument))
    return name, require(Path(path).expanduser())
