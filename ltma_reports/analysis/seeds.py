"""How much a model changes when only its random seed does."""

from collections import defaultdict
from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from itertools import combinations

import numpy as np

from ltma_reports.analysis.drift import Drift
from ltma_reports.analysis.matching import PairMatching
from ltma_reports.arrays import Floats, Integers, divide
from ltma_reports.models.runs import Run

Pairs = Mapping[tuple[str, str], PairMatching]
# A topic is stable when it shares at least this much of its documents with its other seeds' twins.
STABLE = 0.5


@dataclass(frozen=True, eq=False)
class Family:
    """The runs of one model entry that differ only in their seed. There may be just one."""

    entry: str
    topics: int
    names: tuple[str, ...]
    # The run most like the others.
    typical: str
    # Of every pair of the runs.
    drifts: tuple[Drift, ...]
    # By run, (K,): each topic's mean closeness to its twin in the other seeds, and how many of
    # those seeds have a twin. Both are empty for a single seed.
    stability: Mapping[str, Floats]
    recurrences: Mapping[str, Integers]


def twins(pair: PairMatching) -> tuple[Integers, Integers, Floats]:
    """The one-to-one pairs of topics that were kept: positions in a, in b, and closeness.

    Closeness, from 0 to 1, is the Jaccard index of the two topics' documents, or the absolute
    keyword similarity where there are no documents.
    """
    a, b = np.array(pair.drift.kept, dtype=np.intp).reshape(-1, 2).T
    if pair.overlap is None:
        return a, b, pair.absolute[a, b]
    counts = pair.overlap.counts
    return a, b, divide(counts[a, b], counts.sum(axis=1)[a] + counts.sum(axis=0)[b] - counts[a, b])


def find_families(runs: Mapping[str, Run], pairs: Pairs) -> tuple[Family, ...]:
    """Every run is in one family. An entry's families come by rising number of topics."""
    return tuple(_family(members, pairs) for members in _by_family(runs))


def seeds_of(name: str, runs: Mapping[str, Run]) -> list[str]:
    """The runs that differ from this one in their seed alone, and itself."""
    return next([run.name for run in own] for own in _by_family(runs) if runs[name] in own)


def _by_family(runs: Mapping[str, Run]) -> Iterator[list[Run]]:
    by_entry: dict[str, list[Run]] = defaultdict(list)
    for run in runs.values():
        by_entry[run.entry].append(run)
    for members in by_entry.values():
        # Where no seed repeats, any difference in the number of topics is the algorithm's own.
        counts_swept = len({run.model.origin.seed for run in members}) < len(members)
        by_count: dict[int, list[Run]] = defaultdict(list)
        for run in members:
            by_count[run.model.topic_count if counts_swept else 0].append(run)
        yield from (by_count[count] for count in sorted(by_count))


def _family(members: list[Run], pairs: Pairs) -> Family:
    seed_pairs = [pairs[a.name, b.name] for a, b in combinations(members, 2)]
    stability = {run.name: np.zeros(run.model.topic_count) for run in members if seed_pairs}
    recurrences = {name: np.zeros(len(values), np.intp) for name, values in stability.items()}
    for pair in seed_pairs:
        a, b, closeness = twins(pair)
        for name, topics in ((pair.name_a, a), (pair.name_b, b)):
            stability[name][topics] += closeness / (len(members) - 1)
            recurrences[name][topics] += 1
    typical = max(members, key=lambda run: stability[run.name].mean() if seed_pairs else 0)
    return Family(
        entry=typical.entry,
        topics=typical.model.topic_count,
        names=tuple(run.name for run in members),
        typical=typical.name,
        drifts=tuple(pair.drift for pair in seed_pairs),
        stability=stability,
        recurrences=recurrences,
    )
