import pytest

from ltma_reports import build
from tests.browser.driver import Report
from tests.support import subject_corpus


@pytest.fixture
def open_report(browser):
    """Opens a saved page offline. Any request or console error fails the test."""
    reports = []

    def open_(path, fragment="", **context):
        reports.append(Report(browser, path, fragment, **context))
        return reports[-1]

    yield open_
    for report in reports:
        report.page.context.close()
    assert [problem for report in reports for problem in report.problems] == []


@pytest.fixture(scope="session")
def subjects():
    """120 labelled texts on four subjects, under LDA (4 topics), NMF (5) and LSA (4)."""
    models = {
        "lda": {"algorithm": "lda", "topics": 4},
        "nmf": {"algorithm": "nmf", "topics": 5},
        "lsa": {"algorithm": "lsa", "topics": 4},
    }
    return build(subject_corpus(), models=models, title="Four subjects")


@pytest.fixture(scope="session")
def subjects_page(subjects, tmp_path_factory):
    return subjects.save(tmp_path_factory.mktemp("page") / "report.html")
