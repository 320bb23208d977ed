"""Whether the choice of model changes how the documents cluster."""

from collections.abc import Iterator

from ltma_reports.analysis.agreement import Agreement, agreement
from ltma_reports.analysis.findings.record import Evidence, Finding
from ltma_reports.analysis.study import Study
from ltma_reports.wording import listed

# The least adjusted Rand index for each verdict.
_VERDICTS = (
    (1.0, "the same clusters"),
    (0.8, "much the same clusters"),
    (0.4, "partly the same clusters"),
    (-1.0, "largely different clusters"),
)


def find(study: Study) -> Iterator[Finding]:
    pair = study.featured.pair
    if pair is None or study.pairs[pair].overlap is None:
        return
    first, second = (study.clusterings[name] for name in pair)
    if not first or not second or min(len(first[0].sizes), len(second[0].sizes)) < 2:
        return
    between = agreement(first[0].assignments, second[0].assignments)
    if between is None:
        return
    verdict = next(words for least, words in _VERDICTS if between.adjusted_rand >= least)
    count = first[0].requested
    topics = [study.runs[name].model.topic_count for name in pair]
    cause = ""
    if between.adjusted_rand < 0.8 and count < min(topics):
        cause = f" With only {count:,} clusters, each model must join some of its topics."
    elif between.adjusted_rand < 0.8 and count >= 2 * max(topics):
        cause = f" With {count:,} clusters, each model must cut up its topics, which lowers that."
    yield Finding(
        "clusters",
        "result",
        f"{pair[0]} and {pair[1]} sort the documents into {verdict}.",
        f"Their clusters score {between.adjusted_rand:.2f} for agreement, where 0 is chance and 1 "
        f"is perfect (adjusted Rand).{cause}{_against_labels(study, pair)}",
        Evidence("clusters", pair),
    )


def _against_labels(study: Study, pair: tuple[str, str]) -> str:
    labels = study.corpus.labels
    if labels is None or len(labels.names) < 2:
        return ""
    scores: dict[str, Agreement] = {
        name: score
        for name in pair
        if name not in study.strays
        for main in study.clusterings[name][:1]
        if (score := agreement(main.assignments, labels.codes))
    }
    ranked = sorted(scores.items(), key=lambda item: -item[1].adjusted_rand)
    if not ranked:
        return ""
    figures = listed([f"{name} scores {score.adjusted_rand:.2f}" for name, score in ranked])
    return f" By the same measure against the labels, {figures}."
