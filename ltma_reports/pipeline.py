"""The stages of a build, in order."""

import functools
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field, replace
from functools import partial
from itertools import chain, combinations
from pathlib import Path
from typing import Any

from ltma_reports.analysis.checks import run_checks
from ltma_reports.analysis.clustering import KEYWORDS, Clustering, cluster_documents
from ltma_reports.analysis.comparability import assess_comparability
from ltma_reports.analysis.consensus import find_consensus
from ltma_reports.analysis.diagnostics.boilerplate import Boilerplate, find_boilerplate
from ltma_reports.analysis.featured import choose_featured
from ltma_reports.analysis.findings.registry import find_all
from ltma_reports.analysis.graph import DocumentGraph, document_graph
from ltma_reports.analysis.keywords import KeywordJudgement, judge_keywords
from ltma_reports.analysis.marks import apply_names
from ltma_reports.analysis.matching import PairMatching, match_models
from ltma_reports.analysis.quality import TOP_WORDS, measure_quality
from ltma_reports.analysis.row_order import looks_misaligned, strays_from_texts
from ltma_reports.analysis.stability import assess_stability
from ltma_reports.analysis.study import Pair, Study
from ltma_reports.cache import NO_CACHE, Cache
from ltma_reports.config.analysis import MatchingSettings
from ltma_reports.config.corpus import CorpusSettings
from ltma_reports.config.load import parse_config
from ltma_reports.config.marks import Marks, read_marks
from ltma_reports.config.root import Config, default_models
from ltma_reports.corpus.counting import with_words
from ltma_reports.corpus.load import load_corpus
from ltma_reports.corpus.record import Corpus
from ltma_reports.models.choice import split_choice
from ltma_reports.models.gather import fitted_passages, gather_runs, read_saved
from ltma_reports.models.record import TopicModel
from ltma_reports.models.runs import Run
from ltma_reports.models.stop_words import skip_stop_words
from ltma_reports.parallel import run_parallel
from ltma_reports.progress import SILENT, Progress
from ltma_reports.publish.privacy import withhold_text_ids
from ltma_reports.result import Result


@dataclass(frozen=True)
class Job:
    """What to report on."""

    config: Config
    # Names the default output folder, and the report where the config has no title.
    name: str
    # Texts from Python, in place of `corpus.path`.
    data: Any = None
    # Live objects and paths by name, in place of `models`.
    given: Mapping[str, object] = field(default_factory=dict)

    @property
    def inputs(self) -> tuple[Path, ...]:
        """The files and folders that the build reads, and so must not replace."""
        given = (source for source in self.given.values() if isinstance(source, Path))
        return tuple(split_choice(path)[0] for path in (*self.config.inputs, *given))


def run(
    job: Job,
    *,
    cache: Cache = NO_CACHE,
    progress: Progress = SILENT,
    scheduler: str | None = None,
) -> Result:
    """Read, fit and compare. Nothing is written until the result is saved."""
    config = job.config if job.given else with_default_models(job.config)
    marks = read_marks(config.marks)
    corpus, runs = _load_runs(job, config, cache, progress, scheduler)
    if config.matching.stop_words == "skip":
        runs = {name: skip_stop_words(run) for name, run in runs.items()}
    runs = apply_names(runs, marks, config.matching, corpus)
    study = _analyse(config.title or job.name, config, marks, corpus, runs, cache, progress)
    study = withhold_text_ids(study)
    study = replace(study, checks=run_checks(study))
    study = replace(study, findings=find_all(study))
    return Result(study, job.inputs, cache, progress)


def _load_runs(
    job: Job, config: Config, cache: Cache, progress: Progress, scheduler: str | None
) -> tuple[Corpus, dict[str, Run]]:
    """The corpus, and each model fitted or read."""
    saved = read_saved(config.models, job.given)
    corpus = None
    if config.corpus or job.data is not None:
        settings = config.corpus or CorpusSettings()
        if settings.passages is None:
            settings = settings.model_copy(update={"passages": fitted_passages(saved, job.given)})
        # Texts that the outputs may not hold stay out of the cache too.
        whole = config.report.text == "full"
        corpus = load_corpus(settings, job.data, cache=cache, progress=progress, cache_texts=whole)
    return gather_runs(
        config.models, job.given, saved, corpus, cache=cache, progress=progress, scheduler=scheduler
    )


def with_default_models(
    config: Config, topics: int | Sequence[int] | None = None, seeds: int | None = None
) -> Config:
    """The config itself if it names models, or else with LDA, NMF and LSA."""
    if config.models:
        return config
    checked = parse_config(
        {"models": default_models(topics, seeds)}, "The default models", Path()
    ).models
    return config.model_copy(update={"models": checked})


