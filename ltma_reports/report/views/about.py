"""How the report was made: methods, settings, versions and the papers."""

from ltma_reports.analysis.study import Study
from ltma_reports.report.provenance import config_lines, settings_used, software_versions
from ltma_reports.report.view import Shown, View

TITLE = "About"


def build(study: Study, shown: Shown) -> View:
    settings = config_lines(settings_used(study))
    return View({"settings": settings, "versions": software_versions()})
