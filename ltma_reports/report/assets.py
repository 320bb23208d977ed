"""The page's templates, styles and scripts, from the installed package."""

import posixpath
import re
from collections.abc import Iterable
from functools import cache
from importlib.resources import files
from importlib.util import find_spec
from pathlib import Path

from jinja2 import Environment, FunctionLoader, StrictUndefined
from markupsafe import Markup, escape

from ltma_reports import wording

_IMPORT = re.compile(r'from "(\.[^"]+)"')
_COMMENT = re.compile(r"^ */\*.*?\*/\n", re.DOTALL | re.MULTILINE)
SHARED_STYLES = ("tokens", "base", "components", "tables", "reader", "maps")


def read_asset(name: str) -> str:
    return files("ltma_reports.templates").joinpath(name).read_text(encoding="utf-8")


def has_asset(name: str) -> bool:
    return files("ltma_reports.templates").joinpath(name).is_file()


@cache
def templates() -> Environment:
    environment = Environment(
        loader=FunctionLoader(read_asset),
        autoescape=True,
        undefined=StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
    )
    environment.filters.update(
        counted=wording.counted, percent=wording.percent, listed=wording.listed, options=_options
    )
    return environment


def _options(sentence: str) -> Markup:
    """The sentence with the options that it names as code."""
    return Markup(wording.OPTION.sub(r"<code>\1</code>", str(escape(sentence))))


def styles(names: Iterable[str]) -> str:
    """The style sheets of these names that exist, without comments and indents."""
    paths = (f"css/{name}.css" for name in names)
    text = "".join(read_asset(path) for path in paths if has_asset(path))
    return re.sub(r"\n\s*", "\n", _COMMENT.sub("", text))


def modules(entries: Iterable[str]) -> dict[str, str]:
    """The entries' source and all that they import, each after its imports.

    Imports are rewritten to `module:PATH`, which boot.js replaces by that module's blob URL.
    """
    ordered: dict[str, str] = {}

    def add(path: str) -> str:
        def link(found: re.Match[str]) -> str:
            target = posixpath.normpath(posixpath.join(posixpath.dirname(path), found[1]))
            return f'from "module:{add(target)}"'

        if path not in ordered:
            ordered[path] = _IMPORT.sub(link, _COMMENT.sub("", read_asset(f"js/{path}")))
        return path

    for entry in entries:
        add(entry)
    return ordered


def bokeh_library() -> str:
    """Core BokehJS. Importing Bokeh just to find it would cost half a second."""
    spec = find_spec("bokeh")
    assert spec is not None and spec.origin is not None
    path = Path(spec.origin).parent / "server" / "static" / "js" / "bokeh.min.js"
    return path.read_text(encoding="utf-8")
