"""The data that every tab shares: runs, topics, documents and findings (report.js)."""

from typing import Any

import numpy as np

from ltma_reports.analysis.findings.record import Evidence
from ltma_reports.analysis.study import Study
from ltma_reports.models.record import TopicModel
from ltma_reports.models.runs import Run
from ltma_reports.report.marks import marks_data
from ltma_reports.report.view import Shown

# The keyword counts that the reader can choose, besides the configured one.
KEYWORD_COUNTS = (5, 10, 15, 20, 30)
WEIGHT_STEPS = 100


def run_numbers(study: Study) -> dict[str, int]:
    """Scripts know a run by its position in the config."""
    return {name: number for number, name in enumerate(study.runs)}


def colour_number(study: Study, name: str) -> int:
    """Picks the run's fixed colour, `--model-N`. Runs that are not featured share 0.

    The opening pair gets the first two colours, which contrast most.
    """
    names = sorted(study.featured.names, key=lambda name: name not in (study.featured.pair or ()))
    return names.index(name) + 1 if name in names else 0


def core_data(study: Study, shown: Shown) -> dict[str, Any]:
    numbers = run_numbers(study)
    corpus, rows = study.corpus, shown.rows
    pairs = [(pair.name_a, pair.name_b) for pair in study.featured_pairs]
    opening = study.featured.pair or study.featured.names[:1]
    return {
        "title": study.title,
        "runs": [_run(study, run, shown) for run in study.runs.values()],
        "pairs": [[numbers[name] for name in pair] for pair in pairs],
        "openingPair": [numbers[name] for name in opening],
        "baseline": numbers.get(study.baseline or ""),
        "matching": study.config.matching.model_dump(),
        "marks": marks_data(study),
        "corpusSize": corpus.size,
        "documents": {
            "count": len(rows),
            "rows": rows,
            "ids": None if corpus.ids is None else [corpus.ids[row] for row in rows.tolist()],
            "lengths": None if corpus.lengths is None else corpus.lengths[rows],
            "labels": corpus.labels and corpus.labels.codes[rows],
            "labelNames": corpus.labels.names if corpus.labels else [],
        },
        "evidence": [
            finding.evidence and _evidence(finding.evidence, numbers, shown)
            for finding in study.findings
        ],
    }


def _run(study: Study, run: Run, shown: Shown) -> dict[str, Any]:
    model = run.model
    featured = run.name in study.featured.names
    count = study.config.matching.keywords
    data = {
        "name": run.name,
        "entry": run.entry,
        "colour": colour_number(study, run.name),
        "signed": model.signed,
        "topics": model.topics,
        "topicNames": model.topic_names,
        "keywords": model.keywords(max(count, *KEYWORD_COUNTS) if featured else count),
        "sizes": model.sizes,
    }
    if featured and model.top_topics is not None:
        data["topTopics"] = model.top_topics[shown.rows].astype(np.int16)
        data |= _weights(model, shown)
    return data


def _weights(model: TopicModel, shown: Shown) -> dict[str, Any]:
    """Mixtures to two digits, which is all that the page prints."""
    if model.mixtures is None:
        return {}
    mixtures = model.mixtures[shown.rows]
    largest = float(np.abs(mixtures).max(initial=0)) if model.signed else 1.0
    step = (largest or 1.0) / WEIGHT_STEPS
    # Topic by topic, the values are more alike and compress better.
    return {"weights": np.rint(mixtures.T / step).astype(np.int8), "weightStep": step}


def _evidence(evidence: Evidence, numbers: dict[str, int], shown: Shown) -> dict[str, Any]:
    documents = shown.positions[np.array(evidence.documents, dtype=np.intp)]
    return {
        "tab": evidence.tab,
        "pair": evidence.pair and sorted(numbers[name] for name in evidence.pair),
        "topics": [[numbers[name], topic] for name, topic in evidence.topics],
        "documents": documents[documents >= 0],
        "term": evidence.term,
    }
