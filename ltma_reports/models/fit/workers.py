"""Where fits run: in threads, in processes or on a Dask cluster. The results are the same."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import partial

from ltma_reports.cache import source_digest
from ltma_reports.config.models import ModelSettings
from ltma_reports.corpus.record import Corpus
from ltma_reports.errors import InputError, import_extra
from ltma_reports.models.fit.method import Fit, Method, load_method
from ltma_reports.parallel import ONE_BLAS_THREAD, core_count, run_parallel

_CONNECT_SECONDS = 10


@dataclass(frozen=True, eq=False)
class Task:
    corpus: Corpus
    settings: ModelSettings
    # Called in this process as soon as the fit is ready, so that an interruption loses little.
    finish: Callable[[Fit], None]

    @property
    def method(self) -> Method:
        return load_method(self.settings.method)


def run_tasks(tasks: Sequence[Task], scheduler: str | None) -> None:
    # The longest first, so that no core is left with a long one at the end.
    tasks = sorted(tasks, key=lambda t: (not t.method.holds_interpreter, -sum(t.settings.topics)))
    if scheduler is not None:
        _on_cluster(tasks, scheduler)
        return
    shared = [task for task in tasks if not task.method.uses_all_cores]
    if len(shared) > 1 and any(task.method.holds_interpreter for task in shared):
        _in_processes(shared)
    else:
        run_parallel([partial(_here, task) for task in shared])
    for task in tasks:
        if task.method.uses_all_cores:
            _here(task)


def _fit(corpus: Corpus, settings: ModelSettings) -> Fit:
    with ONE_BLAS_THREAD:
        return load_method(settings.method).fit(corpus, settings)


def _here(task: Task) -> None:
    task.finish(_fit(task.corpus, task.settings))


def _to_send(task: Task) -> Corpus:
    """No more of the corpus than the method reads."""
    corpus = task.corpus
    return Corpus(
        corpus.name,
        corpus.size,
        texts=corpus.texts if task.method.reads_texts else None,
        terms=corpus.terms,
        counts=corpus.counts,
        tokenisation={"languages": corpus.tokenisation.get("languages")},
    )


def _in_processes(tasks: Sequence[Task]) -> None:
    from joblib import Parallel, delayed

    pool = Parallel(min(len(tasks), core_count()), return_as="generator", batch_size=1)
    fits = pool(delayed(_fit)(_to_send(task), task.settings) for task in tasks)
    for task, fit in zip(tasks, fits, strict=True):
        task.finish(fit)


def _on_cluster(tasks: Sequence[Task], scheduler: str) -> None:
    distributed = import_extra("distributed", "dask", "--scheduler")
    import dask

    try:
        client = distributed.Client(scheduler, timeout=_CONNECT_SECONDS, set_as_default=False)
    except (OSError, ValueError) as error:
        raise InputError(
            f"--scheduler: no Dask scheduler answers at {scheduler}. Check the address, which "
            "looks like tcp://HOST:8786."
        ) from error
    with client, dask.config.set({"distributed.admin.large-graph-warning-threshold": "100GB"}):
        # As a task's result, and not scattered, a corpus outlives the worker that held it.
        corpora = {(id(task.corpus), task.method.reads_texts): task for task in tasks}
        sent = {
            key: client.submit(_receive, _to_send(task), source_digest(), pure=False)
            for key, task in corpora.items()
        }
        waiting = {
            client.submit(
                _fit, sent[id(task.corpus), task.method.reads_texts], task.settings, pure=False
            ): task
            for task in tasks
        }
        for future in distributed.as_completed(waiting, loop=client.loop):
            try:
                waiting.pop(future).finish(future.result())
            except distributed.KilledWorker as error:
                raise InputError(
                    "--scheduler: the same fit stopped several workers. Give them more memory, "
                    "and build again: finished fits are kept."
                ) from error


def _receive(corpus: Corpus, digest: str) -> Corpus:
    if digest != source_digest():
        raise InputError(
            "--scheduler: the workers run another version of ltma-reports. Install this one there."
        )
    return corpus
