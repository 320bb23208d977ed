"""Which of the opening pair of models scores better, and on what."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass

from ltma_reports.analysis.findings.record import Finding
from ltma_reports.analysis.study import Study
from ltma_reports.models.stop_words import leading_stop_words
from ltma_reports.wording import listed


@dataclass(frozen=True)
class _Score:
    """Higher is better."""

    name: str
    read: Callable[[Study, str], float | None]
    # A smaller difference is a draw.
    margin: float
    # One of the models must reach this for the score to count.
    least: float = -1


def _coherence(study: Study, name: str) -> float | None:
    """Stop words among the keywords would be scored in place of the topics."""
    return None if leading_stop_words(study.runs[name].model) else study.quality[name].npmi


_SCORES = (
    _Score("coherence", _coherence, 0.02),
    _Score("stability", Study.mean_stability, 0.05),
    # Labels that fit neither model are about something other than topics.
    _Score("fit to the labels", Study.label_fit, 0.03, least=0.2),
)


def find(study: Study) -> Iterator[Finding]:
    pair = study.featured.pair
    # Two seeds of one model are no choice, and the checks already judge a candidate.
    if not pair or study.config.checks or len({study.runs[name].entry for name in pair}) < 2:
        return
    leads: dict[str, list[str]] = {}
    draws = []
    for score in _SCORES:
        values = {name: value for name in pair if (value := score.read(study, name)) is not None}
        if len(values) < 2 or max(values.values()) < score.least:
            continue
        (_, low), (best, high) = sorted(values.items(), key=lambda item: item[1])
        if high - low < score.margin:
            draws.append(score.name)
        else:
            leads.setdefault(best, []).append(f"{score.name} ({high:.2f} against {low:.2f})")
    if not leads and not draws:
        return
    headline = f"{pair[0]} and {pair[1]} score about the same."
    if len(leads) == 1:
        headline = f"Of the two, {next(iter(leads))} scores better."
    elif leads:
        headline = "Each of the two models scores better in its own way."
    # Below zero, a topic's keywords occur together less often than chance would have it.
    if poor := [name for name in pair if (_coherence(study, name) or 0) < 0]:
        headline = f"The topics of {listed(poor)} hang together poorly."
    parts = [f"{name} leads in {listed(own)}." for name, own in leads.items()]
    parts += [f"They are level in {listed(draws)}."] if draws else []
    counts = [f"{study.runs[name].model.topic_count:,}" for name in pair]
    if counts[0] != counts[1]:
        parts.append(f"Their numbers of topics, {listed(counts)}, sway these scores too.")
    yield Finding("choice", "result", headline, " ".join(parts))
