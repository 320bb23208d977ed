"""The topics that most of the voting models agree on (LTMA V-B, for any number of models)."""

from collections import defaultdict
from collections.abc import Sequence
from itertools import combinations

import numpy as np

from ltma_reports.analysis.seeds import Pairs
from ltma_reports.analysis.solid import CatchAlls, solid_matches
from ltma_reports.models.runs import Run

# A topic's position by run name, in the voters' order.
Members = dict[str, int]
Topic = tuple[str, int]


def agreed_groups(voters: Sequence[Run], pairs: Pairs, catch_alls: CatchAlls) -> list[Members]:
    """Groups of matched topics, one from each of more than half of the voters.

    With two voters these are the complete matches. With more, the strongest match founds a group,
    and each other voter adds its topic that matches the members best.
    """
    matchings = [pairs[a.name, b.name] for a, b in combinations(voters, 2)]
    # One layer is weak evidence, so it founds a group only where no pair has both.
    fullest = any(pair.layers == "both" for pair in matchings)
    links: dict[Topic, dict[Topic, float]] = defaultdict(dict)
    founders = []
    for pair in matchings:
        strength, agreed = pair.absolute, solid_matches(pair, catch_alls)
        if pair.overlap is not None:
            strength = strength + (pair.overlap.dmf_a + pair.overlap.dmf_b) / 2
        for a, b in np.argwhere(agreed).tolist():
            first, second = (pair.name_a, a), (pair.name_b, b)
            links[first][second] = links[second][first] = float(strength[a, b])
            if pair.layers == "both" or not fullest:
                founders.append((first, second))

    groups: list[Members] = []
    for first, second in sorted(founders, key=lambda ends: -links[ends[0]][ends[1]]):
        members = _grown(dict([first, second]), links)
        repeats = any(2 * len(members.items() & group.items()) > len(voters) for group in groups)
        if 2 * len(members) > len(voters) and not repeats:
            groups.append({run.name: members[run.name] for run in voters if run.name in members})
    return groups


def _grown(members: Members, links: dict[Topic, dict[Topic, float]]) -> Members:
    while True:
        offers: dict[Topic, list[float]] = defaultdict(list)
        for member in members.items():
            for topic, strength in links[member].items():
                if topic[0] not in members:
                    offers[topic].append(strength)
        # Matching half of the members keeps a chain of matches from drifting to another subject.
        backed = [topic for topic, found in offers.items() if 2 * len(found) >= len(members)]
        if not backed:
            return members
        name, position = max(backed, key=lambda topic: sum(offers[topic]))
        members[name] = position