def _analyse(
    title: str,
    config: Config,
    marks: Marks,
    corpus: Corpus,
    runs: Mapping[str, Run],
    cache: Cache,
    progress: Progress,
) -> Study:
    with progress.task("Matching topics"):
        pairs = _match_all(runs, config.matching)
        models = {name: run.model for name, run in runs.items()}
        strays = [name for name, run in runs.items() if strays_from_texts(run, corpus)]
        widened = _with_brought_keywords(corpus, runs, config.matching)
        quality = measure_quality(models, widened)
        stability = assess_stability(runs, pairs, quality)
        featured = choose_featured(runs, pairs, stability, config)

    @functools.cache
    def keywords(name: str) -> KeywordJudgement:
        counted = corpus if runs[name].model.origin.algorithm else widened
        if name in strays:
            # Against the wrong texts, every keyword would look generic.
            counted = replace(corpus, counts=None)
        return judge_keywords(runs[name], counted, config.matching.keywords, marks)

    jobs: dict[tuple[str, str], Callable[[], Any]] = {}
    for name in featured.names:
        jobs["graph", name] = partial(_graph, models[name], config, cache)
    for name, run in runs.items():
        jobs["clusters", name] = partial(_clusters, run, corpus, config, cache)
        jobs["keywords", name] = partial(keywords, name)
    jobs["consensus", ""] = partial(find_consensus, runs, pairs, corpus, stability, keywords)
    shown = [runs[name] for name in featured.names]
    jobs["boilerplate", ""] = partial(_boilerplate, shown, corpus, config, cache)
    done = _run_all("Mapping and clustering documents", jobs, progress)

    return Study(
        title=title,
        config=config,
        marks=marks,
        corpus=corpus,
        runs=runs,
        strays=strays,
        pairs=pairs,
        quality=quality,
        keywords={name: done["keywords", name] for name in runs},
        clusterings={name: done["clusters", name] for name in runs},
        consensus=done["consensus", ""],
        boilerplate=done["boilerplate", ""],
        stability=stability,
        featured=featured,
        graphs={name: graph for name in featured.names if (graph := done["graph", name])},
        comparability={
            (a, b): assess_comparability(runs[a], runs[b], pairs[a, b], corpus)
            for a, b in combinations(featured.names, 2)
        },
    )


def _with_brought_keywords(
    corpus: Corpus, runs: Mapping[str, Run], settings: MatchingSettings
) -> Corpus:
    """Other tools keep words that we leave out, and their topics are scored on those too."""
    brought = [run.model for run in runs.values() if not run.model.origin.algorithm]
    count = max(settings.keywords, TOP_WORDS)
    return with_words(corpus, (word for own in brought for word in chain(*own.keywords(count))))


def _graph(model: TopicModel, config: Config, cache: Cache) -> DocumentGraph | None:
    key = (model.mixtures, model.top_topics, model.signed, config.graph)
    return cache.get("graph", key, partial(document_graph, model, config.graph))


def _clusters(run: Run, corpus: Corpus, config: Config, cache: Cache) -> tuple[Clustering, ...]:
    model, labels = run.model, corpus.labels and corpus.labels.codes
    of_run = (run.name, run.entry, model.mixtures, model.top_topics, model.signed)
    key = (*of_run, model.keywords(KEYWORDS), corpus.digest, labels, config.clustering)
    return cache.get("clusters", key, partial(cluster_documents, run, corpus, config.clustering))


def _boilerplate(
    runs: Sequence[Run], corpus: Corpus, config: Config, cache: Cache
) -> Sequence[Boilerplate]:
    # Its patterns quote the texts.
    store = cache if config.report.text == "full" else NO_CACHE
    key = (corpus.digest, [(run.name, run.model) for run in runs])
    return store.get("boilerplate", key, partial(find_boilerplate, runs, corpus))


def _match_all(runs: Mapping[str, Run], settings: MatchingSettings) -> dict[Pair, PairMatching]:
    pairs = {}
    for a, b in combinations(runs.values(), 2):
        matching = match_models(a.name, a.model, b.name, b.model, settings)
        # Rows that were joined wrongly would read as disagreement.
        misaligned = looks_misaligned(a, b, matching)
        pairs[a.name, b.name] = replace(matching, overlap=None) if misaligned else matching
    return pairs


def _run_all(
    description: str, jobs: Mapping[tuple[str, str], Callable[[], Any]], progress: Progress
) -> dict[tuple[str, str], Any]:
    with progress.task(description, len(jobs)) as advance:

        def counted(job: Callable[[], Any]) -> Any:
            result = job()
            advance()
            return result

        results = run_parallel([partial(counted, job) for job in jobs.values()])
    return dict(zip(jobs, results, strict=True))
