"""The main finding: how far the opening pair of models agrees."""

from collections.abc import Iterator

from ltma_reports.analysis.agreement import agreement
from ltma_reports.analysis.findings.record import Evidence, Finding
from ltma_reports.analysis.matching import PairMatching
from ltma_reports.analysis.study import Study
from ltma_reports.arrays import Mask
from ltma_reports.wording import counted, listed, percent

_LEAST_NMI = 0.3
_BASIS = {
    "both": "A topic appears in both when its keywords and its documents match.",
    "keywords": "This rests on keywords only: the models' documents could not be compared.",
    "documents": "This rests on documents only: the models' keywords could not be compared.",
}


def find(study: Study) -> Iterator[Finding]:
    if (pair := study.main_pair) is None:
        name, run = next(iter(study.runs.items()))
        yield Finding(
            "agreement",
            "result",
            f"{name} has {counted(run.model.topic_count, 'topic')}.",
            "Add a second model, or more seeds, to see which of them hold up.",
            Evidence("keywords"),
        )
        return
    solid = study.solid(pair)
    yield Finding(
        "agreement",
        "result",
        _headline(pair, solid),
        " ".join(_details(pair, solid)),
        Evidence("matches", study.featured.pair),
    )


def _shared(pair: PairMatching, solid: Mask) -> str:
    a, b = pair.name_a, pair.name_b
    total = pair.model_a.topic_count
    shared = int(solid.any(axis=1).sum())
    verb = "appears" if shared == 1 else "appear"
    some = f"{shared:,} of the {total:,} topics"
    if shared == total:
        some = f"All {total:,} topics" if total > 1 else "The one topic"
    return (
        f"{some} of {a} also {verb} in {b}" if shared else f"No topic appears in both {a} and {b}"
    )


def _headline(pair: PairMatching, solid: Mask) -> str:
    headline, moved = _shared(pair, solid), pair.drift.documents_moved
    if not moved:
        return f"{headline}." if moved is None else f"{headline}; no document moved."
    change = f"{percent(moved)} of documents moved"
    if solid.any() and _mostly_disagree(pair):
        return f"{pair.name_a} and {pair.name_b} mostly disagree: {change}."
    if (pair.drift.moved_within_matches or 0) > moved / 2:
        change += ", mostly as topics split or merged"
    return f"{headline}; {change}."


def _mostly_disagree(pair: PairMatching) -> bool:
    """By NMI, which stays high where one model only divides the other's topics."""
    if (pair.drift.documents_moved or 0) <= 0.5:
        return False
    a, b = pair.model_a.top_topics, pair.model_b.top_topics
    scores = agreement(a, b) if a is not None and b is not None else None
    return scores is not None and scores.nmi < _LEAST_NMI


def _details(pair: PairMatching, solid: Mask) -> Iterator[str]:
    if solid.any() and _mostly_disagree(pair):
        yield f"{_shared(pair, solid)}."
    yield _BASIS[pair.layers]
    if weak := int((pair.agreed & ~solid).sum()):
        matches = counted(weak, "match", "matches")
        yield f"That leaves out {matches} with a catch-all topic, or no closer than chance."
    regrouped = [
        f"splits {counted(len(pair.splits), 'topic')} of {pair.name_a}" if pair.splits else "",
        f"merges {counted(len(pair.merges), 'group')} of topics" if pair.merges else "",
    ]
    if any(regrouped):
        yield f"{pair.name_b} {listed([part for part in regrouped if part])}."
    drift = pair.drift
    if drift.documents_moved:
        yield "A document moved when the models put it under topics that do not correspond."
    if drift.documents_moved and drift.moved_within_matches:
        share = percent(drift.moved_within_matches / drift.documents_moved)
        yield f"Splits and merges account for {share} of those moves."
    for name, alone in zip((pair.name_a, pair.name_b), pair.unmatched, strict=True):
        if alone:
            yield f"{counted(len(alone), 'topic')} of {name} matched nothing."
