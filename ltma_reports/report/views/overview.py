"""The findings, what the opening pair shares, and the models. It needs no scripts."""

from dataclasses import dataclass

import numpy as np
from markupsafe import Markup

from ltma_reports.analysis.findings.record import Finding
from ltma_reports.analysis.matching import PairMatching
from ltma_reports.analysis.study import Study
from ltma_reports.models.runs import Run
from ltma_reports.report.core import run_numbers
from ltma_reports.report.provenance import config_lines
from ltma_reports.report.shared_topics import shared_topics
from ltma_reports.report.view import Shown, View

TITLE = "Overview"
SHARED_TOPICS = 10
LONE_TOPICS = 5


@dataclass(frozen=True)
class FindingRow:
    number: int
    finding: Finding
    # Config lines, or "".
    remedy: str


@dataclass(frozen=True)
class LoneTopic:
    position: int
    # The other model's topic that holds most of its documents, or "".
    holder: str


@dataclass(frozen=True)
class ModelRow:
    run: Run
    unassigned: float | None
    label_agreement: float | None
    stability: float | None


def build(study: Study, shown: Shown) -> View:
    findings = [
        FindingRow(number, finding, _remedy(finding, study))
        for number, finding in enumerate(study.findings)
    ]
    pair = study.main_pair
    shared = shared_topics(study, pair) if pair else []
    return View(
        {
            "main": findings[0],
            "results": [row for row in findings[1:] if row.finding.tone == "result"],
            "cautions": [row for row in findings[1:] if row.finding.tone == "caution"],
            "notes": _markdown(study.config.notes) if study.config.notes else None,
            "pair": pair,
            "shared": shared[:SHARED_TOPICS],
            "shared_count": len(shared),
            "longest_bar": max((sum(t.parts or ()) for t in shared[:SHARED_TOPICS]), default=0),
            "lone": _lone_topics(study, pair) if pair else [],
            "fitted_once": not study.stability
            and not study.config.checks
            and pair is not None
            and all(_can_sweep(study, name) for name in (pair.name_a, pair.name_b)),
            "lone_shown": LONE_TOPICS,
            "models": [_model_row(run, study) for run in study.runs.values()],
            "brought": any(run.join != "fitted" for run in study.featured_runs),
            "unscored": [name for name, own in study.quality.items() if own.npmi is None],
            "numbers": run_numbers(study),
        }
    )


def _can_sweep(study: Study, name: str) -> bool:
    entry = study.config.models.get(name)
    return entry is not None and {"topics", "seeds"} <= set(entry.options)


def _remedy(finding: Finding, study: Study) -> str:
    may_quote = study.config.report.text == "full"
    remedy = (finding.quoting_remedy if may_quote else None) or finding.remedy
    return config_lines(remedy) if remedy else ""


def _markdown(text: str) -> Markup:
    from markdown_it import MarkdownIt

    # Raw HTML stays text, and an image would be a request to another host.
    parser = MarkdownIt("commonmark", {"html": False}).enable("table").disable("image")
    return Markup(parser.render(text))


def _lone_topics(study: Study, pair: PairMatching) -> list[tuple[str, list[LoneTopic]]]:
    """For each model, its topics without a solid match, the largest first."""
    lone = []
    for side in (pair, pair.reversed()):
        topics = np.flatnonzero(~study.solid(side).any(axis=1))
        if (sizes := side.model_a.sizes) is not None:
            topics = topics[np.argsort(-sizes[topics], kind="stable")]
        lone.append((side.name_a, [LoneTopic(t, _holder(side, t)) for t in topics.tolist()]))
    return lone


def _holder(pair: PairMatching, topic: int) -> str:
    if pair.overlap is None or pair.overlap.dmf_a[topic].max() <= 0.5:
        return ""
    return pair.model_b.topic_label(int(pair.overlap.dmf_a[topic].argmax()))


def _model_row(run: Run, study: Study) -> ModelRow:
    topics = run.model.top_topics
    unassigned = None if topics is None else float((topics < 0).mean())
    return ModelRow(run, unassigned, study.label_fit(run.name), study.mean_stability(run.name))
