"""What a sweep says: how many topics to fit, and which of them survive another seed."""

from collections.abc import Iterator

from ltma_reports.analysis.findings.phrases import topics_named
from ltma_reports.analysis.findings.record import Evidence, Finding
from ltma_reports.analysis.seeds import STABLE, Family
from ltma_reports.analysis.study import Study
from ltma_reports.analysis.topic_count import Recommendation
from ltma_reports.wording import counted, listed


def find(study: Study) -> Iterator[Finding]:
    stability = study.stability
    if stability is None:
        return
    if stability.recommendation:
        crowded = [f.entry for f in stability.leading if study.catch_alls[f.typical] is not None]
        advice = _advice(stability.recommendation, crowded)
        yield Finding("topic-count", "result", *advice, Evidence("stability"))
    seeded = [family for family in stability.leading if family.stability]
    if seeded:
        yield _stable_topics(study, seeded)
    if study.featured.pair and (
        verdict := stability.against_seeds(study.pairs[study.featured.pair])
    ):
        yield Finding("seed-noise", "result", *verdict, Evidence("stability"))


def _advice(advice: Recommendation, crowded: list[str]) -> tuple[str, str]:
    """`crowded` has the entries with a catch-all topic at the best number."""

    def numbers(counts: tuple[int, ...]) -> str:
        return listed([f"{count:,}" for count in counts], most=8)

    best = counted(advice.topics, "topic")
    scores = f"score{'s' * (advice.topics == 1)}"
    exceptions = [f"{entry} does better at {count:,}" for entry, count in advice.exceptions.items()]
    apart = f" Alone, {listed(exceptions)}." if exceptions else ""
    if crowded:
        more = tuple(n for n in advice.tried if n > advice.topics) or (2 * advice.topics,)
        return (
            f"{best} {scores} best, but that is too few.",
            f"At that number, {listed(crowded)} put{'s' * (len(crowded) == 1)} many documents in a "
            f"catch-all topic. Look at {numbers(more)}.{apart}",
        )
    if len(advice.as_good) == len(advice.tried):
        return (
            "No number of topics stands out.",
            f"The models of {numbers(advice.tried)} topics score about the same; {best} is ahead "
            f"by a hair.{apart} Choose by how much detail you need.",
        )
    others = tuple(count for count in advice.as_good if count != advice.topics)
    detail = f"The numbers tried were {numbers(advice.tried)}.{apart}"
    if others:
        detail += f" About as good: {numbers(others)}."
    if advice.untried:
        detail += f" Also worth trying: {numbers(advice.untried)}."
    if advice.has_seeds:
        detail += " The score favours broad topics, so take more if you need finer ones."
    else:
        detail += " This is a rough guide without stability, which needs `seeds: 3`."
    if advice.topics == advice.tried[0]:
        return f"{best}, the fewest tried, {scores} best; finer subjects will need more.", detail
    return f"{best} {scores} best on this corpus.", detail


def _stable_topics(study: Study, families: list[Family]) -> Finding:
    parts, shaky = [], []
    for family in families:
        values = family.stability[family.typical]
        parts.append(f"{int((values >= STABLE).sum()):,} of {len(values):,} for {family.entry}")
        shaky += [(value, family.typical, topic) for topic, value in enumerate(values.tolist())]
    weakest = [(name, topic) for value, name, topic in sorted(shaky) if value < STABLE]
    detail = "A topic comes back when other seeds find it with mostly the same documents."
    if weakest:
        detail += f" The least stable: {topics_named(study, weakest[:3])}."
    headline = f"Topics that come back with another random seed: {listed(parts)}."
    return Finding("stability", "result", headline, detail, Evidence("stability"))
