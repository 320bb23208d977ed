"""Which runs get every view, and which pair the page opens on."""

from collections.abc import Mapping
from dataclasses import dataclass

from ltma_reports.analysis.checks import checked_pair
from ltma_reports.analysis.matching import PairMatching
from ltma_reports.analysis.seeds import Pairs
from ltma_reports.analysis.stability import Stability, representatives
from ltma_reports.config.report import MAX_FEATURED
from ltma_reports.config.root import Config
from ltma_reports.errors import InputError, suggest
from ltma_reports.models.runs import Run


@dataclass(frozen=True)
class Featured:
    # In the runs' order.
    names: tuple[str, ...]
    # A key of the study's pairs; None with a single run.
    pair: tuple[str, str] | None


def choose_featured(
    runs: Mapping[str, Run], pairs: Pairs, stability: Stability | None, config: Config
) -> Featured:
    """The config's choice and the runs under check; else each entry's best run, then contrasts."""
    for name in config.report.featured:
        if name not in runs:
            raise InputError(f"report.featured: there is no run '{name}'. {suggest(name, runs)}")
    checked = list(filter(None, checked_pair(config.checks, runs) if config.checks else ()))
    suggested = _suggestions(runs, stability)
    wanted = list(dict.fromkeys([*checked, *config.report.featured]))
    # A single run has nothing to be compared with.
    count = max(len(wanted), 2) if config.report.featured else MAX_FEATURED
    chosen = list(dict.fromkeys([*wanted, *suggested]))[: min(count, MAX_FEATURED)]
    leading = {run.name for run in representatives(runs, stability)}

    def interest(key: tuple[str, str]) -> tuple[int, ...]:
        pair = pairs[key]
        return (
            len(set(key) & set(checked)),
            -pair.model_a.signed - pair.model_b.signed,
            pair.layers == "both",
            runs[key[0]].entry != runs[key[1]].entry,
            len(set(key) & leading),
            _alike_in_size(pair),
        )

    among = [key for key in pairs if set(key) <= set(chosen)]
    names = tuple(name for name in runs if name in chosen)
    return Featured(names, max(among, key=interest, default=None))


def _alike_in_size(pair: PairMatching) -> bool:
    return pair.model_a.topic_count == pair.model_b.topic_count


def _suggestions(runs: Mapping[str, Run], stability: Stability | None) -> list[str]:
    """All runs, the most useful first. Signed models are the least telling partners."""
    leading = sorted(representatives(runs, stability), key=lambda run: run.model.signed)
    names = [run.name for run in leading]
    if stability is not None:
        best = stability.family(names[0])
        other_seeds = [name for name in best.names if name != best.typical]
        finer_first = sorted(
            (family for family in stability.families if family.entry == best.entry),
            key=lambda family: (family.topics <= best.topics, abs(family.topics - best.topics)),
        )
        names += [*other_seeds[:1], *(family.typical for family in finer_first), *other_seeds]
    return [*names, *runs]
