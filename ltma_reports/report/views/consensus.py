"""The reliable topics, their accuracy (LTMA Fig. 5) and where they occur (Fig. 3)."""

from collections.abc import Mapping, Sequence
from typing import Any

import numpy as np

from ltma_reports.analysis.accuracy import Accuracy, Curve
from ltma_reports.analysis.agreement import label_mixes
from ltma_reports.analysis.consensus import Consensus
from ltma_reports.analysis.shares import break_down
from ltma_reports.analysis.study import Study
from ltma_reports.corpus.record import Corpus
from ltma_reports.models.record import TopicModel
from ltma_reports.report.core import run_numbers
from ltma_reports.report.figures import diagram, plot_with_axes
from ltma_reports.report.view import Shown, View

TITLE = "Consensus"
FIGURES = {
    "accuracy": diagram(bars="box", labels="text"),
    "coverage": plot_with_axes(guide="path", curves="path", dots="dot"),
    "timeline": diagram(bands="box", grid="line", bars="box", labels="text"),
}
KEYWORDS = 8
MOST_VALUES = 50


def build(study: Study, shown: Shown) -> View | None:
    """With one model entry there is no consensus, but its topics still have a timeline."""
    consensus, corpus = study.consensus, study.corpus
    if consensus:
        model, names = consensus.model, consensus.voters
        groups = [topic.members for topic in consensus.reliable]
    elif corpus.dates is not None or corpus.metadata:
        names = study.featured.names[:1]
        model = study.runs[names[0]].model
        groups = [{names[0]: topic} for topic in range(model.topic_count)]
    else:
        return None
    numbers = run_numbers(study)
    placed = model.top_topics is not None and bool(groups)
    columns = _columns(study, names, shown)
    data = {
        "runs": [numbers[name] for name in names],
        "topics": _topics(study, model, groups),
        "uncertain": [
            [numbers[name], topic]
            for name, topics in (consensus.uncertain if consensus else {}).items()
            for topic in topics
        ],
        "documents": _documents(model, consensus, corpus, shown) if placed else None,
        "accuracy": study.accuracy and _accuracy(study.accuracy, numbers),
        "columns": columns,
    }
    titles = dict(enumerate(column["name"] for column in columns))
    context = {"consensus": consensus, "placed": placed, "columns": titles}
    return View(context, data, title=None if consensus else "Timeline")


def _topics(
    study: Study, model: TopicModel, groups: Sequence[Mapping[str, int]]
) -> list[dict[str, Any]]:
    numbers, consensus, labels = run_numbers(study), study.consensus, study.corpus.labels
    topics: list[dict[str, Any]] = [
        {
            "id": model.topics[position],
            "keywords": model.topic_keywords(position, KEYWORDS),
            "members": [[numbers[name], topic] for name, topic in members.items()],
        }
        for position, members in enumerate(groups)
    ]
    for topic, reliable in zip(topics, consensus.reliable if consensus else (), strict=False):
        topic["keywords"] = reliable.descriptors[:KEYWORDS] or topic["keywords"]
    if model.top_topics is None or model.sizes is None or not groups:
        return topics
    mixes = label_mixes(model.top_topics, labels.codes, 1) if labels else []
    for position, topic in enumerate(topics):
        topic["size"] = model.sizes[position]
        topic["label"] = mixes[position][0] if position < len(mixes) and mixes[position] else None
    if consensus and consensus.confidence is not None:
        sums = np.bincount(model.top_topics + 1, consensus.confidence, len(topics) + 1)[1:]
        for topic, mean in zip(topics, sums / np.maximum(model.sizes, 1), strict=True):
            topic["confidence"] = round(float(mean), 3)
    return topics


def _documents(
    model: TopicModel, consensus: Consensus | None, corpus: Corpus, shown: Shown
) -> dict[str, Any]:
    assert model.top_topics is not None
    data: dict[str, Any] = {"topics": model.top_topics[shown.rows].astype(np.int16)}
    if consensus and consensus.confidence is not None:
        data["confidence"] = np.rint(100 * consensus.confidence[shown.rows]).astype(np.uint8)
    if corpus.dates is not None:
        dates = corpus.dates[shown.rows]
        seconds = dates.astype("datetime64[s]").astype(np.float64)
        data["dates"] = np.where(np.isnat(dates), np.nan, seconds)
    return data


def _accuracy(accuracy: Accuracy, numbers: Mapping[str, int]) -> dict[str, Any]:
    def described(run: int | None, curve: Curve) -> dict[str, Any]:
        reaches = curve.reach >= accuracy.coverage
        return {
            "run": run,
            "coverage": curve.coverage.astype(np.float32),
            "accuracy": curve.accuracy.astype(np.float32),
            "surest": curve.at(accuracy.coverage) if reaches else None,
        }

    singles = [described(numbers[name], curve) for name, curve in accuracy.singles.items()]
    return {"at": accuracy.coverage, "curves": [*singles, described(None, accuracy.consensus)]}


def _columns(study: Study, names: Sequence[str], shown: Shown) -> list[dict[str, Any]]:
    """Topic shares in thousandths, for each column that the config names."""
    corpus, numbers = study.corpus, run_numbers(study)
    models = {name: study.runs[name].model for name in names}
    models = {name: model for name, model in models.items() if model.top_topics is not None}
    named = [*corpus.metadata.items(), *([("Label", corpus.labels)] if corpus.labels else [])]
    columns = []
    for title, column in named if models else ():
        breakdown = break_down(column, MOST_VALUES // 4 if shown.lean else MOST_VALUES)
        if len(breakdown.values) > 1:
            shares = {
                numbers[name]: np.rint(1000 * breakdown.shares(model)).astype(np.uint16)
                for name, model in models.items()
            }
            columns.append(
                {
                    "name": title,
                    "values": [column.names[value] for value in breakdown.values.tolist()],
                    "sizes": breakdown.sizes,
                    "others": len(column.names) - len(breakdown.values),
                    "shares": shares,
                }
            )
    return columns
