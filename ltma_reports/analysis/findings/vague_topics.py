"""Faults of a model: near-duplicate topics, a catch-all, and LSA's generic first concept."""

from collections.abc import Iterator, Mapping
from typing import Any

import numpy as np

from ltma_reports.analysis.diagnostics.topics import (
    find_twins,
    generic_concept,
    has_catch_all_cluster,
)
from ltma_reports.analysis.findings.phrases import MOST_EVIDENCE, topics_named
from ltma_reports.analysis.findings.record import Evidence, Finding
from ltma_reports.analysis.study import Study
from ltma_reports.config.root import DEFAULT_ALGORITHMS
from ltma_reports.limits import MAX_TOPICS
from ltma_reports.models.stop_words import leading_stop_words
from ltma_reports.wording import counted, listed, percent


def find(study: Study) -> Iterator[Finding]:
    yield from _twins(study)
    yield from _catch_all_topics(study)
    yield from _catch_all_clusters(study)
    yield from _generic_concept(study)


def _twins(study: Study) -> Iterator[Finding]:
    twins = {
        run.name: groups
        for run in study.featured_runs
        # Shared stop words make topics look alike, and have their own caution.
        if (groups := find_twins(run.model)) and not leading_stop_words(run.model)
    }
    if not twins:
        return
    surplus = {name: sum(len(group) - 1 for group in groups) for name, groups in twins.items()}
    places = tuple((name, t) for name, groups in twins.items() for group in groups for t in group)
    amounts = listed([f"{counted(count, 'topic')} of {name}" for name, count in surplus.items()])
    example = places[: len(twins[places[0][0]][0])]
    verb = "repeats another" if sum(surplus.values()) == 1 else "repeat others"
    yield Finding(
        "twin-topics",
        "caution",
        f"{amounts} nearly {verb}.",
        f"Much the same keywords lead {topics_named(study, example)}. That is a sign of more "
        "topics than the texts have subjects.",
        Evidence("concepts", topics=places),
        remedy=_with_topics(
            study, {name: study.runs[name].model.topic_count - n for name, n in surplus.items()}
        ),
    )


def _catch_all_topics(study: Study) -> Iterator[Finding]:
    places = tuple(
        (run.name, topic)
        for run in study.featured_runs
        if (topic := study.catch_alls[run.name]) is not None
    )
    if not places:
        return
    shares = listed(
        [f"{_share(study, *place)} of the documents that {place[0]} places" for place in places]
    )
    most = min(study.corpus.size // 2, len(study.corpus.terms), MAX_TOPICS)
    doubled = {name: 2 * study.runs[name].model.topic_count for name, _ in places}
    yield Finding(
        "catch-all",
        "caution",
        f"A catch-all topic holds {shares}.",
        f"At least half of the keywords of {topics_named(study, places)} are generic, so the "
        "documents there need not share a subject. More topics give them somewhere else to go.",
        Evidence("keywords", topics=places),
        remedy=_with_topics(study, {name: n for name, n in doubled.items() if n <= most}),
    )


def _catch_all_clusters(study: Study) -> Iterator[Finding]:
    """A model with a catch-all topic has such a cluster too, which is no further news."""
    found = {
        run.name: clustering
        for run in study.featured_runs
        for clustering in study.clusterings[run.name][:1]
        if run.name in (study.featured.pair or study.featured.names)
        and study.catch_alls[run.name] is None
        and has_catch_all_cluster(clustering, study.corpus)
    }
    if not found:
        return
    shares = [
        f"{percent(own.sizes[0] / own.sizes.sum())} of the documents in {name}"
        for name, own in found.items()
    ]
    first = next(iter(found.values()))
    rows = np.flatnonzero(first.assignments == 0)
    yield Finding(
        "catch-all-cluster",
        "caution",
        f"A catch-all cluster holds {listed(shares)}.",
        "At least half of its keywords are generic, so its documents need not share a subject. "
        "More clusters give them somewhere else to go.",
        Evidence("clusters", study.featured.pair, documents=tuple(rows[:MOST_EVIDENCE].tolist())),
        remedy={"clustering": {"clusters": min(2 * first.requested, MAX_TOPICS)}},
    )


def _generic_concept(study: Study) -> Iterator[Finding]:
    """Most LSA models have one, so it is news only where it shapes the opening comparison."""
    places = tuple(
        (name, topic)
        for name in study.featured.pair or study.featured.names
        if (topic := generic_concept(study.runs[name].model)) is not None
    )
    if places:
        name, topic = places[0]
        yield Finding(
            "generic-concept",
            "caution",
            f"One concept of {name} is the average document, not a subject.",
            f"Nearly every document has weight in {topics_named(study, places[:1])}, and for "
            f"{_share(study, name, topic)} it is the strongest concept. LSA works that way, and no "
            "setting changes it: judge the model by its clusters rather than by shared documents.",
            Evidence("concepts", study.featured.pair, topics=places),
        )


def _share(study: Study, name: str, topic: int) -> str:
    sizes = study.runs[name].model.sizes
    assert sizes is not None
    return percent(sizes[topic] / sizes.sum())


def _with_topics(study: Study, counts: Mapping[str, int]) -> dict[str, Any] | None:
    """New topic counts for the runs that we fitted, outside a sweep and with a count to set."""
    entries = study.config.models
    changed = {
        name: {"algorithm": entries[name].algorithm, "topics": count}
        for name, count in counts.items()
        if name in entries and "topics" in entries[name].options
    }
    # A config without `models` has the default ones, and naming one would drop the others.
    defaults = {
        name: {"algorithm": name} | ({"topics": entry.topics[0]} if entry.topics else {})
        for name, entry in entries.items()
        if tuple(study.runs) == DEFAULT_ALGORITHMS and entry.algorithm == name
    }
    return {"models": defaults | changed} if changed else None
