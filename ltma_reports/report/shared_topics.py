"""The topics that a pair of models shares, as the overview and the mail list them."""

from dataclasses import dataclass

from ltma_reports.analysis.keywords import judge_shared_keywords
from ltma_reports.analysis.matching import PairMatching
from ltma_reports.analysis.study import Study
from ltma_reports.report.core import run_numbers

SHARED_KEYWORDS = 6


@dataclass(frozen=True)
class SharedTopic:
    name: str
    keywords: tuple[str, ...]
    link: str
    # Documents only in a's topic, in both, and only in b's.
    parts: tuple[int, int, int] | None


def shared_topics(study: Study, pair: PairMatching) -> list[SharedTopic]:
    """The solid matches, the largest first, each by its most telling shared keywords."""
    numbers = run_numbers(study)
    run_a, run_b = numbers[pair.name_a], numbers[pair.name_b]
    topics, solid = [], study.solid(pair)
    for match, flags in zip(pair.matches, judge_shared_keywords(study.keywords, pair), strict=True):
        if not solid[match.a, match.b]:
            continue
        parts = None
        if pair.overlap is not None:
            counts = pair.overlap.counts
            both = int(counts[match.a, match.b])
            parts = (int(counts[match.a].sum()) - both, both, int(counts[:, match.b].sum()) - both)
        ranked = sorted(zip(match.shared_keywords, flags, strict=True), key=lambda x: x[1] is False)
        sides = ((pair.model_a, match.a), (pair.model_b, match.b))
        names = [model.topic_names[topic] for model, topic in sides if model.topic_names]
        keywords = tuple(word for word, _ in ranked[:SHARED_KEYWORDS])
        name = next(filter(None, names), "" if keywords else pair.model_a.topic_label(match.a))
        link = f"#matches?topics={run_a}-{match.a}_{run_b}-{match.b}&part=all"
        topics.append(SharedTopic(name, keywords, link, parts))
    return sorted(topics, key=lambda topic: -topic.parts[1] if topic.parts else 0)
