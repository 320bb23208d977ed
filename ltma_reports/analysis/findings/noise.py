"""A corpus without topics. It leads the report, since every other figure then describes chance."""

from collections.abc import Iterator

from ltma_reports.analysis.findings.record import Evidence, Finding
from ltma_reports.analysis.study import Study


def find(study: Study) -> Iterator[Finding]:
    if study.consensus and study.consensus.like_noise:
        yield Finding(
            "noise",
            "caution",
            "No topic is reliable: these texts look like words shuffled at random.",
            "Their words keep each other company no more than chance would have it, so the topics "
            "and matches below are accidents. Check that the right column was read as the text; "
            "if so, it takes more or longer documents.",
            Evidence("consensus"),
        )
