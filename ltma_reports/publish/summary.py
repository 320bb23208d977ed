"""A study's headline figures, as JSON values and as Markdown. Neither quotes a document."""

from collections import Counter
from dataclasses import asdict
from typing import Any

from ltma_reports.analysis.checks import measure_checks
from ltma_reports.analysis.matching import MATCH_TYPES, PairMatching
from ltma_reports.analysis.study import Study
from ltma_reports.publish.markdown import literal, sentence
from ltma_reports.report.assets import templates
from ltma_reports.report.match_types import MATCH_WORDS
from ltma_reports.report.page import Page
from ltma_reports.report.provenance import settings_used
from ltma_reports.version import __version__

# A GitHub comment holds 65,536 characters.
MAX_MARKDOWN_BYTES = 60_000
_MOST_ROWS = 40


def summarise(study: Study, page: Page) -> dict[str, Any]:
    corpus = study.corpus
    return {
        "version": __version__,
        "title": study.title,
        "holds_text": page.holds_text,
        "cuts": page.cuts,
        "passed": all(check.passed for check in study.checks),
        "checks": [asdict(check) for check in study.checks],
        "measured": {check.name: check.measured for check in measure_checks(study)},
        "findings": [
            {key: getattr(finding, key) for key in ("kind", "tone", "headline", "detail", "remedy")}
            for finding in study.findings
        ],
        "corpus": {"name": corpus.name, "documents": corpus.size, "terms": len(corpus.terms)},
        "models": {name: _model_figures(study, name) for name in study.runs},
        "main_pair": study.main_pair and _pair_figures(study, study.main_pair),
        "pairs": [_pair_figures(study, pair) for pair in study.pairs.values()],
        "settings": settings_used(study),
    }


def summary_markdown(study: Study, page: Page) -> str:
    """Findings, checks and main tables, in few enough rows for a pull request's comment."""
    template = templates().get_template("publish/summary.md")
    context = {
        "study": study,
        "page": page,
        "md": literal,
        "sentence": sentence,
        "match_words": MATCH_WORDS,
        "unlimited": [check for check in measure_checks(study) if check.limit is None],
        "pair": study.main_pair,
    }
    rows = _MOST_ROWS
    while len((text := template.render(context, rows=rows)).encode()) > MAX_MARKDOWN_BYTES and rows:
        rows //= 2
    return text


def _model_figures(study: Study, name: str) -> dict[str, Any]:
    model, quality = study.runs[name].model, study.quality[name]
    return {
        "description": model.origin.description,
        "topics": model.topic_count,
        "seed": model.origin.seed,
        "documents_assigned": None if model.sizes is None else int(model.sizes.sum()),
        "npmi": quality.npmi,
        "diversity": quality.diversity,
        "non_descriptive_share": study.keywords[name].non_descriptive_share,
        "clusters": [len(clustering.sizes) for clustering in study.clusterings[name]],
    }


def _pair_figures(study: Study, pair: PairMatching) -> dict[str, Any]:
    types = Counter(match.type for match in pair.matches)
    return {
        "model_a": pair.name_a,
        "model_b": pair.name_b,
        "layers": pair.layers,
        "matches": {kind: types[kind] for kind in MATCH_TYPES},
        "splits": len(pair.splits),
        "merges": len(pair.merges),
        "topics_in_both": float(study.solid(pair).any(axis=1).mean()),
        "topics_kept": pair.drift.topics_kept,
        "documents_moved": pair.drift.documents_moved,
    }
