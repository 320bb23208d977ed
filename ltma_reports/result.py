"""The finished comparison that users hold."""

from collections.abc import Mapping
from dataclasses import dataclass
from functools import cached_property
from html import escape
from os import PathLike
from pathlib import Path
from typing import TYPE_CHECKING

from ltma_reports.analysis.findings.record import Finding
from ltma_reports.analysis.study import Study
from ltma_reports.cache import Cache
from ltma_reports.errors import InputError
from ltma_reports.models.record import TopicModel
from ltma_reports.progress import Progress
from ltma_reports.publish import tables
from ltma_reports.publish.folder import REPORT, write_folder
from ltma_reports.publish.outputs import report_files, write_page
from ltma_reports.report.page import Page, render_page

if TYPE_CHECKING:
    from pandas import DataFrame

    from ltma_reports.report.charts import Charts


@dataclass(frozen=True, eq=False, repr=False)
class Result:
    """A finished comparison. In a notebook it shows itself as the report."""

    study: Study
    _inputs: tuple[Path, ...]
    _cache: Cache
    _progress: Progress

    @property
    def findings(self) -> tuple[Finding, ...]:
        """The overview's findings, the main one first. Each has a `headline` and a `detail`."""
        return self.study.findings

    @property
    def passed(self) -> bool:
        """Whether every check passed; true where there are none."""
        return all(check.passed for check in self.study.checks)

    @property
    def models(self) -> Mapping[str, TopicModel]:
        """Each model by name, as fitted or read."""
        return {name: run.original for name, run in self.study.runs.items()}

    @property
    def consensus(self) -> TopicModel | None:
        """The model of the reliable topics, where there are any."""
        return self.study.consensus.model if self.study.consensus else None

    @property
    def matches(self) -> "DataFrame":
        """A row for each match, as in `data/matches.csv`."""
        return tables.to_frame(tables.matches_table(self.study))

    @property
    def keywords(self) -> "DataFrame":
        """A row for each topic's keyword, as in `data/keywords.csv`."""
        return tables.to_frame(tables.keywords_table(self.study))

    @property
    def documents(self) -> "DataFrame":
        """A row for each document, as in `data/documents.csv`."""
        return tables.to_frame(tables.documents_table(self.study))

    @property
    def charts(self) -> "Charts":
        """HoloViews charts of the results."""
        from ltma_reports.report.charts import Charts

        return Charts(self.study)

    @cached_property
    def page(self) -> Page:
        """The report; `page.html` is its whole text."""
        with self._progress.task("Drawing the page"):
            return render_page(self.study, self._cache)

    def save(self, path: str | PathLike[str], *, eml: bool = False) -> Path:
        """Write the page alone to a path that ends in `.html`, or every output to a folder.

        `eml` adds a mail draft to the folder. Returns the page's path.
        """
        target = Path(path)
        if target.suffix.lower() in (".html", ".htm"):
            if eml:
                raise InputError(f"`eml` needs a folder. Save to {target.stem}, not {target.name}.")
            write_page(self.page, target, inputs=self._inputs)
            return target
        page = self.page
        with self._progress.task("Writing"):
            files = report_files(self.study, page, eml=eml, cache=self._cache)
            write_folder(target, REPORT, files, self._inputs)
        return target / "index.html"

    def __repr__(self) -> str:
        return f"<Result {self.study.title!r}: {self.findings[0].headline}>"

    def _repr_html_(self) -> str:
        return (
            f'<iframe title="{escape(self.study.title)}" sandbox="allow-scripts allow-downloads" '
            f'style="width:100%;height:85vh;border:0" srcdoc="{escape(self.page.html)}"></iframe>'
        )
