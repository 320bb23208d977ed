"""Progress and messages: bars on a terminal, plain lines anywhere else."""

import sys
import time
from collections.abc import Iterator
from contextlib import contextmanager
from functools import partial
from typing import TYPE_CHECKING, TextIO

from ltma_reports.progress import Advance, Progress
from ltma_reports.publish.markdown import one_line

if TYPE_CHECKING:
    import rich.progress


def say(text: str, stream: TextIO | None = None) -> None:
    """Print one line. Users' text can neither move the cursor nor start a CI host's command."""
    line = one_line(text).replace("##[", "## [").replace("##vso[", "## vso[")
    print(f"> {line}" if line.startswith("::") else line, file=stream or sys.stdout, flush=True)


def complain(message: str) -> None:
    for line in message.splitlines():
        # Indented lines are code to paste.
        say(line if line.startswith("    ") else f"Error: {line}", sys.stderr)


@contextmanager
def terminal_progress() -> Iterator[Progress]:
    if not sys.stderr.isatty():
        yield _Log()
        return
    from rich import progress
    from rich.console import Console

    with progress.Progress(
        progress.SpinnerColumn(finished_text="✓"),
        progress.TextColumn("{task.description}", markup=False),
        progress.BarColumn(),
        progress.TimeElapsedColumn(),
        console=Console(stderr=True),
        redirect_stdout=False,
    ) as bars:
        yield _Bars(bars)


class _Log(Progress):
    @contextmanager
    def task(self, description: str, steps: int | None = None) -> Iterator[Advance]:
        start = time.monotonic()
        say(f"{description} ...", sys.stderr)
        yield lambda: None
        if (seconds := time.monotonic() - start) >= 1:
            say(f"{description} took {seconds:.1f} s", sys.stderr)


class _Bars(Progress):
    def __init__(self, bars: "rich.progress.Progress") -> None:
        self.bars = bars

    @contextmanager
    def task(self, description: str, steps: int | None = None) -> Iterator[Advance]:
        bar = self.bars.add_task(one_line(description, 60), total=steps)
        yield partial(self.bars.advance, bar)
        self.bars.update(bar, total=1, completed=1)
