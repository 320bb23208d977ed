"""Users' text as Markdown that shows it literally and sets nothing off on GitHub or GitLab."""

import re

from ltma_reports.wording import OPTION

_INERT = r"[^\s`|<>\\]"
# Mentions, references, links, emoji codes and maths ignore backslashes; only code is left alone.
_ACTIVE = re.compile(r"@|\$|[#!%&][0-9]|://|www\.|:[\w+-]+:|\bGH-[0-9]", re.IGNORECASE)
_MARKUP = re.compile(r"[\\`*\[\]|~#{}]|(?<![^\W_])_|_(?![^\W_])")
_BLOCK_START = re.compile(r"^([0-9]+(?=[.)](?: |$))|(?=[-+=/]))")
_ENTITIES = str.maketrans({"&": "&amp;", "<": "&lt;", ">": "&gt;"})
_CONTROL = re.compile("[\x00-\x1f\x7f-\x9f\ud800-\udfff\ufffe\uffff\u202a-\u202e\u2066-\u2069]")


def one_line(text: str, most: int | None = None) -> str:
    """The text without line breaks and control characters, cut to `most` characters."""
    line = " ".join(_CONTROL.sub(" ", text).split())
    return line if most is None or len(line) <= most else f"{line[: most - 1]}…"


def literal(text: str, most: int = 1000) -> str:
    """One line of Markdown, also for a table's cell, that reads as `text`."""
    # Odd pieces are runs of characters that may stand in a code span.
    pieces = re.split(f"({_INERT}+)", one_line(text, most))
    written = [
        f"`{piece}`"
        if _ACTIVE.search(piece)
        else _MARKUP.sub(r"\\\g<0>", piece).translate(_ENTITIES)
        for piece in pieces
    ]
    return _BLOCK_START.sub(r"\1\\", "".join(written))


def sentence(text: str) -> str:
    """As `literal`, for one of our own sentences: the options that it names lose their marks."""
    return literal(OPTION.sub(r"\1", text))
