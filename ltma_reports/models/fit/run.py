"""Fit the planned runs: from the cache, on this machine's cores, or on a Dask cluster."""

from collections.abc import Sequence
from functools import partial
from pathlib import Path

import numpy as np

from ltma_reports.cache import NO_CACHE, Cache
from ltma_reports.config.models import ModelSettings
from ltma_reports.corpus.features import Features, narrow
from ltma_reports.corpus.record import Corpus
from ltma_reports.models.fit.method import Fit, load_method
from ltma_reports.models.fit.plan import RunPlan, check_size
from ltma_reports.models.fit.workers import Task, run_tasks
from ltma_reports.models.record import Origin, TopicModel
from ltma_reports.progress import SILENT, Progress
from ltma_reports.wording import counted


def fit_runs(
    plans: Sequence[RunPlan],
    corpus: Corpus,
    *,
    cache: Cache = NO_CACHE,
    progress: Progress = SILENT,
    scheduler: str | None = None,
) -> dict[str, TopicModel]:
    """The fitted models by run name, in the plans' order."""
    features: dict[str, Features] = {}
    for plan in plans:
        if plan.entry not in features:
            features[plan.entry] = narrow(corpus, plan.settings, cache)
        check_size(plan, features[plan.entry].corpus)

    fits: dict[str, Fit] = {}
    tasks = []
    with progress.task(f"Fitting {counted(len(plans), 'model')}", len(plans)) as advance:

        def finish(name: str, store: Cache, key: tuple[object, ...], fit: Fit) -> None:
            fits[name] = fit
            store.put("fit", key, fit)
            advance()

        for plan in plans:
            own = features[plan.entry].corpus
            key = (own.digest or own.counts, own.fingerprints, plan.settings)
            # A model in a folder can change while its path stays the same.
            store = NO_CACHE if isinstance(plan.settings.embedding_model, Path) else cache
            found: list[Fit] = store.find("fit", key)
            if found:
                finish(plan.name, NO_CACHE, key, found[0])
            else:
                tasks.append(Task(own, plan.settings, partial(finish, plan.name, store, key)))
        if tasks:
            run_tasks(tasks, scheduler)
    return {
        plan.name: _as_model(fits[plan.name], plan.settings, features[plan.entry]) for plan in plans
    }


def _as_model(fit: Fit, settings: ModelSettings, features: Features) -> TopicModel:
    corpus = features.corpus
    chosen = settings.model_dump(mode="json", include=set(settings.options) - {"seeds"})
    extent = {"topics": len(fit.term_weights), "documents": len(corpus.rows_with_words)}
    return TopicModel(
        topics=tuple(str(topic + 1) for topic in range(len(fit.term_weights))),
        terms=corpus.terms,
        term_weights=np.ascontiguousarray(fit.term_weights),
        mixtures=fit.mixtures,
        assignments=fit.assignments,
        signed=fit.signed,
        document_ids=corpus.ids,
        fingerprints=corpus.fingerprints,
        idf=fit.idf,
        document_frequencies=corpus.document_frequencies.astype(np.int32),
        term_classes=features.term_classes,
        origin=Origin(
            description=load_method(settings.method).description,
            algorithm=settings.algorithm,
            seed=settings.seed,
            settings={**chosen, **extent, **fit.settings},
            tokenisation=corpus.tokenisation,
            notes=(*features.notes, *fit.notes),
        ),
    )
