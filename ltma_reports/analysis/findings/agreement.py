"""The main finding: how far the opening pair of models agrees."""

from collections.abc import Iterator

from ltma_reports.analysis.findings.record import Evidence, Finding
from ltma_reports.analysis.matching import PairMatching
from ltma_reports.analysis.study import Study
from ltma_reports.wording import counted, percent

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
    if shared == 0:
        parts = [f"No topic appears in both {a} and {b}"]
    elif shared == total > 1:
        parts = [f"All {total:,} topics of {a} also appear in {b}"]
    else:
        parts = [f"{shared:,} of the {counted(total, 'topic')} of {a} also {verb} in {b}"]
    if shared and pair.splits:
        parts.append(f"{len(pair.splits):,} split")
    if shared and pair.merges:
        merged = set().union(*pair.merges.values())
        parts.append(f"{len(merged):,} merged into {len(pair.merges):,}")
    moved = pair.drift.documents_moved
    if moved is not None:
        parts.append(f"{percent(moved)} of documents moved" if moved else "no document moved")
    return "; ".join(parts) + "."


def _details(pair: PairMatching) -> Iterator[str]:
    yield _BASIS[pair.layers]
    drift = pair.drift
    if drift.documents_moved:
        yield "A document moved when the models put it under topics that do not correspond."
    if drift.moved_within_matches:
        yield f"{percent(drift.moved_within_matches)} moved only within a split or a merge."
    for name, alone in zip((pair.name_a, pair.name_b), pair.unmatched, strict=True):
        if alone:
            yield f"{counted(len(alone), 'topic')} of {name} matched nothing."
