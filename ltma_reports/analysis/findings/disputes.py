"""The documents on which the opening pair of models disagrees most."""

from collections import Counter
from collections.abc import Iterator

from ltma_reports.analysis.diagnostics.documents import find_disputed
from ltma_reports.analysis.findings.phrases import MOST_EVIDENCE, of_corpus, topics_named
from ltma_reports.analysis.findings.record import Evidence, Finding
from ltma_reports.analysis.study import Study

FEWEST_IN_A_GROUP = 3


def find(study: Study) -> Iterator[Finding]:
    names = study.featured.pair
    if names is None:
        return
    pair = study.pairs[names]
    rows = find_disputed(pair)
    top_a, top_b = pair.model_a.top_topics, pair.model_b.top_topics
    if not len(rows) or top_a is None or top_b is None:
        return
    detail = (
        "These are the clearest of the documents that moved: each model puts them mostly in one "
        "topic, and the two topics do not match."
    )
    groups = Counter(zip(top_a[rows].tolist(), top_b[rows].tolist(), strict=True))
    topics, count = groups.most_common(1)[0]
    if count >= FEWEST_IN_A_GROUP:
        places = list(zip(names, topics, strict=True))
        detail += f" The largest group, of {count:,}, is in {topics_named(study, places)}."
    yield Finding(
        "disputed",
        "result",
        f"{names[0]} and {names[1]} flatly disagree about {of_corpus(len(rows), study.corpus)}.",
        detail,
        Evidence("documents", names, documents=tuple(rows[:MOST_EVIDENCE].tolist())),
    )
