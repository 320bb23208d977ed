"""How the diagnostics name their topics and count their documents."""

from collections.abc import Sequence

from ltma_reports.analysis.study import Study
from ltma_reports.corpus.record import Corpus
from ltma_reports.wording import counted, listed, percent

# The most documents that a finding's link selects.
MOST_EVIDENCE = 2_000


def topics_named(study: Study, places: Sequence[tuple[str, int]]) -> str:
    """'lda “3 · whale, ship, boat” and nmf “…”', for topics given as (run name, position)."""
    names = [f"{name} “{study.runs[name].model.topic_label(topic)}”" for name, topic in places]
    return listed(names, most=3)


def of_corpus(count: int, corpus: Corpus) -> str:
    """'98 documents (4%)'."""
    return f"{counted(count, 'document')} ({percent(count / corpus.size)})"
