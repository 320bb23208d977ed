"""Which topics are the same (LTMA Fig. 1 and Table II)."""

from collections.abc import Sequence
from dataclasses import replace
from typing import Any

import numpy as np

from ltma_reports.analysis.keywords import judge_shared_keywords
from ltma_reports.analysis.matching import MATCH_TYPES, PairMatching
from ltma_reports.analysis.similarity import MILLIONTHS
from ltma_reports.analysis.study import Study
from ltma_reports.arrays import Floats, Integers
from ltma_reports.report.core import KEYWORD_COUNTS, run_numbers
from ltma_reports.report.figures import diagram, two_columns
from ltma_reports.report.match_types import MATCH_WORDS
from ltma_reports.report.view import Shown, View

TITLE = "Matches"
FIGURES = {
    "matches": two_columns(),
    "heatmap": diagram(cells="image", outlines="box", marks="dot", labels="text"),
}
STATIC_ROWS = 100
# Above this many topic pairs, each further keyword count would add much to the page.
MANY_TOPIC_PAIRS = 100_000
FEW_TOPIC_PAIRS = 2_500
# A larger sweep's other pairs are in data/matches.csv only.
MOST_OTHER_PAIRS = 1_250


def build(study: Study, shown: Shown) -> View | None:
    if study.featured.pair is None:
        return None
    featured = study.featured_pairs
    others = [pair for pair in study.pairs.values() if pair not in featured]
    if shown.lean or len(others) > MOST_OTHER_PAIRS:
        others = []
    data = {
        "types": [[kind, *MATCH_WORDS[kind]] for kind in MATCH_TYPES],
        "featured": [_adjustable(study, pair, shown) for pair in featured],
        "others": [_fixed(study, pair) for pair in others],
    }
    context = {
        "pair": study.pairs[study.featured.pair],
        "static_rows": STATIC_ROWS,
        "words": MATCH_WORDS,
        "has_others": bool(others),
    }
    return View(context, data)


def _outline(study: Study, pair: PairMatching) -> dict[str, Any]:
    numbers = run_numbers(study)
    verdict = study.stability.against_seeds(pair) if study.stability else None
    return {
        "seedNoise": " ".join(verdict or ()),
        "runs": [numbers[pair.name_a], numbers[pair.name_b]],
        "layers": pair.layers,
        "rows": [rows.tolist() for rows in _rows(pair)],
    }


def _adjustable(study: Study, pair: PairMatching, shown: Shown) -> dict[str, Any]:
    """What the page needs to match this pair again at other settings."""
    counts = {pair.settings.keywords}
    if not shown.lean and pair.absolute.size <= MANY_TOPIC_PAIRS:
        counts |= set(KEYWORD_COUNTS)
    variants = {count: _with_settings(pair, keywords=count) for count in sorted(counts)}
    overlap = pair.overlap
    return _outline(study, pair) | {
        "similarities": {
            count: {"length": variant.length}
            | _sparse(np.rint(variant.absolute * MILLIONTHS).astype(np.uint32))
            for count, variant in variants.items()
        },
        "shared": overlap and _sparse(overlap.shared),
        "leftOut": overlap.left_out if overlap else 0,
        "live": [pair.live.any(axis=1), pair.live.any(axis=0)],
        "generic": _generic_keywords(study, pair),
    }


def _fixed(study: Study, pair: PairMatching) -> dict[str, Any]:
    """The configured matches alone, as short rows of whole numbers."""

    def thousandths(*values: float | None) -> list[int]:
        return [round(1000 * (value or 0)) for value in values]

    rows = [
        [
            *(match.a, match.b, MATCH_TYPES.index(match.type), round(match.shared_documents or 0)),
            *thousandths(match.similarity, match.absolute_similarity, match.dmf_a, match.dmf_b),
        ]
        for match in pair.matches
    ]
    return _outline(study, pair) | {"length": pair.length, "matches": rows}


def _with_settings(pair: PairMatching, **changes: float) -> PairMatching:
    return replace(pair, settings=pair.settings.model_copy(update=changes))


def _generic_keywords(study: Study, pair: PairMatching) -> dict[str, list[str]]:
    """By "a b", the non-descriptive shared keywords of the matches that the sliders can reach."""
    if pair.absolute.size <= FEW_TOPIC_PAIRS:
        pair = _with_settings(pair, threshold=0, min_absolute_similarity=0, min_overlap=0)
    flags = judge_shared_keywords(study.keywords, pair)
    generic = {
        f"{match.a} {match.b}": [
            word for word, flag in zip(match.shared_keywords, own, strict=True) if flag is False
        ]
        for match, own in zip(pair.matches, flags, strict=True)
    }
    return {key: words for key, words in generic.items() if words}


def _sparse(matrix: Floats | Integers) -> dict[str, Any]:
    """The non-zero cells, row by row, each found by its step from the one before."""
    cells = np.flatnonzero(matrix)
    return {"steps": np.diff(cells, prepend=0), "values": matrix.ravel()[cells]}


def _rows(pair: PairMatching) -> Sequence[Integers]:
    """Each topic's row, for both sides.

    Counterparts face each other, the closest first. The larger model's other topics follow
    the row of the topic that they are closest to.
    """
    closeness = pair.absolute.copy()
    if pair.overlap is not None:
        closeness += np.maximum(pair.overlap.dmf_a, pair.overlap.dmf_b)
    few, many = np.array(pair.drift.pairs).T
    flipped = closeness.shape[0] > closeness.shape[1]
    if flipped:
        few, many, closeness = many, few, closeness.T
    places = np.empty(len(few))
    places[few[np.argsort(-closeness[few, many], kind="stable")]] = np.arange(len(few))
    best = closeness.max(axis=0)
    keys = np.where(best > 0, places[closeness.argmax(axis=0)] + 1 - best / 3, len(few))
    keys[many] = places[few]
    rows_many = np.argsort(np.argsort(keys, kind="stable"))
    rows_few = np.empty(len(few), dtype=rows_many.dtype)
    rows_few[few] = rows_many[many]
    return (rows_many, rows_few) if flipped else (rows_few, rows_many)
