"""Precision and recall of complete matches between synthetic models with a known answer."""

from collections.abc import Iterable
from typing import NamedTuple

import numpy as np

from ltma_reports import TopicModel
from ltma_reports.analysis.matching import match_models
from ltma_reports.config.analysis import MatchingSettings

SAME, SPLITS, MERGES, NOISE_TOPICS = 12, 3, 3, 3
TERMS, COMMON_TERMS, DOCUMENTS = 3000, 30, 3000
SEEDS = 50


class Planted(NamedTuple):
    a: TopicModel
    b: TopicModel
    truth: set[tuple[int, int]]


def plant(seed: int, word_noise: float = 0.5, stray: float = 0.2) -> Planted:
    """Two models that group the same hidden subjects differently.

    Each term weight is multiplied by log-normal noise of spread `word_noise`, a share `stray` of
    each model's documents lands in a random topic, and all topics share some common words.
    """
    rng = np.random.default_rng(seed)
    subjects = SAME + 2 * (SPLITS + MERGES)
    own = [rng.permutation(1 / np.arange(1, TERMS + 1)) for _ in range(subjects + 2 * NOISE_TOPICS)]
    common = np.zeros(TERMS)
    common[:COMMON_TERMS] = 0.2 / np.sqrt(np.arange(1, COMMON_TERMS + 1))
    subject_of = rng.integers(subjects, size=DOCUMENTS)
    twins = [(first, first + 1) for first in range(SAME, subjects, 2)]

    def model(joined: list[tuple[int, int]], noise: range) -> tuple[TopicModel, list[set[int]]]:
        groups = [set(pair) for pair in joined]
        groups += [{s} for s in [*range(subjects), *noise] if not any(s in g for g in groups)]
        weights = np.array([np.mean([own[s] for s in group], axis=0) for group in groups]) + common
        weights *= rng.lognormal(0, word_noise, weights.shape)
        topic_of = {subject: topic for topic, group in enumerate(groups) for subject in group}
        topics = np.array([topic_of[subject] for subject in subject_of])
        strays = rng.random(DOCUMENTS) < stray
        topics[strays] = rng.integers(len(groups), size=strays.sum())
        return TopicModel.from_arrays(weights, range(TERMS), assignments=topics), groups

    a, groups_a = model(twins[:SPLITS], range(subjects, subjects + NOISE_TOPICS))
    b, groups_b = model(twins[SPLITS:], range(subjects + NOISE_TOPICS, len(own)))
    truth = {(i, j) for i, g in enumerate(groups_a) for j, h in enumerate(groups_b) if g & h}
    return Planted(a, b, truth)


def score(cases: Iterable[Planted]) -> tuple[float, float]:
    right = found = planted = 0
    for a, b, truth in cases:
        matches = match_models("a", a, "b", b, MatchingSettings()).matches
        complete = {(match.a, match.b) for match in matches if match.type == "complete"}
        right += len(complete & truth)
        found += len(complete)
        planted += len(truth)
    return right / found, right / planted


def main() -> None:
    print("| Word noise | Stray documents | Precision | Recall |\n|---|---|---|---|")
    for word_noise, stray in ((0.25, 0.1), (0.5, 0.2), (0.75, 0.3), (1.0, 0.4)):
        precision, recall = score(plant(seed, word_noise, stray) for seed in range(SEEDS))
        print(f"| {word_noise} | {stray:.0%} | {precision:.3f} | {recall:.3f} |")


if __name__ == "__main__":
    main()
