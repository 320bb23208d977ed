"""Every source of findings, in the order in which the overview lists them."""

from importlib import import_module

from ltma_reports.analysis.findings.record import Finding
from ltma_reports.analysis.study import Study

# Each is a module of this package with `find(study) -> Iterator[Finding]`.
SOURCES = (
    "noise",
    "agreement",
    "comparability",
    "stability",
    "choice",
    "consensus",
    "disputes",
    "clusters",
    "keywords",
    "language",
    "repeated_text",
    "vague_topics",
)


def find_all(study: Study) -> tuple[Finding, ...]:
    """The main finding is first."""
    modules = (import_module(f"{__package__}.{name}") for name in SOURCES)
    return tuple(finding for module in modules for finding in module.find(study))
