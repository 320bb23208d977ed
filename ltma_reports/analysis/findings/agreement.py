"""The main finding: how far the opening pair of models agrees."""

from collections.abc import Iterator

from ltma_reports.analysis.chance import beyond_chance
from ltma_reports.analysis.findings.record import Evidence, Finding
from ltma_reports.analysis.matching import PairMatching
from ltma_reports.analysis.study import Study
from ltma_reports.wording import counted, listed, percent

_BASIS = {
    "both": "A topic appears in both when its keywords and its documents match.",
    "keywords": "This rests on keywords only: the models' documents could not be compared.",
    "documents": "This rests on documents only: the models' keywords could not be compared.",
}


def find(study: Study) -> Iterator[Finding]:
    if study.featured.pair is None:
        name, run = next(iter(study.runs.items()))
        yield Finding(
            "agreement",
            "result",
            f"{name} has {counted(run.model.topic_count, 'topic')}.",
            "Add a second model, or more seeds, to see which of them hold up.",
            Evidence("keywords"),
        )
        return
    pair = study.pairs[study.featured.pair]
    yield Finding(
        "agreement",
        "result",
        _headline(pair),
        " ".join(_details(pair)),
        Evidence("matches", study.featured.pair),
    )


def _headline(pair: PairMatching) -> str:
    a, b = pair.name_a, pair.name_b
    total = pair.model_a.topic_count
    shared = int(pair.agreed.any(axis=1).sum())
    verb = "appears" if shared == 1 else "appear"
    some = f"{shared:,} of the {total:,} topics"
    if shared == total:
        some = f"All {total:,} topics" if total > 1 else "The one topic"
    headline = f"{some} of {a} also {verb} in {b}"
    if shared == 0:
        headline = f"No topic appears in both {a} and {b}"
    moved = pair.drift.documents_moved
    if moved is not None:
        headline += f"; {percent(moved)} of documents moved" if moved else "; no document moved"
    return f"{headline}."


def _details(pair: PairMatching) -> Iterator[str]:
    yield _BASIS[pair.layers]
    if pair.overlap and (lucky := int((pair.agreed & ~beyond_chance(pair.overlap)).sum())):
        matches = counted(lucky, "such match shares", "such matches share")
        yield f"But {matches} hardly more documents than chance would give."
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
