"""Turn the config's model entries into runs, and refuse those that cannot be fitted."""

from collections.abc import Mapping
from dataclasses import dataclass

import numpy as np

from ltma_reports.config.models import ModelSettings
from ltma_reports.corpus.record import Corpus
from ltma_reports.errors import InputError
from ltma_reports.limits import MAX_MODEL_CELLS
from ltma_reports.wording import counted

# Without a count, these find their own.
_SELF_SIZING = ("hdp", "bertopic")
_ROUND_COUNTS = (2, 3, 4, 5, 6, 8, 10, 12, 15, 20, 25, 30, 40, 50)


@dataclass(frozen=True)
class RunPlan:
    name: str
    entry: str
    # With one seed and one topic count; no count where the algorithm finds its own.
    settings: ModelSettings


def plan_runs(models: Mapping[str, ModelSettings], corpus: Corpus) -> list[RunPlan]:
    """A run for each topic count and seed of each entry that has an `algorithm`."""
    entries = {name: settings for name, settings in models.items() if settings.algorithm}
    plans = [plan for entry in entries.items() for plan in _entry_runs(*entry, corpus)]
    for plan in plans:
        if plan.name != plan.entry and plan.name in models:
            raise InputError(
                f"models.{plan.name}: one of the runs of '{plan.entry}' has this name too. "
                "Rename either entry."
            )
        check_size(plan, corpus)
    return plans


def default_topic_count(corpus: Corpus) -> int:
    """A round number near 3/4 of the cube root of the number of documents, from 2 to 50."""
    documents, terms = _extent(corpus)
    nearest = min(_ROUND_COUNTS, key=lambda count: abs(count - 0.75 * documents ** (1 / 3)))
    return max(1, min(nearest, documents, terms))


def check_size(plan: RunPlan, corpus: Corpus) -> None:
    """Refuse a run that has more topics than the corpus can fill, or than memory can hold."""
    documents, terms = _extent(corpus)
    if not documents:
        raise InputError(
            f"models.{plan.entry}: there are no words to fit this model to. "
            "Give a `corpus` with texts, or leave out fewer words."
        )
    topics = max(plan.settings.topics, default=1)
    most = min(documents, terms, MAX_MODEL_CELLS // max(corpus.size, len(corpus.terms)))
    if topics > most:
        raise InputError(
            f"models.{plan.entry}.topics: {topics:,} is too many for {corpus.name}, which has "
            f"{counted(documents, 'document')} with words and {counted(terms, 'term')}. "
            f"Use at most {most:,}; {default_topic_count(corpus)} is a good start."
        )


def _extent(corpus: Corpus) -> tuple[int, int]:
    """How many documents and terms have any counts."""
    if corpus.counts is None:
        return 0, 0
    return len(corpus.rows_with_words), int(np.count_nonzero(corpus.document_frequencies))


def _entry_runs(entry: str, settings: ModelSettings, corpus: Corpus) -> list[RunPlan]:
    choices: list[tuple[int, ...]] = [(count,) for count in settings.topics]
    if not choices:
        choices = [() if settings.algorithm in _SELF_SIZING else (default_topic_count(corpus),)]
    sweep = len(choices) * settings.seeds > 1
    return [
        RunPlan(
            "-".join([entry, *(f"k{count}" for count in topics), f"s{seed}"]) if sweep else entry,
            entry,
            settings.model_copy(update={"topics": topics, "seed": seed, "seeds": 1}),
        )
        for topics in choices
        for seed in range(settings.seed, settings.seed + settings.seeds)
    ]
