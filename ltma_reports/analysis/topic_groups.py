"""Groups of topics that are the same topic in different runs."""

import heapq
from collections.abc import Mapping
from dataclasses import dataclass

import numpy as np

from ltma_reports.analysis.seeds import Pairs, twins
from ltma_reports.arrays import Floats, Integers
from ltma_reports.models.runs import Run


@dataclass(frozen=True, eq=False)
class TopicGroup:
    """At most one topic from each run. Arrays have a value a run, in the runs' order."""

    # The run name and position of the topic that all the others resemble.
    centre: tuple[str, int]
    # -1 where a run lacks the topic.
    topics: Integers
    # To the centre, from 0 to 1.
    closeness: Floats

    @property
    def runs(self) -> int:
        return int(np.count_nonzero(self.topics >= 0))


def group_topics(runs: Mapping[str, Run], pairs: Pairs) -> tuple[TopicGroup, ...]:
    """Put every topic in one group; the groups found in most runs come first.

    The topic whose free twins are closest in sum founds the next group with them. Linking all
    members to one centre keeps chains of look-alikes from joining unrelated topics.
    """
    names = list(runs)
    sizes = [run.model.topic_count for run in runs.values()]
    starts = np.cumsum([0, *sizes[:-1]])
    owners = np.repeat(np.arange(len(names)), sizes)
    nodes = np.arange(len(owners))
    partners = np.full((len(nodes), len(names)), -1)
    closeness = np.zeros(partners.shape)
    partners[nodes, owners], closeness[nodes, owners] = nodes, 1
    position = {name: place for place, name in enumerate(names)}
    for pair in pairs.values():
        run_a, run_b = position[pair.name_a], position[pair.name_b]
        a, b, close = twins(pair)
        a, b = a + starts[run_a], b + starts[run_b]
        partners[a, run_b], partners[b, run_a] = b, a
        closeness[a, run_b] = closeness[b, run_a] = close

    # The extra place at the end is where -1 points.
    free = np.append(np.ones(len(nodes), dtype=bool), False)
    queue = sorted(zip((-closeness.sum(axis=1)).tolist(), nodes.tolist(), strict=True))
    groups = []
    while queue:
        _, node = heapq.heappop(queue)
        if not free[node]:
            continue
        members = free[partners[node]]
        rank = (-float(closeness[node] @ members), node)
        if queue and rank > queue[0]:
            heapq.heappush(queue, rank)
            continue
        free[partners[node, members]] = False
        centre = (names[owners[node]], int(node - starts[owners[node]]))
        topics = np.where(members, partners[node] - starts, -1)
        groups.append(TopicGroup(centre, topics, closeness[node] * members))
    return tuple(sorted(groups, key=lambda group: -group.runs))
