"""The matches that show a topic to be in both models."""

from collections.abc import Mapping

from ltma_reports.analysis.chance import beyond_chance
from ltma_reports.analysis.matching import PairMatching
from ltma_reports.arrays import Mask

# By run name, the position of its catch-all topic if it has one.
CatchAlls = Mapping[str, int | None]


def solid_matches(pair: PairMatching, catch_alls: CatchAlls) -> Mask:
    """(Ka, Kb): the agreed matches, less those that chance or a catch-all topic explains.

    A catch-all holds most of any topic's documents, and its keywords fit them all.
    """
    solid = pair.agreed.copy()
    if pair.overlap is not None:
        solid &= beyond_chance(pair.overlap)
        for name, by_topic in ((pair.name_a, solid), (pair.name_b, solid.T)):
            if (topic := catch_alls.get(name)) is not None:
                by_topic[topic] = False
    return solid
