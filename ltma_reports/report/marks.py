"""The marks that the page starts from, and what it needs to add more (marks.js)."""

from itertools import product
from typing import Any

from ltma_reports.analysis.marks import STORED_KEYWORDS, document_samples, place_marks
from ltma_reports.analysis.study import Study


def marks_data(study: Study) -> dict[str, Any]:
    """The config's marks file, with a `place` ([run, topic], or None) on each of its topics.

    A stored topic that several runs share is listed for each. One that no run has is kept, so
    that the next download loses nothing.
    """
    marks = study.marks
    places: list[list[tuple[int, int] | None]] = [[] for _ in marks.topics]
    for number, run in enumerate(study.runs.values()):
        for topic, entry in sorted(place_marks(marks, run, study.corpus).items()):
            places[entry].append((number, topic))

    # A hash could confirm a guessed text, so a page without text holds none.
    with_hashes = study.config.report.text != "none"
    topics: list[dict[str, Any]] = []
    copies = []
    for stored, own in zip(marks.topics, places, strict=True):
        fields = stored.model_dump(exclude=set() if with_hashes else {"documents"})
        copies.append(range(len(topics), len(topics) + max(len(own), 1)))
        topics += [{**fields, "place": place} for place in own or [None]]
    return {
        "format": marks.marks_format,
        "topics": topics,
        "matches": [
            {"topics": pair, "accepted": match.accepted}
            for match in marks.matches
            for pair in product(*(copies[entry] for entry in match.topics))
        ],
        "keywordCount": STORED_KEYWORDS,
        "samples": [
            document_samples(run.model, study.corpus)
            if with_hashes and name in study.featured.names
            else None
            for name, run in study.runs.items()
        ],
    }
