"""Whether a candidate model stays within the limits that the config sets."""

from collections.abc import Mapping
from dataclasses import dataclass
from itertools import permutations
from typing import TYPE_CHECKING

from ltma_reports.analysis.check_measures import MEASURES, Reading
from ltma_reports.analysis.seeds import seeds_of
from ltma_reports.config.checks import SEED_NOISE, WITHOUT_BASELINE, CheckSettings
from ltma_reports.errors import InputError, suggest
from ltma_reports.models.runs import Run

if TYPE_CHECKING:
    from ltma_reports.analysis.study import Study

# So that 4 of 5 meets a limit of 0.8 whichever way the division rounds.
_TOLERANCE = 1e-9
_FEWEST_SEEDS = 3
# Where, among its settings, an accepted baseline keeps its `seed_limits`.
SEED_LIMITS = "seed_noise"


@dataclass(frozen=True)
class CheckResult:
    """One limit and what was measured against it. Plain text throughout."""

    # The config's option, such as "min_topics_kept".
    name: str
    passed: bool
    measured: float
    # A number also where the config says `seed-noise`; None where no limit is set.
    limit: float | None
    sentence: str


def run_checks(study: "Study") -> tuple[CheckResult, ...]:
    """A result for each limit that is set, failures first. A check that lacks input is an error."""
    settings = study.config.checks
    results = {check.name: check for check in measure_checks(study)}
    missing = [name for name in (settings.limits if settings else ()) if name not in results]
    if missing:
        raise InputError(
            "\n".join(
                f"checks.{name} cannot be measured: it needs {MEASURES[name].needs}. "
                "Supply that, or remove the check."
                for name in missing
            )
        )
    limited = (check for check in results.values() if check.limit is not None)
    return tuple(sorted(limited, key=lambda check: check.passed))


def measure_checks(study: "Study") -> tuple[CheckResult, ...]:
    """Everything that a check could measure, with or without a limit: the help in choosing one."""
    settings = study.config.checks
    if settings is None:
        return ()
    baseline, candidate = checked_pair(settings, study.runs)
    results = []
    for name, measure in MEASURES.items():
        possible = baseline is not None or name in WITHOUT_BASELINE
        if possible and (reading := measure.read(study, baseline or candidate, candidate)):
            results.append(_judge(study, name, reading, settings.limits.get(name)))
    return tuple(results)


def checked_pair(settings: CheckSettings, runs: Mapping[str, Run]) -> tuple[str | None, str]:
    """The names of the baseline's run and of the candidate's."""
    baseline = settings.baseline and _first_run("baseline", settings.baseline, runs)
    others = [run.entry for run in runs.values() if settings.baseline not in (run.name, run.entry)]
    if settings.candidate is None and len(set(others)) != 1:
        raise InputError(f"checks: set `candidate` to the model under test. {suggest('', others)}")
    candidate = _first_run("candidate", settings.candidate or others[0], runs)
    if candidate == baseline:
        raise InputError(f"checks: '{candidate}' is both baseline and candidate. Name two models.")
    return baseline or None, candidate


def _first_run(key: str, name: str, runs: Mapping[str, Run]) -> str:
    found = [run.name for run in runs.values() if name in (run.name, run.entry)]
    if not found:
        raise InputError(f"checks.{key}: no model is named '{name}'. {suggest(name, runs)}")
    if len(found) > len(seeds_of(found[0], runs)):
        raise InputError(f"checks.{key}: '{name}' has several models. {suggest('', found)}")
    return found[0]


def _judge(study: "Study", name: str, reading: Reading, setting: float | str | None) -> CheckResult:
    if setting is None:
        return CheckResult(name, True, reading.value, None, f"{reading.statement}.")
    limit = _noise_limit(study, name) if setting == SEED_NOISE else float(setting)
    is_minimum = name.startswith("min_")
    passed = (limit - reading.value if is_minimum else reading.value - limit) <= _TOLERANCE
    source = ", from seed noise" if setting == SEED_NOISE else ""
    kind = "minimum" if is_minimum else "maximum drop" if name.endswith("_drop") else "maximum"
    bound = f"{kind} is {MEASURES[name].show(limit)}{source}"
    return CheckResult(name, passed, reading.value, limit, f"{reading.statement}. The {bound}.")


def seed_limits(study: "Study", name: str) -> dict[str, float]:
    """By check: the worst value between two of this run's seeds, and a margin for unseen seeds."""
    seeds, limits = seeds_of(name, study.runs), {}
    for check, measure in MEASURES.items():
        readings = (measure.read(study, a, b) for a, b in permutations(seeds, 2))
        values = [reading.value for reading in readings if reading]
        if len(seeds) < _FEWEST_SEEDS or not values or measure.margin is None:
            continue
        if check == "min_topics_kept":
            limits[check] = max(
                0, min(values) - measure.margin / study.runs[name].model.topic_count
            )
        else:
            limits[check] = max(values) + measure.margin
    return limits


def _noise_limit(study: "Study", name: str) -> float:
    """The baseline's comes first, so that a change which unsettles the model cannot ease it."""
    assert study.config.checks is not None
    baseline, candidate = checked_pair(study.config.checks, study.runs)
    assert baseline is not None
    limits = (
        study.runs[baseline].model.origin.settings.get(SEED_LIMITS)
        or seed_limits(study, baseline)
        or seed_limits(study, candidate)
    )
    if name not in limits:
        raise InputError(
            f"checks.{name}: `{SEED_NOISE}` needs a model fitted with at least {_FEWEST_SEEDS} "
            f"seeds. Set `seeds: {_FEWEST_SEEDS}`, or give a number."
        )
    return float(limits[name])
