"""Faults of the corpus: boilerplate, short documents that bridge subjects, and duplicates."""

from collections.abc import Iterator, Sequence
from typing import Any

import numpy as np

from ltma_reports.analysis.diagnostics.boilerplate import Boilerplate
from ltma_reports.analysis.diagnostics.bridges import Bridge, find_bridges
from ltma_reports.analysis.diagnostics.documents import find_copies
from ltma_reports.analysis.diagnostics.repeats import ENCODED, MARKUP
from ltma_reports.analysis.findings.phrases import MOST_EVIDENCE, of_corpus, topics_named
from ltma_reports.analysis.findings.record import Evidence, Finding
from ltma_reports.analysis.study import Study
from ltma_reports.models.runs import Run
from ltma_reports.wording import counted

# Fewer copies than this, as a share of the corpus or as a number, do not shape a model.
COPIES_SHARE, FEWEST_COPIES = 0.01, 3
_ELSEWHERE = "The models were fitted elsewhere, so this must be fixed there."


def find(study: Study) -> Iterator[Finding]:
    boilerplate = study.boilerplate
    if boilerplate:
        yield _boilerplate(study, boilerplate)
    places = {(found.run, found.topic) for found in boilerplate}
    if bridges := find_bridges(study.featured_runs, study.corpus, places):
        repeated = all((bridge.run.name, bridge.topic) in places for bridge in bridges)
        yield _bridges(study, bridges, repeated)
    yield from _duplicates(study)


def _remedy(runs: Sequence[Run], **settings: Any) -> dict[str, Any] | None:
    """The corpus's settings only change the models that we fit."""
    fitted = any(run.join == "fitted" for run in runs)
    return {"corpus": settings} if fitted and all(settings.values()) else None


def _boilerplate(study: Study, found: Sequence[Boilerplate]) -> Finding:
    settings = study.config.corpus
    stop_words, strip = (settings.stop_words, settings.strip) if settings else ((), ())
    runs = [study.runs[own.run] for own in found]
    places = tuple((own.run, own.topic) for own in found)
    # A pasted list replaces the config's own, so it repeats what is there.
    terms = dict.fromkeys([*stop_words, *(term for own in found for term in own.terms)])
    patterns = dict.fromkeys([*strip, *(text for own in found for text in own.patterns)])
    quoting = _remedy(runs, strip=list(patterns))
    # The config's own patterns may quote documents as well.
    plain = patterns.keys() <= {ENCODED, MARKUP}
    remedy = quoting if plain else _remedy(runs, stop_words=list(terms))
    one = len(found) == 1
    return Finding(
        "boilerplate",
        "caution",
        f"{counted(len(found), 'topic')} {'is' if one else 'are'} made of boilerplate.",
        f"The keywords of {topics_named(study, places)} come mostly from text that documents "
        "repeat word for word, such as a header, a signature or a form, or from markup or encoded "
        f"files. {'' if quoting else _ELSEWHERE}".strip(),
        Evidence(
            "keywords",
            topics=places,
            documents=tuple(dict.fromkeys(row for own in found for row in own.examples)),
        ),
        remedy=remedy,
        quoting_remedy=quoting,
    )


def _bridges(study: Study, bridges: Sequence[Bridge], repeated: bool) -> Finding:
    corpus = study.corpus
    assert corpus.lengths is not None
    rows = np.unique(np.concatenate([bridge.documents for bridge in bridges]))
    rows = rows[np.argsort(corpus.lengths[rows], kind="stable")]
    longest = int(corpus.lengths[rows[-1]])
    places = tuple((bridge.run.name, bridge.topic) for bridge in bridges)
    remedy = _remedy([bridge.run for bridge in bridges], min_length=longest + 1)
    details = [
        f"They have at most {counted(longest, 'word')}, too few to show a subject, and fall into "
        f"{topics_named(study, places)}, so they look alike in the graph."
    ]
    if repeated:
        details.append("Removing the boilerplate is the better cure.")
    dropped = int(np.count_nonzero(corpus.lengths <= longest))
    details.append(
        f"A minimum length leaves out {of_corpus(dropped, corpus)}." if remedy else _ELSEWHERE
    )
    return Finding(
        "bridging",
        "caution",
        f"{counted(len(rows), 'short document')} may link unrelated subjects.",
        " ".join(details),
        Evidence("documents", topics=places, documents=tuple(rows[:MOST_EVIDENCE].tolist())),
        remedy=remedy,
    )


def _duplicates(study: Study) -> Iterator[Finding]:
    rows, surplus = find_copies(study.corpus)
    if surplus >= max(FEWEST_COPIES, COPIES_SHARE * study.corpus.size):
        yield Finding(
            "duplicates",
            "caution",
            f"{of_corpus(surplus, study.corpus)} are exact copies of others.",
            "Every copy counts again, so a repeated text weighs more in the topics and the scores.",
            Evidence("documents", documents=tuple(rows[:MOST_EVIDENCE].tolist())),
            remedy=_remedy(list(study.runs.values()), duplicates="drop"),
        )
