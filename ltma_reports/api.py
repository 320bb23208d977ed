"""The Python interface: `build` and `compare`."""

from collections.abc import Iterable, Mapping, Sequence
from os import PathLike
from pathlib import Path
from typing import Any

from ltma_reports.cache import NO_CACHE, user_cache
from ltma_reports.config.corpus import CorpusSettings
from ltma_reports.config.load import load_config, parse_config
from ltma_reports.config.names import file_stem, name_after_paths, name_problems
from ltma_reports.config.root import Config
from ltma_reports.errors import InputError, suggest
from ltma_reports.pipeline import Job, run, with_default_models
from ltma_reports.result import Result


def build(
    source: Any,
    *,
    topics: int | Sequence[int] | None = None,
    seeds: int | None = None,
    cache: bool = True,
    scheduler: str | None = None,
    **settings: Any,
) -> Result:
    """Fit and compare models.

    `source` is the path of a YAML config, a config as a dict, or a corpus: a path, a DataFrame or
    a list of texts. A config without `models` gets LDA, NMF and LSA with `topics` topics each,
    the first two with `seeds` seeds.
    Further keywords are the config's own, such as `title=` or `matching={"keywords": 10}`, or
    those of its `corpus` section, such as `text=` and `label=`.
    """
    if isinstance(source, str | PathLike) and Path(source).suffix.lower() in (".yaml", ".yml"):
        if settings:
            raise InputError(f"Set {', '.join(settings)} in {Path(source).name} itself.")
        job = Job(load_config(Path(source)), file_stem(Path(source)))
    elif isinstance(source, Mapping):
        job = _job({**source, **settings}.get("corpus"), {**source, **settings}, "build()")
    else:
        job = _job(source, settings, "build()")
    for option, value in (("topics", topics), ("seeds", seeds)):
        if value is not None and job.config.models:
            raise InputError(
                f"`{option}` is for the default models. Set it in each of your `models`."
            )
    job = Job(with_default_models(job.config, topics, seeds), job.name, job.data)
    return run(job, cache=user_cache() if cache else NO_CACHE, scheduler=scheduler)


def compare(
    models: Mapping[str, Any] | Sequence[str | PathLike[str]],
    corpus: Any = None,
    *,
    cache: bool = True,
    **settings: Any,
) -> Result:
    """Compare models that you already have.

    `models` maps names to fitted objects, paths or `TopicModel`s, or is a list of paths. `corpus`
    is optional: a path, a DataFrame or a list of texts. Further keywords are as for `build`.
    """
    job = _job(corpus, settings, "compare()")
    job = Job(
        job.config, job.name if corpus is not None else "Comparison", job.data, _named(models)
    )
    return run(job, cache=user_cache() if cache else NO_CACHE)


def _job(corpus: Any, settings: Mapping[str, Any], caller: str) -> Job:
    known = [*Config.model_fields, *CorpusSettings.model_fields]
    for key in (key for key in settings if key not in known):
        offered = [
            *known,
            "cache",
            *(["topics", "seeds", "scheduler"] if caller == "build()" else []),
        ]
        raise InputError(f"{caller}: '{key}' is not a setting. {suggest(key, offered)}")
    columns = {key: settings[key] for key in settings if key in CorpusSettings.model_fields}
    mapping = {key: settings[key] for key in settings if key not in (*columns, "corpus")}
    data = None
    if isinstance(corpus, str | PathLike):
        mapping["corpus"] = {"path": corpus, **columns}
    elif isinstance(corpus, Mapping):
        mapping["corpus"] = {**corpus, **columns}
    elif corpus is not None or columns:
        mapping["corpus"], data = columns, corpus
    config: Config = parse_config(mapping, caller, Path())
    path = config.corpus and config.corpus.path
    return Job(config, file_stem(path) if path else "Topic models", data)


def _named(models: Mapping[str, Any] | Sequence[Any]) -> dict[str, object]:
    if isinstance(models, str | PathLike):
        models = [models]
    if not isinstance(models, Mapping):
        if not isinstance(models, Iterable) or not all(
            isinstance(model, str | PathLike) for model in models
        ):
            raise InputError('Name each model, as in compare({"lda": lda, "nmf": nmf}).')
        models = dict(zip(name_after_paths([Path(path) for path in models]), models, strict=True))
    if not models:
        raise InputError("compare() needs at least one model.")
    for name, problem in name_problems(map(str, models)):
        raise InputError(f"Model '{name}': {problem}")
    return {
        str(name): Path(model) if isinstance(model, str | PathLike) else model
        for name, model in models.items()
    }
