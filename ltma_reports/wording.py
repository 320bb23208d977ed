"""Numbers and lists as they read in a sentence."""

import math
import re
from collections.abc import Sequence

# An option that one of our sentences names. Other backticks may be the user's.
OPTION = re.compile(r"`((?:corpus\.|matching\.|language|seeds|strip|save_ctfidf)[\w:= ]*)`")


def counted(number: int, noun: str, plural: str | None = None) -> str:
    """'1 topic', '2,000 topics'."""
    return f"{number:,} {noun if number == 1 else plural or noun + 's'}"


def percent(share: float) -> str:
    """A whole percentage that is never rounded to none or to all."""
    if 0 < share < 0.005:
        return "under 1%"
    if 0.995 <= share < 1:
        return "over 99%"
    # Halves round up, as they do in the page's scripts.
    return f"{math.floor(share * 100 + 0.5)}%"


def listed(items: Sequence[str], most: int = 5) -> str:
    """'a, b and c', or 'a, b and 7 more'."""
    shown = [*items[:most], f"{len(items) - most:,} more"] if len(items) > most else list(items)
    return " and ".join(filter(None, [", ".join(shown[:-1]), *shown[-1:]]))


def natural_key(text: str) -> list[str | int]:
    """A sort key under which 'topic 10' follows 'topic 2'."""
    parts = re.split(r"([0-9]{1,18})", text)
    return [int(part) if position % 2 else part for position, part in enumerate(parts)]
