"""The finished page, cut to fit `report.max_size`: first the texts, then the drawn documents."""

import math
from dataclasses import dataclass

import numpy as np

from ltma_reports.analysis.graph import sample_rows
from ltma_reports.analysis.study import Study
from ltma_reports.arrays import Integers
from ltma_reports.cache import NO_CACHE, Cache
from ltma_reports.errors import InputError
from ltma_reports.report.shell import Draft, draft_page
from ltma_reports.report.texts import longest_limit, pack_texts, packed_size
from ltma_reports.report.view import Shown

EXCERPT_CHARACTERS = 200
MIN_SHOWN = 200
# A finding may rest on thousands of documents; its first ones make the point.
EVIDENCE_KEPT = 50
# Aim a little low, so that an estimate rarely needs a second try.
_MARGIN = 0.985


@dataclass(frozen=True)
class Page:
    html: str
    holds_text: bool
    # Sentences on what was cut to fit.
    cuts: tuple[str, ...]

    @property
    def size(self) -> int:
        return len(self.html.encode())


def render_page(study: Study, cache: Cache) -> Page:
    limit = study.config.report.max_size
    # Blocks hold text, which reaches the cache only where the page may hold it whole.
    cache = NO_CACHE if study.config.report.text == "excerpts" else cache
    ranked, essential = _rows_by_priority(study)

    def attempt(count: int, lean: bool, room: int) -> Page:
        quotes = study.config.report.text == "full" and not lean
        shown = Shown(study.corpus.size, np.sort(ranked[:count]), quotes, lean)
        return _with_texts(draft_page(study, shown, cache), shown, room, cache)

    count = len(ranked)
    page = attempt(count, lean=False, room=limit)
    if page.size <= limit:
        return page
    fewest = min(count, max(essential, MIN_SHOWN))
    smallest = attempt(fewest, lean=True, room=0)
    if smallest.size > limit:
        raise InputError(
            f"report.max_size: the page can't fit in {limit:,} bytes. The smallest size that "
            f"works is {math.ceil(smallest.size / 1e4) / 100:g}MB; fewer `report.tabs` or "
            "`report.featured` runs make it smaller still."
        )
    while page.size > limit:
        # The size grows about linearly with the number of documents.
        share = _MARGIN * (limit - smallest.size) / (page.size - smallest.size)
        count = fewest + int((count - fewest) * share)
        page = attempt(count, lean=True, room=limit)
    return page


def _rows_by_priority(study: Study) -> tuple[Integers, int]:
    """The rows that the page may show, and how many at the front it must: medoids and evidence."""
    essential = [
        row
        for name in study.featured.names
        for clustering in study.clusterings[name]
        for row in clustering.medoids.tolist()
    ]
    for finding in study.findings:
        essential += finding.evidence.documents[:EVIDENCE_KEPT] if finding.evidence else ()
    first = np.unique(np.array(essential, dtype=np.int64))
    drawn = sample_rows(study.corpus.size, study.config.graph.max_documents)
    others = np.random.default_rng(0).permutation(np.setdiff1d(drawn, first))
    return np.concatenate([first, others]), len(first)


def _with_texts(draft: Draft, shown: Shown, room: int, cache: Cache) -> Page:
    """The page with the longest texts that fit; past `room` if not even excerpts do."""
    corpus, mode = draft.study.corpus, draft.study.config.report.text
    sampled = []
    if len(shown.rows) < corpus.size:
        sampled.append(
            f"Maps, tables and the reader show a sample of {len(shown.rows):,} of the "
            f"{corpus.size:,} documents. All figures cover every document."
        )
    if shown.lean:
        sampled.append("Example sentences and some detail were left out to fit the size limit.")
    if corpus.texts is None or mode == "none":
        return Page(draft.html([], "Holds no document text", sampled), False, tuple(sampled))

    texts = [corpus.texts[row] for row in shown.rows.tolist()]
    longest = max(map(len, texts))
    wanted = longest if mode == "full" else min(longest, EXCERPT_CHARACTERS)
    shortest = min(wanted, EXCERPT_CHARACTERS)
    holds = "Holds document text" if mode == "full" else "Holds excerpts of document text"
    spare = room - len(draft.html([], holds, sampled).encode())

    def shortened(length: int, size: int) -> int:
        if size <= spare:
            return length
        return max(shortest, min(length - 1, longest_limit(texts, length, _MARGIN * spare / size)))

    length = shortened(wanted, packed_size(texts, wanted))
    length = shortened(length, packed_size(texts, length))
    while True:
        cuts = list(sampled)
        if length < wanted:
            cuts.append(f"Texts are cut after {length:,} characters to fit the size limit.")
        page = Page(draft.html(pack_texts(texts, length, cache), holds, cuts), True, tuple(cuts))
        if page.size <= room or length == shortest:
            return page
        length = shortened(length, spare + page.size - room)
