from ltma_reports.analysis.study import Study
from ltma_reports.report.view import Shown, View

TITLE = "Documents"


def build(study: Study, shown: Shown) -> View | None:
    return None
