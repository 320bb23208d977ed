"""How quickly the Documents and Clusters tabs open and answer a lasso, on 20 Newsgroups."""

import shutil
import time
from pathlib import Path
from statistics import median
from tempfile import TemporaryDirectory

from playwright.sync_api import sync_playwright

from benchmarks.data import corpus_path
from ltma_reports import build
from tests.browser.driver import CHROMIUM_NAMES, Report
from tests.browser.maps import Map

LASSOS = 7


def measure(report: Report, tab: str, figure: str) -> None:
    start = time.perf_counter()
    report.open_tab(tab)
    opening = time.perf_counter() - start
    answers = []
    for step in range(LASSOS):
        side = 250 + 25 * step
        Map(report, figure).drag((9, 9), (side, 9), (side, side), (9, side), release=False)
        start = time.perf_counter()
        report.page.mouse.up()
        # Two frames later, both maps and the table have been painted.
        report.settle()
        answers.append(time.perf_counter() - start)
    selected = len(report.selected_documents)
    report.page.keyboard.press("Escape")
    print(
        f"{tab}: opens in {opening * 1000:.0f} ms; a lasso of up to {selected:,} documents takes "
        f"{median(answers) * 1000:.0f} ms (slowest {max(answers) * 1000:.0f} ms)"
    )


def main() -> None:
    models = {name: {"algorithm": name, "topics": 20} for name in ("lda", "nmf")}
    with TemporaryDirectory() as folder, sync_playwright() as playwright:
        page = build(corpus_path("20ng"), models=models).save(Path(folder) / "report.html")
        path = next(filter(None, map(shutil.which, CHROMIUM_NAMES)), None)
        report = Report(playwright.chromium.launch(executable_path=path), page)
        # A reader looks at the overview first, while the chart library loads.
        report.page.wait_for_timeout(1000)
        measure(report, "documents", "first-map")
        measure(report, "clusters", "first-clusters")


if __name__ == "__main__":
    main()
