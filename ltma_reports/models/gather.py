"""From a config's model entries, and the objects given in Python, to the runs of one report."""

from collections import Counter
from collections.abc import Mapping
from dataclasses import replace
from pathlib import Path

from ltma_reports.cache import Cache
from ltma_reports.config.models import ModelSettings
from ltma_reports.config.names import folded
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

# The models of each entry that is a path. One path may hold several.
Saved = Mapping[str, Mapping[str, TopicModel]]


def read_saved(entries: Mapping[str, ModelSettings], given: Mapping[str, object]) -> Saved:
    """Read before the corpus, so that a bad file is reported before the slow work."""
    paths: dict[str, tuple[Path, str | None]] = {
        name: (source, None) for name, source in given.items() if isinstance(source, Path)
    }
    paths |= {name: (entry.path, entry.model) for name, entry in entries.items() if entry.path}
    if not paths:
        return {}
    from ltma_reports.models.formats.read import read_models

    saved = {name: read_models(path, name=name, select=own) for name, (path, own) in paths.items()}
    # The models of one path need its name only to tell them from those of another.
    if len(entries) + len(given) == 1:
        [(entry, models)] = saved.items()
        return {entry: {name.removeprefix(f"{entry}-"): model for name, model in models.items()}}
    return saved


def fitted_passages(saved: Saved, given: Mapping[str, object]) -> int | None:
    """The passage length that the corpus needs to join these models; None if any would do.

    A model from elsewhere was fitted on the documents as they are, which is a length of 0.
    """
    sources = [model for models in saved.values() for model in models.values()]
    lengths = [
        source.origin.tokenisation.get("passages") or 0 if isinstance(source, TopicModel) else 0
        for source in (*sources, *(given[name] for name in given if name not in saved))
        if not isinstance(source, TopicModel) or source.top_topics is not None
    ]
    return max(lengths, default=None)


def gather_runs(
    entries: Mapping[str, ModelSettings],
    given: Mapping[str, object],
    saved: Saved,
    corpus: Corpus | None,
    *,
    cache: Cache,
    progress: Progress,
    scheduler: str | None,
) -> tuple[Corpus, dict[str, Run]]:
    """The runs in the order named, and the corpus whose documents their rows stand for."""
    brought = {
        entry: {name: restore_patterns(model, corpus) for name, model in models.items()}
        for entry, models in saved.items()
    }
    for name in (name for name in given if name not in saved):
        brought[name] = {name: _adapted(name, given[name], corpus)}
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
    models = {name: models[name] for name in order if name in models}
    corpus, runs = join_models(models, corpus)
    runs = {name: extend_run(run, corpus) for name, run in runs.items()}
    for entry, group in brought.items():
        own = next(iter(group)).removeprefix(f"{entry}-")
        note = f"These came from one path. To take one alone, add its name, as in PATH#{own}."
        for name in group if len(group) > 1 else ():
            runs[name] = replace(runs[name], notes=(*runs[name].notes, note))
    if plans:
        fitted = fit_runs(plans, corpus, cache=cache, progress=progress, scheduler=scheduler)
        for plan in plans:
            runs[plan.name] = Run(plan.name, plan.entry, fitted[plan.name], fitted[plan.name])
    return corpus, {name: runs[name] for name in order}


def _adapted(name: str, source: object, corpus: Corpus | None) -> TopicModel:
    from ltma_reports.models.live.adapt import adapt

    try:
        return adapt(source, corpus)
    except InputError as error:
        raise InputError(f"Model '{name}': {error}") from error


def _check_names(names: list[str]) -> None:
    if len(names) > MAX_RUNS:
        raise InputError(f"{len(names):,} models are past the limit of {MAX_RUNS}. Compare fewer.")
    # Each name becomes a folder, and some file systems ignore letter case.
    stored = Counter(map(folded, names))
    for name in names:
        if stored[folded(name)] > 1:
            raise InputError(f"Two models are named '{name}'. Give one of them another name.")
