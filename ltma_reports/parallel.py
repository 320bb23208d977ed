"""Run independent jobs on all cores, with results that do not depend on how many there are."""

import os
import threading
import time
from collections import deque
from collections.abc import Callable, Iterator, Sequence
from contextlib import ExitStack, contextmanager
from contextvars import ContextVar
from typing import Generic, TypeVar

from threadpoolctl import threadpool_limits

T = TypeVar("T")

# Windows delivers Ctrl-C only between waits.
_WAIT_SECONDS = 0.2
# How long stopped jobs get to reach a checkpoint before they are left behind.
_GRACE_SECONDS = 1.5

_stop_signals: ContextVar[tuple[Callable[[], bool], ...]] = ContextVar("stop_signals", default=())


class Stopped(BaseException):
    """Ends a job whose result is no longer wanted."""


def checkpoint() -> None:
    """Call this in long loops. It ends the job after Ctrl-C or another job's failure."""
    if any(stopped() for stopped in _stop_signals.get()):
        raise Stopped


@contextmanager
def stop_when(*signals: Callable[[], bool]) -> Iterator[None]:
    """Make this thread's checkpoints end the work once any of the signals is true."""
    token = _stop_signals.set((*_stop_signals.get(), *signals))
    try:
        yield
    finally:
        _stop_signals.reset(token)


class _BlasPin:
    """BLAS has one setting a process, so it is restored only when the last user leaves."""

    def __init__(self) -> None:
        self._lock = threading.Lock()
        self._limits = ExitStack()
        self._users = 0

    def __enter__(self) -> None:
        with self._lock:
            # On every entry, because an import may have loaded another BLAS since the last.
            self._limits.enter_context(threadpool_limits(1, user_api="blas"))
            self._users += 1

    def __exit__(self, *_: object) -> None:
        with self._lock:
            self._users -= 1
            if not self._users:
                self._limits.close()


# Threaded BLAS adds up in an order that depends on the core count.
ONE_BLAS_THREAD = _BlasPin()


def core_count() -> int:
    affinity = getattr(os, "sched_getaffinity", None)
    return len(affinity(0)) if affinity else os.cpu_count() or 1


def run_parallel(jobs: Sequence[Callable[[], T]]) -> list[T]:
    """Run the jobs in threads, starting them in order, and give their results in that order.

    A job's error, or Ctrl-C, stops the others at their next `checkpoint` and is raised here.
    """
    batch = _Batch(jobs)
    # Daemons, so that a job stuck in a library call cannot keep the process alive.
    threads = [
        threading.Thread(target=batch.work, daemon=True)
        for _ in range(min(len(jobs), core_count()))
    ]
    with ONE_BLAS_THREAD:
        try:
            for thread in threads:
                thread.start()
            for thread in threads:
                while thread.is_alive() and not batch.stop.is_set():
                    thread.join(_WAIT_SECONDS)
        finally:
            batch.stop.set()
            deadline = time.monotonic() + _GRACE_SECONDS
            for thread in filter(threading.Thread.is_alive, threads):
                thread.join(max(0, deadline - time.monotonic()))
    if batch.errors:
        raise batch.errors[0]
    return [batch.results[position] for position in range(len(jobs))]


class _Batch(Generic[T]):
    def __init__(self, jobs: Sequence[Callable[[], T]]) -> None:
        self.stop = threading.Event()
        self.results: dict[int, T] = {}
        self.errors: list[BaseException] = []
        self._waiting = deque(enumerate(jobs))
        self._lock = threading.Lock()
        # Jobs started by a job stop with it.
        self._signals = (*_stop_signals.get(), self.stop.is_set)

    def work(self) -> None:
        try:
            with stop_when(*self._signals):
                while entry := self._take():
                    checkpoint()
                    position, job = entry
                    self.results[position] = job()
        except BaseException as error:
            self.errors.append(error)
            self.stop.set()

    def _take(self) -> tuple[int, Callable[[], T]] | None:
        with self._lock:
            return self._waiting.popleft() if self._waiting else None
