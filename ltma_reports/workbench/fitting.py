"""One build in the background, which can be watched and stopped."""

import io
import threading
import zipfile
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass

from ltma_reports.cache import user_cache
from ltma_reports.parallel import checkpoint, stop_when
from ltma_reports.pipeline import run
from ltma_reports.progress import Advance, Progress
from ltma_reports.publish.outputs import report_files
from ltma_reports.result import Result
from ltma_reports.workbench.draft import Draft


@dataclass(eq=False)
class Task:
    description: str
    steps: int | None = None
    done: int = 0


class Fitting(Progress):
    def __init__(self, draft: Draft) -> None:
        self.draft = draft
        self.stop, self.ended = threading.Event(), threading.Event()
        self._open = [Task("Fitting")]

    @property
    def current(self) -> Task:
        return self._open[-1]

    @contextmanager
    def task(self, description: str, steps: int | None = None) -> Iterator[Advance]:
        checkpoint()
        task = Task(description, steps)

        def advance() -> None:
            task.done += 1

        self._open.append(task)
        try:
            yield advance
        finally:
            self._open.remove(task)

    def build(self) -> Result:
        """The result with its page drawn. Raises `Stopped` soon after `stop` is set."""
        try:
            with stop_when(self.stop.is_set):
                result = run(self.draft.job(), cache=user_cache(), progress=self)
                _ = result.page
        finally:
            self.ended.set()
        return result


def zipped(result: Result) -> io.BytesIO:
    """Every file that `ltma-reports build` would write."""
    content = io.BytesIO()
    with zipfile.ZipFile(content, "w") as archive:
        for name, data in report_files(result.study, result.page).items():
            entry = zipfile.ZipInfo(name)
            entry.external_attr = 0o644 << 16
            archive.writestr(entry, data, zipfile.ZIP_DEFLATED)
    content.seek(0)
    return content
