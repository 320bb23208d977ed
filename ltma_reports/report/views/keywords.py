"""The Keywords tab: non-descriptive keywords (LTMA Fig. 6) and a topic's summary (Fig. 4)."""

from collections.abc import Iterable, Sequence
from typing import Any

import numpy as np

from ltma_reports.analysis.keywords import MIN_LIFT, judge_shared_keywords
from ltma_reports.analysis.matching import PairMatching
from ltma_reports.analysis.relevance import listed_weights, relevant_terms, term_probabilities
from ltma_reports.analysis.sentences import representative_sentences
from ltma_reports.analysis.study import Study
from ltma_reports.models.record import TopicModel
from ltma_reports.models.runs import Run
from ltma_reports.report.core import run_numbers
from ltma_reports.report.figures import diagram
from ltma_reports.report.view import Shown, View

TITLE = "Keywords"
FIGURES = {"non-descriptive": diagram(bars="box", labels="text")}

SENTENCES_A_TOPIC = 5
SENTENCES_A_MODEL = 400
# With more topics, the terms behind the relevance slider would outweigh the rest of the page.
MAX_TOPICS_WITH_RELEVANCE = 300


def build(study: Study, shown: Shown) -> View | None:
    if all(run.model.empty.all() for run in study.featured_runs):
        return None
    numbers = run_numbers(study)
    return View(
        context={"min_lift": MIN_LIFT},
        data={
            "runs": {numbers[run.name]: _run(study, run, shown) for run in study.featured_runs},
            "matches": {
                f"{numbers[pair.name_a]},{numbers[pair.name_b]}": _matches(study, pair)
                for pair in study.featured_pairs
            },
        },
    )


def _run(study: Study, run: Run, shown: Shown) -> dict[str, Any]:
    model, judgement = run.model, study.keywords[run.name]
    data: dict[str, Any] = {"descriptive": judgement.descriptive, "measured": judgement.measured}
    if not shown.lean:
        data["lifts"] = [_rounded(lifts, 2) for lifts in judgement.lifts]
    if model.term_weights is not None:
        data |= _weighted_terms(model, judgement.keywords, study.config.matching.keywords, shown)
    if model.term_classes is not None:
        classes = dict(zip(model.terms, model.term_classes, strict=True))
        lists = [*judgement.keywords, *data.get("otherTerms", ())]
        data["classes"] = list({word: classes.get(word) for own in lists for word in own}.items())
    if shown.quotes:
        count = min(SENTENCES_A_TOPIC, max(1, SENTENCES_A_MODEL // model.topic_count))
        data["sentences"] = [
            [(shown.positions[sentence.document], sentence.text) for sentence in own]
            for own in representative_sentences(model, judgement, study.corpus, shown.rows, count)
        ]
    return data


def _weighted_terms(
    model: TopicModel, keywords: Sequence[tuple[str, ...]], count: int, shown: Shown
) -> dict[str, Any]:
    """`weights` and `overall` run over a topic's keywords and then its `otherTerms`."""
    assert model.term_weights is not None
    data: dict[str, Any] = {}
    lists = keywords
    if not (model.signed or shown.lean or model.topic_count > MAX_TOPICS_WITH_RELEVANCE):
        overall = term_probabilities(model)
        others = [
            tuple(term for term in terms if term not in own)
            for terms, own in zip(relevant_terms(model, overall, count), keywords, strict=True)
        ]
        # A model that saved only its keywords' weights has no true overall probabilities.
        if np.count_nonzero(model.term_weights) > sum(map(len, keywords)):
            lists = [own + more for own, more in zip(keywords, others, strict=True)]
            columns = model.term_index
            data["otherTerms"] = others
            data["overall"] = [
                _rounded((overall[columns[word]] if word in columns else 0 for word in own), 4)
                for own in lists
            ]
    digits = 4 if data else 2
    return data | {"weights": [_rounded(own, digits) for own in listed_weights(model, lists)]}


def _matches(study: Study, pair: PairMatching) -> list[tuple[Any, ...]]:
    """The matches with shared keywords: both topics, the keywords' ranks in a, and their flags."""
    keywords = study.keywords[pair.name_a].keywords
    flags = judge_shared_keywords(study.keywords, pair)
    return [
        (match.a, match.b, [keywords[match.a].index(word) for word in match.shared_keywords], own)
        for match, own in zip(pair.matches, flags, strict=True)
        if own
    ]


def _rounded(values: Iterable[float | None], digits: int) -> list[float | None]:
    return [None if value is None else float(f"{value:.{digits}g}") for value in values]
