"""The whole config."""

from pathlib import Path
from typing import Any, Literal

from pydantic import Field, field_validator

from ltma_reports.config.analysis import ClusteringSettings, GraphSettings, MatchingSettings
from ltma_reports.config.base import ConfigPath, Section
from ltma_reports.config.checks import CheckSettings
from ltma_reports.config.corpus import CorpusSettings
from ltma_reports.config.models import ModelSettings
from ltma_reports.config.report import ReportSettings

DEFAULT_ALGORITHMS = ("lda", "nmf", "lsa")


def default_models(topics: object = None, seeds: int | None = None) -> dict[str, dict[str, Any]]:
    """The `models` of a config that names none. LSA has one solution, and so takes no seeds."""
    return {
        name: {"algorithm": name, "topics": topics, "seeds": None if name == "lsa" else seeds}
        for name in DEFAULT_ALGORITHMS
    }


class Config(Section):
    """A report's settings. Only `corpus` or `models` is required."""

    format: Literal[1] = Field(1, description="The version of this file's format.")
    title: str | None = Field(None, description="The report's title. Default: the file's name.")
    description: str | None = Field(None, description="A sentence or two under the title.")
    notes: str | None = Field(None, description="Your own notes for the overview, in Markdown.")
    corpus: CorpusSettings | None = Field(None, description="The texts, or just their path.")
    models: dict[str, ModelSettings] = Field(
        {}, description="The models by name. Default: LDA, NMF and LSA of the corpus."
    )
    marks: ConfigPath | None = Field(
        None, description="Topic names and judgements, as downloaded from a report."
    )
    matching: MatchingSettings = Field(default_factory=MatchingSettings)
    graph: GraphSettings = Field(default_factory=GraphSettings)
    clustering: ClusteringSettings = Field(default_factory=ClusteringSettings)
    report: ReportSettings = Field(default_factory=ReportSettings)
    checks: CheckSettings | None = None

    @property
    def inputs(self) -> tuple[Path, ...]:
        """The files and folders that a build reads, and so must not replace."""
        paths = [self.marks, *([self.corpus.path, self.corpus.vocabulary] if self.corpus else [])]
        return tuple(filter(None, [*paths, *(entry.path for entry in self.models.values())]))

    @field_validator("corpus", mode="before")
    @classmethod
    def _bare_path(cls, value: Any) -> Any:
        return {"path": value} if isinstance(value, str | Path) else value

    @field_validator("format", mode="before")
    @classmethod
    def _known_format(cls, value: Any) -> int:
        if str(value) != "1":
            raise ValueError("this release reads format 1. Upgrade ltma-reports.")
        return 1
