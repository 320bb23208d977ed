"""How quickly the page of 20 Newsgroups opens and answers: python -m benchmarks.page"""

import shutil
from collections import defaultdict
from collections.abc import Callable, Iterator
from pathlib import Path
from statistics import median
from tempfile import TemporaryDirectory

from playwright.sync_api import sync_playwright

from benchmarks.data import corpus_path
from benchmarks.timing import print_head, print_row
from ltma_reports import build
from tests.browser.driver import CHROMIUM_NAMES, Report
from tests.browser.maps import Map

VISITS = 5
# The page's own clock: from the last input, or from the start, to the frame after the one in which
# the open tab is ready. That is at least one frame more than the reader waits.
STOPWATCH = """
const time = (start) => {
  const look = () => requestAnimationFrame(() => document.querySelector(".view.open[data-ready]")
    ? requestAnimationFrame(() => done(performance.now() - start)) : look());
  let done;
  globalThis.taken = new Promise((resolve) => { done = resolve; look(); });
};
time(0);
for (const type of ["pointerup", "input"]) addEventListener(type, (e) => time(e.timeStamp), true);
"""


def visit(report: Report) -> Iterator[tuple[str, float]]:
    page = report.page

    def timed(action: Callable[[], object]) -> float:
        # A reader pauses between actions.
        page.wait_for_timeout(400)
        action()
        return page.evaluate("taken")

    page.add_init_script(STOPWATCH)
    yield "First view", timed(page.reload)
    page.wait_for_timeout(1000)
    for tab in report.tabs[1:]:
        yield f"Open {tab}", timed(page.locator(f"[data-tab={tab}]").click)
    for tab, slider in (
        ("matches", "threshold"),
        ("matches", "keywords"),
        ("keywords", "relevance"),
    ):
        report.open_tab(tab).find(slider).focus()
        yield f"Slider: {slider}", timed(lambda: page.keyboard.press("ArrowLeft"))
    for tab, table in (("matches", "table"), ("consensus", "reliable")):
        yield f"Select in {tab}", timed(report.open_tab(tab).find(table).locator("td").first.click)
    for tab, figure in (("documents", "first-map"), ("clusters", "first-clusters")):
        page.keyboard.press("Escape")
        Map(report.open_tab(tab), figure).drag(
            (9, 9), (330, 9), (330, 330), (9, 330), release=False
        )
        yield f"Lasso in {tab}", timed(page.mouse.up)
        assert len(report.selected_documents) > 1000


def main() -> None:
    models = {name: {"algorithm": name, "topics": 20} for name in ("lda", "nmf")}
    times = defaultdict(list)
    with TemporaryDirectory() as folder, sync_playwright() as playwright:
        path = build(corpus_path("20ng"), models=models).save(Path(folder) / "report.html")
        chromium = next(filter(None, map(shutil.which, CHROMIUM_NAMES)), None)
        browser = playwright.chromium.launch(executable_path=chromium, args=["--disable-gpu"])
        for _ in range(VISITS):
            report = Report(browser, path)
            for action, milliseconds in visit(report):
                times[action].append(milliseconds)
            report.page.context.close()
    print_head("Action", "Median ms", "Slowest ms")
    for action, own in times.items():
        print_row(action, f"{median(own):.0f}", f"{max(own):.0f}")


if __name__ == "__main__":
    main()
