"""How many topics the models agree on, and how accurate their combination is."""

import math
from collections.abc import Iterator

from ltma_reports.analysis.accuracy import Accuracy, Curve
from ltma_reports.analysis.findings.record import Evidence, Finding
from ltma_reports.analysis.study import Study
from ltma_reports.wording import counted, listed, percent

_EVIDENCE = Evidence("consensus")
_LEAST_GAIN = 0.0045


def find(study: Study) -> Iterator[Finding]:
    consensus = study.consensus
    # Nobody combines a model with its own baseline.
    if consensus is None or consensus.like_noise or study.baseline:
        return
    voters = listed(consensus.voters)
    count = len(consensus.reliable)
    if not count:
        who = f"both {voters}" if len(consensus.voters) == 2 else f"most of {voters}"
        detail = f"None is found by {who}, so treat each as one model’s opinion."
        yield Finding("consensus", "caution", "No topic is reliable.", detail, _EVIDENCE)
    elif study.accuracy:
        yield Finding("consensus", "result", *describe_accuracy(study.accuracy), _EVIDENCE)
    # For two models alone, the main finding has already counted the topics that both find.
    elif len(consensus.voters) > 2:
        yield Finding(
            "consensus",
            "result",
            f"{counted(count, 'topic')} {'is' if count == 1 else 'are'} found by most of {voters}.",
            "These are the safest to report."
            + (" This rests on keywords only." if consensus.layers == "keywords" else ""),
            _EVIDENCE,
        )


def _on_all(curve: Curve) -> str:
    figure = f"{curve.at(curve.reach):.1%}"
    return figure if curve.reach > 0.99 else f"{figure} on the {percent(curve.reach)} it places"


def describe_accuracy(accuracy: Accuracy) -> tuple[str, str]:
    coverage, rival = accuracy.coverage, accuracy.rival
    single = accuracy.singles[rival]
    ours, theirs = (round(curve.at(coverage), 3) for curve in (accuracy.consensus, single))
    surest = f"on the surest {percent(coverage)} of documents"
    # The standard error of the difference, were the two to err on different documents.
    chance = math.sqrt((2 - ours - theirs) / (coverage * accuracy.labelled))
    verb = "raises" if ours > theirs else "lowers"
    headline = f"Combining the models {verb} accuracy from {theirs:.1%} to {ours:.1%} {surest}."
    best = max(accuracy.singles, key=lambda name: accuracy.singles[name].accuracy[-1])
    figure = ""
    if abs(ours - theirs) < max(_LEAST_GAIN, chance):
        figure = f", with {theirs:.1%}"
        headline = f"Combining the models is no real gain: {ours:.1%} accuracy {surest}."
    elif ours > theirs and accuracy.consensus.accuracy[-1] < accuracy.singles[best].accuracy[-1]:
        headline = f"{headline[:-1]}, but is less accurate overall."
    return (
        headline,
        f"That is against {rival} on its own surest documents{figure}. Overall, the combination "
        f"has {_on_all(accuracy.consensus)} and the best single model, {best}, "
        f"{_on_all(accuracy.singles[best])}. Accuracy is the share of documents "
        f"that have their topic’s commonest label; guessing gives {percent(accuracy.guessing)}.",
    )
