"""Docstrings of the installed dependencies, by subject: a real corpus with known groups."""

import ast
import re
from collections.abc import Iterator
from importlib.util import find_spec
from inspect import cleandoc
from itertools import islice
from pathlib import Path

# Each subject's modules and packages.
SUBJECTS = {
    "statistics": ["scipy.stats"],
    "graphs": ["networkx.algorithms"],
    "plotting": ["bokeh.plotting", "pandas.plotting", "bokeh.models", "holoviews.plotting"],
    "linear algebra": ["scipy.linalg", "scipy.sparse.linalg", "numpy.linalg"],
    "signal processing": ["scipy.signal", "scipy.fft"],
    "machine learning": [
        f"sklearn.{part}"
        for part in ("ensemble", "linear_model", "model_selection", "metrics", "svm", "neighbors")
    ],
    "dates and times": [
        *(
            f"pandas.core.arrays.{part}"
            for part in ("datetimes", "datetimelike", "period", "timedeltas")
        ),
        *(
            f"pandas.core.indexes.{part}"
            for part in ("datetimes", "accessors", "period", "timedeltas")
        ),
        "pandas.tseries",
        "dateutil",
    ],
    "optimisation": ["scipy.optimize"],
    "polynomials": ["numpy.polynomial"],
}
DOCUMENTS_A_SUBJECT = 290
_MIN_WORDS = 20
_MAX_WORDS = 250

_DEFINITION = re.compile(
    r'\n( {4})?(?:def|class) (\w+)(?:[^:]++|:(?!\n))*+:\n(?: +(r?"""(?:[^"]++|"(?!""))*+"""))?'
)
_SECTION = re.compile(r"^(\w[\w ]*)\n-{3,}\n", re.MULTILINE)
_NOT_PROSE = re.compile(r"\s|>>>|\.\. |[:@%{$|+=]|\w+ ?:|.*(?:[-=]{4}|\n\s*>>>| : )", re.DOTALL)
_MARKUP = (
    (re.compile(r":math:`[^`]*`|\$[^$]*\$|\[\w+\]_|<?https?://\S+|%\(\w+\)s|\\\w+"), ""),
    (re.compile(r"(?::[\w:]+:)?`+~?(?:\w+\.)*([^`]*)`+_*"), r"\1"),
    (re.compile(r"\*+(\w[^*]*)\*+"), r"\1"),
    (re.compile(r" +([.,;)])"), r"\1"),
    (re.compile(r"::"), "."),
)


def documents() -> Iterator[tuple[str, str, str]]:
    """Each document's id, label and text. The packages are read, never imported."""
    openings: set[str] = set()
    for subject, modules in SUBJECTS.items():
        found = (item for module in modules for item in _module_prose(module))
        for name, text in islice(_distinct(found, openings), DOCUMENTS_A_SUBJECT):
            yield name, subject, text


def _distinct(found: Iterator[tuple[str, str]], seen: set[str]) -> Iterator[tuple[str, str]]:
    """Leave out repeated names, and texts that begin like an earlier one."""
    for name, text in found:
        if name not in seen and text[:120] not in seen:
            seen.update([name, text[:120]])
            yield name, text


def _module_prose(module: str) -> Iterator[tuple[str, str]]:
    package, *inner = module.split(".")
    spec = find_spec(package)
    if spec is None or spec.origin is None:
        return
    root = Path(spec.origin).parent
    place = root.joinpath(*inner)
    files = place.rglob("*.py") if place.is_dir() else place.parent.glob(f"{place.name}.py")
    for parts in sorted(file.relative_to(root).with_suffix("").parts for file in files):
        if "tests" not in parts:
            source = root.joinpath(*parts).with_suffix(".py").read_text(encoding="utf-8")
            for name, docstring in _docstrings(source):
                if len((text := _prose(docstring)).split()) >= _MIN_WORDS:
                    yield ".".join([package, *parts, name]), text


def _docstrings(source: str) -> Iterator[tuple[str, str]]:
    """The docstrings of classes, functions and methods, by name.

    Only the string literals go to `ast`: whole modules would take it five times as long.
    """
    outer = ""
    for indent, name, literal in _DEFINITION.findall(source):
        outer = outer if indent else name
        # Any other escape would raise a warning, and marks a formula in any case.
        if literal.startswith("r") or (literal and not re.search(r"\\[^\n\\]", literal)):
            yield f"{outer}.{name}" if indent else name, cleandoc(ast.literal_eval(literal))


def _prose(docstring: str) -> str:
    """The summary and notes, without parameter lists, examples, formulas and markup."""
    summary, *rest = _SECTION.split(docstring)
    notes = [body for title, body in zip(rest[::2], rest[1::2], strict=True) if title == "Notes"]
    paragraphs: list[str] = []
    words = 0
    for paragraph in re.split(r"\n\s*\n", "\n\n".join([summary, *notes])):
        if words < _MAX_WORDS and paragraph and not _NOT_PROSE.match(paragraph):
            paragraph = " ".join(paragraph.split())
            for pattern, replacement in _MARKUP:
                paragraph = pattern.sub(replacement, paragraph)
            paragraphs.append(" ".join(paragraph.split()))
            words += len(paragraph.split())
    return "\n\n".join(paragraphs)
