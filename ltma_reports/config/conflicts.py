"""Problems that lie between options, found before any slow work."""

import re
from collections.abc import Iterator, Mapping

from ltma_reports.config.checks import SEED_NOISE, WITHOUT_BASELINE, CheckSettings
from ltma_reports.config.document import Place
from ltma_reports.config.models import ModelSettings
from ltma_reports.config.names import name_problems
from ltma_reports.config.problems import Problem
from ltma_reports.config.root import DEFAULT_ALGORITHMS, Config
from ltma_reports.errors import suggest
from ltma_reports.limits import MAX_RUNS

_NEED_TEXTS = ("max_coherence_drop", "max_non_descriptive_share")
_RUN_SUFFIX = re.compile(r"(-k[0-9]+)?(-s[0-9]+)?$")


def find_gaps(config: Config) -> Iterator[Problem]:
    """What a config lacks if it is the only input."""
    if config.corpus is None and not config.models:
        yield Problem((), "there is nothing to report on. Add `corpus: texts.csv` or `models`.")
    elif config.corpus is None:
        for name, model in config.models.items():
            if model.algorithm:
                yield Problem(("models", name), "fitting needs texts. Add `corpus: texts.csv`.")
    elif config.corpus.path is None and config.corpus.example is None:
        yield Problem(("corpus",), "add `path`, the file or folder of texts.")
    if config.corpus is None and config.checks:
        for key in [key for key in config.checks.limits if key in _NEED_TEXTS]:
            yield Problem(("checks", key), "this is measured on texts. Add `corpus: texts.csv`.")
    if not config.models:
        defaults = {name: ModelSettings(algorithm=name) for name in DEFAULT_ALGORITHMS}
        yield from _reference_conflicts(config, defaults)


def find_conflicts(config: Config) -> Iterator[Problem]:
    for name, message in name_problems(config.models):
        yield Problem(("models", name), message)
    runs = sum(max(len(model.topics), 1) * model.seeds for model in config.models.values())
    if runs > MAX_RUNS:
        yield Problem(
            ("models",),
            f"{runs:,} runs are over the limit of {MAX_RUNS}. Use fewer topic counts or seeds.",
        )
    if config.checks:
        yield from _baseline_conflicts(config.checks)
    if config.models:
        yield from _reference_conflicts(config, config.models)


def entry_of(name: str, models: Mapping[str, ModelSettings]) -> str | None:
    """The model entry that a name refers to, itself or through one of its runs."""
    return next((entry for entry in (name, _RUN_SUFFIX.sub("", name)) if entry in models), None)


def _baseline_conflicts(checks: CheckSettings) -> Iterator[Problem]:
    if checks.baseline is None:
        for key in [key for key in checks.limits if key not in WITHOUT_BASELINE]:
            yield Problem(("checks", key), "this needs a model to compare with. Set `baseline`.")
    elif checks.baseline == checks.candidate:
        yield Problem(("checks", "candidate"), "this is the baseline itself. Name another model.")


def _reference_conflicts(config: Config, models: Mapping[str, ModelSettings]) -> Iterator[Problem]:
    checks, proximity = config.checks or CheckSettings(), config.clustering.proximity
    references: list[tuple[Place, str | None]] = [
        (("checks", "baseline"), checks.baseline),
        (("checks", "candidate"), checks.candidate),
        *((("report", "featured"), name) for name in config.report.featured),
    ]
    if isinstance(proximity, dict):
        references += [(("clustering", "proximity", name), name) for name in proximity]
    # One path may hold several models, whose names are known only once it is read.
    unread = any(model.path and not model.model for model in models.values())
    for place, name in references:
        if name and not entry_of(name, models):
            hint = suggest(name, models)
            if not unread or (place[0] == "checks" and hint.endswith("?") and "-" not in name):
                yield Problem(place, f"no model is named '{name}'. {hint}")
    if config.checks is None:
        return
    others = [name for name in models if name != checks.baseline]
    if checks.candidate is None and len(others) > 1:
        yield Problem(("checks",), f"set `candidate` to one of: {', '.join(others)}.")
    elif entry := entry_of(checks.candidate or next(iter(others), ""), models):
        yield from _seed_conflicts(checks, entry, models[entry])


def _seed_conflicts(checks: CheckSettings, entry: str, model: ModelSettings) -> Iterator[Problem]:
    if len(model.topics) > 1 and checks.candidate in (None, entry):
        yield Problem(
            ("checks", "candidate"),
            f"'{entry}' has several topic counts. Name one run, such as "
            f"{entry}-k{model.topics[0]}-s{model.seed}.",
        )
    for key, limit in checks.limits.items():
        needed = 3 if limit == SEED_NOISE else 2 if key == "min_stability" else 1
        if model.seeds < needed:
            yield Problem(
                ("checks", key),
                f"this needs a candidate fitted with at least {needed} seeds. "
                f"Set `seeds: 3` in models.{entry}.",
            )
