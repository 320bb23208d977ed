"""What each check measures, and the sentence that reports it."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import TYPE_CHECKING

from ltma_reports.analysis.seeds import seeds_of
from ltma_reports.analysis.subjects import subject_changes
from ltma_reports.wording import counted, listed

if TYPE_CHECKING:
    from ltma_reports.analysis.study import Study


@dataclass(frozen=True)
class Reading:
    value: float
    statement: str


def _topics_kept(study: "Study", baseline: str, candidate: str) -> Reading:
    pair = study.matching(baseline, candidate)
    drift, matched = pair.drift, pair.agreed
    total = counted(len(drift.kept) + len(drift.lost), "topic")
    lost = "".join(
        f". {fate}: {_labels(study, baseline, topics)}"
        for fate, found in (("Found only merged with another", True), ("Lost", False))
        if (topics := [topic for topic in drift.lost if matched[topic].any() == found])
    )
    return Reading(
        drift.topics_kept,
        f"{candidate} keeps {len(drift.kept):,} of the {total} of {baseline} as separate topics "
        f"({_share(drift.topics_kept)}){lost}",
    )


def _documents_moved(study: "Study", baseline: str, candidate: str) -> Reading | None:
    moved = study.matching(baseline, candidate).drift.documents_moved
    if moved is None:
        return None
    return Reading(moved, f"{_share(moved)} of documents moved from {baseline} to {candidate}")


def _documents_drop(study: "Study", baseline: str, candidate: str) -> Reading | None:
    of_baseline, of_candidate = (study.runs[name].original.sizes for name in (baseline, candidate))
    if of_baseline is None or of_candidate is None or not of_baseline.any():
        return None
    before, after = int(of_baseline.sum()), int(of_candidate.sum())
    drop = max(0, 1 - after / before)
    return Reading(
        drop,
        f"{candidate} has {counted(after, 'document')} with a topic and {baseline} had {before:,}"
        + (f", a drop of {_share(drop)}" if drop else ""),
    )


def _lost_topics(study: "Study", baseline: str, candidate: str) -> Reading:
    return _lacking(
        study, baseline, study.matching(baseline, candidate).drift.lost, "lost, split or merged"
    )


def _new_topics(study: "Study", baseline: str, candidate: str) -> Reading:
    return _lacking(
        study, candidate, study.matching(baseline, candidate).drift.new, "new or regrouped"
    )


def _lacking(study: "Study", name: str, topics: Sequence[int], state: str) -> Reading:
    if not topics:
        return Reading(0, f"No topic of {name} is {state}")
    subject = f"{counted(len(topics), 'topic')} of {name} {'is' if len(topics) == 1 else 'are'}"
    return Reading(len(topics), f"{subject} {state}: {_labels(study, name, topics)}")


def _changed_subjects(study: "Study", baseline: str, candidate: str) -> Reading | None:
    changes = subject_changes(study.runs[baseline].original, study.runs[candidate].original)
    if changes is None:
        return None
    sides = (("commoner", candidate, changes.rising), ("rarer", baseline, changes.fading))
    parts = [
        f"Much {way} in the texts: {_labels(study, name, shift.topics)} of {name}"
        if shift.topics
        else f"Much {way} in the texts, with no topic of their own: {', '.join(shift.words)}"
        for way, name, shift in sides
        if shift.subjects
    ]
    count = changes.rising.subjects + changes.fading.subjects
    if not count:
        return Reading(0, "No subject became much commoner or rarer in the texts")
    return Reading(count, ". ".join([f"{counted(count, 'subject')} changed", *parts]))


def _coherence_drop(study: "Study", baseline: str, candidate: str) -> Reading | None:
    before, after = study.quality[baseline].npmi, study.quality[candidate].npmi
    if before is None or after is None:
        return None
    return Reading(
        before - after,
        f"Coherence (NPMI) is {before:.3f} for {baseline} and {after:.3f} for {candidate}, "
        f"a {'rise' if after > before else 'drop'} of {abs(before - after):.3f}",
    )


def _non_descriptive_share(study: "Study", _: str, candidate: str) -> Reading | None:
    share = study.keywords[candidate].non_descriptive_share
    if share is None:
        return None
    return Reading(share, f"{_share(share)} of the keywords of {candidate} are generic")


def _stability(study: "Study", _: str, candidate: str) -> Reading | None:
    value = study.mean_stability(candidate)
    if value is None:
        return None
    seeds = len(seeds_of(candidate, study.runs))
    return Reading(
        value, f"The topics of {candidate} have a stability of {value:.3f} over {seeds} seeds"
    )


def _labels(study: "Study", name: str, topics: Sequence[int]) -> str:
    return listed([f"“{study.runs[name].model.topic_label(topic)}”" for topic in topics], most=10)


def _share(value: float) -> str:
    # One decimal, since "30% moved; the maximum is 30%" would be a puzzling failure.
    return f"{round(value * 100, 1):g}%"


@dataclass(frozen=True)
class Measure:
    read: Callable[["Study", str, str], Reading | None]
    show: Callable[[float], str]
    needs: str = "a `baseline`"
    # How far past the worst pair of seeds a `seed-noise` limit lies; in topics for those kept.
    # None for a check that seeds cannot set.
    margin: float | None = 1


_TEXTS = "a corpus that holds the models' keywords"
MEASURES = {
    "max_changed_subjects": Measure(
        _changed_subjects,
        "{:g}".format,
        "a baseline and a candidate that this release fitted (`accept` renews a baseline)",
        margin=None,
    ),
    "min_topics_kept": Measure(_topics_kept, _share),
    "max_documents_moved": Measure(
        _documents_moved, _share, "a baseline and a candidate that assign the same documents", 0.1
    ),
    "max_documents_drop": Measure(
        _documents_drop, _share, "a baseline and a candidate with documents", None
    ),
    "max_lost_topics": Measure(_lost_topics, "{:g}".format),
    "max_new_topics": Measure(_new_topics, "{:g}".format),
    "max_coherence_drop": Measure(_coherence_drop, "{:.3f}".format, _TEXTS, 0.02),
    "max_non_descriptive_share": Measure(_non_descriptive_share, _share, _TEXTS, None),
    "min_stability": Measure(
        _stability, "{:g}".format, "a candidate fitted with at least 2 seeds", None
    ),
}
