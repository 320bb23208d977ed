"""The error that users can act on, and the phrases that its messages share."""

from collections.abc import Iterable
from difflib import get_close_matches
from importlib import import_module
from types import ModuleType


class InputError(ValueError):
    """Bad input or config. The message names the file, the place and the remedy."""


def suggest(wrong: str, valid: Iterable[str]) -> str:
    """A sentence that offers the nearest valid name, or lists some where none is near."""
    names = list(valid)
    nearest = get_close_matches(wrong, names, n=1)
    if nearest:
        return f"Did you mean '{nearest[0]}'?"
    return f"Choose from: {', '.join(names[:20])}{', …' if len(names) > 20 else ''}."


def import_extra(module: str, extra: str, needed_for: str) -> ModuleType:
    """Import an optional dependency, or say how to install it."""
    try:
        return import_module(module)
    except ImportError as error:
        raise InputError(
            f"{needed_for} needs the '{extra}' extra. In your copy of ltma-reports, run: "
            f'pip install ".[{extra}]"'
        ) from error
