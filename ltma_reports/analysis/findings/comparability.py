"""Cautions on models that cannot be compared like for like."""

from collections.abc import Iterator

from ltma_reports.analysis.comparability import Comparability, Side
from ltma_reports.analysis.findings.record import Evidence, Finding
from ltma_reports.analysis.study import Study
from ltma_reports.wording import listed, percent

_MANY_UNASSIGNED = 0.1
_FEW_KEYWORDS_KNOWN = 0.6


def find(study: Study) -> Iterator[Finding]:
    """The first case of each kind: with several pairs, the others mostly repeat it."""
    cautions: dict[str, Finding] = {}
    for pair, check in study.comparability.items():
        for kind, headline, detail in _cautions(check):
            finding = Finding(kind, "caution", headline, detail, Evidence("matches", pair))
            cautions.setdefault(kind, finding)
    yield from cautions.values()
    if strays := study.strays:
        yield Finding(
            "corpus-order",
            "caution",
            f"The rows of {listed(strays)} seem to be in another order than the corpus.",
            "They were joined by position, and the texts use their topic's keywords no more than "
            "chance would give. The texts and labels shown are then the wrong ones. Use the "
            "corpus in its original order, or save document ids with the model.",
        )
    for run in study.runs.values():
        given, joined = run.original.sizes, run.model.sizes
        if given is not None and joined is not None and joined.sum() < 0.9 * given.sum():
            headline = f"Many documents of {run.name} are not in the corpus."
            yield Finding("documents-not-found", "caution", headline, " ".join(run.notes))
            break


def _cautions(check: Comparability) -> Iterator[tuple[str, str, str]]:
    a, b = check.sides
    if check.misaligned:
        yield (
            "misaligned",
            f"The documents of {a.name} and {b.name} seem to be in different orders.",
            "Topics with the same keywords share no more documents than chance would give, so "
            "the two are compared on keywords only. Save document ids with both models, or "
            "put their rows in the same order.",
        )
    elif check.layers != "both":
        headline = f"{a.name} and {b.name} are compared on {check.layers} only."
        yield "one-layer", headline, check.reason
    for side, other in ((a, b), (b, a)):
        yield from _word_forms(side, other)
        if side.unassigned_share >= _MANY_UNASSIGNED and side.join != "fitted":
            yield (
                "unassigned",
                f"{side.name} leaves {percent(side.unassigned_share)} of its documents "
                "without a topic.",
                "Document overlap counts only those that both models assign.",
            )
    known = [side for side in check.sides if (side.keywords_known or 0) < _FEW_KEYWORDS_KNOWN]
    explained = any(side.stems or side.lost_accents or side.capitals for side in check.sides)
    for side in known:
        if side.keywords_known is not None and not explained:
            yield (
                "vocabulary",
                f"{a.name} and {b.name} use different vocabularies.",
                f"{percent(1 - side.keywords_known)} of the keywords of {side.name} are unknown "
                "to the other model, so like topics may show little keyword similarity.",
            )


def _word_forms(side: Side, other: Side) -> Iterator[tuple[str, str, str]]:
    for kind, examples, difference in (
        ("stems", side.stems, f"uses stems where {other.name} uses whole words"),
        ("accents", side.lost_accents, f"has lost the accents that {other.name} keeps"),
        ("capitals", side.capitals, f"keeps capital letters that {other.name} does not"),
    ):
        if examples:
            shown = listed([f"“{own}” for “{theirs}”" for own, theirs in examples[:3]])
            yield (
                kind,
                f"{side.name} {difference}.",
                f"It has {shown}. These count as different keywords, so the similarities are "
                "too low. Prepare the texts in one way for both models.",
            )
