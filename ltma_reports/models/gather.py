"""From a config's model entries, and the objects given in Python, to the runs of one report."""

from collections.abc import Mapping
from pathlib import Path

from ltma_reports.cache import Cache
from ltma_reports.config.models import ModelSettings
from ltma_reports.corpus.record import Corpus
from ltma_reports.errors import InputError
from ltma_reports.limits import MAX_RUNS
from ltma_reports.models.fit.apply import extend_run
from ltma_reports.models.fit.plan import plan_runs
from ltma_reports.models.fit.run import fit_runs
from ltma_reports.models.join import join_models
from ltma_reports.models.record import TopicModel
from ltma_reports.models.runs import Run
from ltma_reports.models.withheld import restore_patterns
from ltma_reports.progress import Progress


def gather_runs(
    entries: Mapping[str, ModelSettings],
    given: Mapping[str, object],
    corpus: Corpus | None,
    *,
    cache: Cache,
    progress: Progress,
    scheduler: str | None,
) -> tuple[Corpus, dict[str, Run]]:
    """The runs in the order named, and the corpus whose documents their rows stand for."""
    # Reading comes first, so that a bad file is reported before the slow work.
    brought = {name: _bring(name, source, None, corpus) for name, source in given.items()}
    for name, entry in entries.items():
        if entry.path is not None:
            brought[name] = _bring(name, entry.path, entry.model, corpus)
    to_fit = {name: entry for name, entry in entries.items() if entry.path is None}
    if to_fit and corpus is None:
        raise InputError(f"models.{next(iter(to_fit))} needs texts to fit. Add `corpus: FILE`.")
    plans = plan_runs(to_fit, corpus) if to_fit and corpus else []

    names = {entry: list(models) for entry, models in brought.items()}
    for plan in plans:
        names.setdefault(plan.entry, []).append(plan.name)
    order = [name for entry in (*given, *entries) for name in names[entry]]
    _check_names(order)

    models = {name: model for group in brought.values() for name, model in group.items()}
    corpus, runs = join_models(models, corpus)
    runs = {name: extend_run(run, corpus) for name, run in runs.items()}
    if plans:
        fitted = fit_runs(plans, corpus, cache=cache, progress=progress, scheduler=scheduler)
        for plan in plans:
            runs[plan.name] = Run(plan.name, plan.entry, fitted[plan.name], fitted[plan.name])
    return corpus, {name: runs[name] for name in order}


def _bring(
    name: str, source: object, select: str | None, corpus: Corpus | None
) -> dict[str, TopicModel]:
    """A path may hold several models."""
    if isinstance(source, Path):
        from ltma_reports.models.formats.read import read_models

        models = read_models(source, name=name, select=select)
        return {key: restore_patterns(model, corpus) for key, model in models.items()}
    from ltma_reports.models.live.adapt import adapt

    try:
        return {name: adapt(source, corpus)}
    except InputError as error:
        raise InputError(f"Model '{name}': {error}") from error


def _check_names(names: list[str]) -> None:
    if len(names) > MAX_RUNS:
        raise InputError(f"{len(names):,} models are past the limit of {MAX_RUNS}. Compare fewer.")
    # Each name becomes a folder, and some file systems ignore letter case.
    folded = [name.casefold() for name in names]
    for name in names:
        if folded.count(name.casefold()) > 1:
            raise InputError(f"Two models are named '{name}'. Give one of them another name.")
