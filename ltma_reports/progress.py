"""How long work reports on itself. This base shows nothing; the interfaces subclass it."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager

Advance = Callable[[], None]


class Progress:
    """Tasks may be opened from several threads at once."""

    @contextmanager
    def task(self, description: str, steps: int | None = None) -> Iterator[Advance]:
        """Run one named task. Call the yielded function after each of its steps."""
        yield lambda: None


SILENT = Progress()
