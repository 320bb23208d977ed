"""How many keywords are too general, and how the matching fares against the reader's verdicts."""

from collections.abc import Iterator

from ltma_reports.analysis.findings.record import Evidence, Finding
from ltma_reports.analysis.keywords import judge_shared_keywords, non_descriptive_share
from ltma_reports.analysis.marks import pair_verdicts, place_marks, score_verdicts
from ltma_reports.analysis.study import Study
from ltma_reports.wording import counted, percent


def find(study: Study) -> Iterator[Finding]:
    yield from _non_descriptive(study)
    if study.marks.topics:
        yield from _marks(study)


def _non_descriptive(study: Study) -> Iterator[Finding]:
    names = study.featured.pair or study.featured.names[:1]
    shares = [
        (percent(share), name)
        for name in names
        if (share := study.keywords[name].non_descriptive_share) is not None
    ]
    if not shares:
        return
    marked = any(own for name in names for own in study.keywords[name].marked)
    others = "".join(f", and {share} of those of {name}" for share, name in shares[1:])
    detail = "Such words would fit most topics, " + (
        "by your marks and our estimate." if marked else "by our estimate."
    )
    if study.featured.pair:
        pair = study.pairs[study.featured.pair]
        shared = non_descriptive_share(judge_shared_keywords(study.keywords, pair))
        if shared is not None:
            detail = f"{detail} Among the keywords that matches share, it is {percent(shared)}."
    yield Finding(
        kind="non-descriptive",
        tone="result",
        headline=f"Generic words make up {shares[0][0]} of the keywords of {shares[0][1]}{others}.",
        detail=detail,
        evidence=Evidence("keywords", study.featured.pair),
    )


def _marks(study: Study) -> Iterator[Finding]:
    marks = study.marks
    places = {name: place_marks(marks, run, study.corpus) for name, run in study.runs.items()}
    judged = {key: pair_verdicts(marks, places[key[0]], places[key[1]]) for key in study.pairs}
    # One finding, for the pair that the reader worked on most.
    key = max(judged, key=lambda key: len(judged[key]), default=None)
    if key and judged[key]:
        score = score_verdicts(study.pairs[key], judged[key])
        if score.precision is not None or score.recall is not None:
            found = score.accepted_and_found
            parts = []
            if score.precision is not None:
                parts.append(f"precision {score.precision:.2f}")
            if score.recall is not None:
                parts.append(f"recall {score.recall:.2f}")
            yield Finding(
                kind="verdicts",
                tone="result",
                headline=f"Against your marks, the matching of {key[0]} and {key[1]} has "
                f"{' and '.join(parts)}.",
                detail=f"You accepted {found} and rejected {score.rejected_and_found} of its "
                f"matches, and accepted {counted(score.accepted_and_missed, 'pair')} that it "
                "missed. Pairs that you did not judge are not counted.",
                evidence=Evidence("matches", key),
            )
    placed = {entry for own in places.values() for entry in own.values()}
    shown = {name for run in study.runs.values() for name in run.model.topic_names or ()} - {""}
    lost = [
        stored
        for entry, stored in enumerate(marks.topics)
        if entry not in placed and stored.name not in shown
    ]
    if lost:
        yield Finding(
            kind="unplaced-marks",
            tone="caution",
            headline=f"{counted(len(lost), 'marked topic')} could not be found in these models.",
            detail="No topic is close enough in keywords and documents, so those marks are not "
            "used here. They stay in the next download of the marks.",
        )
