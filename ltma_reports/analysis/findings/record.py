"""One thing worth telling the reader, with its evidence and its remedy."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any, Literal

from ltma_reports.config.report import Tab


@dataclass(frozen=True)
class Evidence:
    """What the finding's link opens and selects."""

    tab: Tab
    pair: tuple[str, str] | None = None
    # Each as (run name, topic position).
    topics: tuple[tuple[str, int], ...] = ()
    # Corpus rows, most telling first.
    documents: tuple[int, ...] = ()
    term: str | None = None


@dataclass(frozen=True)
class Finding:
    """Plain text throughout. Only `quoting_remedy` may quote a document."""

    # A stable name for programs, such as "agreement" or "boilerplate".
    kind: str
    # A result answers the reader's question; a caution is something to look into or fix.
    tone: Literal["result", "caution"]
    headline: str
    detail: str = ""
    evidence: Evidence | None = None
    # A config fragment that fixes it, such as {"corpus": {"duplicates": "drop"}}.
    remedy: Mapping[str, Any] | None = None
    # A better fragment that quotes document text; shown only by a page with `text: full`.
    quoting_remedy: Mapping[str, Any] | None = None
