"""Fit the planned runs: from the cache, on this machine's cores, or on a Dask cluster."""

from collections.abc import Sequence
from functools import partial

import numpy as np

from ltma_reports.cache import NO_CACHE, Cache
from ltma_reports.config.models import ModelSettings
from ltma_reports.corpus.features import Features, narrow
from ltma_reports.corpus.record import Corpus
from ltma_reports.models.fit.method import Fit, load_method
from ltma_reports.models.fit.plan import RunPlan, check_size
from ltma_reports.models.record import Origin, TopicModel
from ltma_reports.parallel import run_parallel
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

    def one(plan: RunPlan) -> TopicModel:
        own = features[plan.entry].corpus
        method = load_method(plan.settings.method)
        fit = cache.get("fit", (own.counts, plan.settings), partial(method.fit, own, plan.settings))
        advance()
        return _as_model(fit, plan.settings, features[plan.entry])

    with progress.task(f"Fitting {counted(len(plans), 'model')}", len(plans)) as advance:
        models = run_parallel([partial(one, plan) for plan in plans])
    return {plan.name: model for plan, model in zip(plans, models, strict=True)}


def _as_model(fit: Fit, settings: ModelSettings, features: Features) -> TopicModel:
    corpus = features.corpus
    chosen = settings.model_dump(mode="json", include=set(settings.options) - {"seeds"})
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
        term_classes=features.term_classes,
        origin=Origin(
            description=load_method(settings.method).DESCRIPTION,
            algorithm=settings.algorithm,
            seed=settings.seed,
            settings={**chosen, "topics": len(fit.term_weights), **fit.settings},
            tokenisation=corpus.tokenisation,
            notes=(*features.notes, *fit.notes),
        ),
    )
