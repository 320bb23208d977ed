"""What a sweep shows: the number of topics, each topic's stability, and topics across runs."""

from collections.abc import Iterable, Sequence
from itertools import pairwise, product
from typing import Any

import numpy as np

from ltma_reports.analysis.drift import Drift
from ltma_reports.analysis.matching import PairMatching
from ltma_reports.analysis.seeds import STABLE, Family
from ltma_reports.analysis.stability import Stability
from ltma_reports.analysis.study import Study
from ltma_reports.analysis.topic_count import MEASURES, Recommendation
from ltma_reports.report.core import run_numbers
from ltma_reports.report.figures import diagram, plot_with_axes
from ltma_reports.report.view import Shown, View

TITLE = "Stability"
FIGURES = {
    **dict.fromkeys(("score", *MEASURES), plot_with_axes(band="box", lines="path", dots="dot")),
    "seeds": diagram(bands="box", grid="line", dots="dot", labels="text"),
    "alignment": diagram(bands="box", cells="box", labels="text"),
    "flow": diagram(ribbons="area", nodes="box", labels="text"),
}
# A flow is drawn where it is at least this share of one of its two topics.
LEAST_FLOW = 0.15
MOST_FLOW_TOPICS = 100


def build(study: Study, shown: Shown) -> View | None:
    stability = study.stability
    if stability is None:
        return None
    numbers, advice = run_numbers(study), stability.recommendation
    flows = _flows(study, stability)
    differences = _differences(study, stability)
    data = {
        "stable": STABLE,
        "families": [_family(family, numbers, stability) for family in stability.families],
        "groups": [
            {
                "centre": [numbers[group.centre[0]], group.centre[1]],
                "topics": group.topics.tolist(),
                "closeness": np.round(group.closeness, 2).tolist(),
            }
            for group in stability.groups
        ],
        "advice": advice and _advice(advice),
        "differences": differences,
        "flows": flows,
    }
    context = {
        "measures": _measures(advice) if advice else [],
        "findings": {finding.kind: finding for finding in study.findings},
        "seeded": any(family.stability for family in stability.families),
        "has_differences": bool(differences),
        "flows": dict(enumerate(flow["entry"] for flow in flows)),
        "stable": STABLE,
    }
    return View(context, data)


def _family(family: Family, numbers: dict[str, int], stability: Stability) -> dict[str, Any]:
    described = {
        "entry": family.entry,
        "topics": family.topics,
        "runs": [numbers[name] for name in family.names],
        "typical": numbers[family.typical],
        "leading": family in stability.leading,
    }
    if family.stability:
        described["stability"] = np.round(family.stability[family.typical], 3).tolist()
        described["recurrences"] = family.recurrences[family.typical].tolist()
    return described


def _measures(advice: Recommendation) -> list[str]:
    offered = ("score", *MEASURES)
    return [name for name in offered if any(name in curves.values for curves in advice.curves)]


def _advice(advice: Recommendation) -> dict[str, Any]:
    curves = [
        {
            "entry": own.entry,
            "counts": own.counts,
            "values": {name: np.round(table, 4).tolist() for name, table in own.values.items()},
        }
        for own in advice.curves
    ]
    return {
        "best": advice.topics,
        "asGood": advice.as_good,
        "tried": advice.tried,
        "measures": _measures(advice),
        "curves": curves,
    }


def _differences(study: Study, stability: Stability) -> list[dict[str, Any]]:
    """The documents that move between the seeds of the opening pair, then between its models."""
    numbers = run_numbers(study)

    def row(families: Sequence[Family], drifts: Iterable[Drift]) -> dict[str, Any]:
        moved = [drift.documents_moved for drift in drifts if drift.documents_moved is not None]
        return {"runs": [numbers[family.typical] for family in families], "moved": moved}

    families = list(dict.fromkeys(map(stability.family, study.featured.pair or ())))
    rows = [row([family], family.drifts) for family in families]
    if len(families) == 2 and any(own["moved"] for own in rows):
        pairs = product(*(family.names for family in families))
        rows.append(row(families, (study.matching(a, b).drift for a, b in pairs)))
    return [own for own in rows if own["moved"]]


def _flows(study: Study, stability: Stability) -> list[dict[str, Any]]:
    """For each entry with several numbers of topics, how each size's topics feed the next."""
    numbers, flows = run_numbers(study), []
    for entry in dict.fromkeys(family.entry for family in stability.families):
        names = [
            family.typical
            for family in stability.families
            if family.entry == entry and family.topics <= MOST_FLOW_TOPICS
        ]
        pairs = [study.matching(a, b) for a, b in pairwise(names)]
        if pairs and all(pair.overlap is not None for pair in pairs):
            flows.append({"entry": entry, "runs": [numbers[n] for n in names], **_steps(pairs)})
    return flows


def _steps(pairs: Sequence[PairMatching]) -> dict[str, Any]:
    """Each column's topics from top to bottom, and the links as [from, to, documents]."""
    orders = [np.arange(pairs[0].model_a.topic_count)]
    links = []
    for pair in pairs:
        overlap = pair.overlap
        assert overlap is not None
        heights = np.argsort(orders[-1])
        # Under its main source, and within that towards its other sources, so few ribbons cross.
        keys = (heights @ overlap.dmf_b, heights[overlap.counts.argmax(axis=0)])
        orders.append(np.lexsort(keys))
        drawn = (np.maximum(overlap.dmf_a, overlap.dmf_b) >= LEAST_FLOW) & (overlap.counts > 0)
        links.append([[a, b, overlap.counts[a, b]] for a, b in np.argwhere(drawn).tolist()])
    return {"orders": [order.tolist() for order in orders], "links": links}
