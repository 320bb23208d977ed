"""Small corpora and models that tests share."""

import numpy as np
import pandas as pd

from ltma_reports import TopicModel

SUBJECTS = {
    "sea": "whale ship harbour sailor wave anchor mast tide island storm captain voyage",
    "kitchen": "butter flour oven sugar salt pepper recipe spoon onion bread sauce boil",
    "court": "judge jury trial verdict lawyer witness appeal crime prison evidence law oath",
    "sky": "planet orbit comet telescope galaxy moon rocket star gravity eclipse solar nebula",
}
COMMON_WORDS = ["thing", "people", "place", "morning", "matter", "moment"]


def subject_corpus(documents=120, seed=0):
    """A table of id, label and text, in which each text is mostly about its label's subject."""
    rng = np.random.default_rng(seed)
    names = list(SUBJECTS)
    weights = 1 / np.arange(2, 14)
    rows = []
    for number in range(documents):
        label = names[number % len(names)]
        subjects = rng.choice([label, rng.choice(names)], 32, p=[0.85, 0.15])
        words = [rng.choice(SUBJECTS[name].split(), p=weights / weights.sum()) for name in subjects]
        words = rng.permutation([*words, *rng.choice(COMMON_WORDS, 2)])
        sentences = (" ".join(part).capitalize() + "." for part in np.array_split(words, 3))
        rows.append((f"doc-{number:03}", label, " ".join(sentences)))
    return pd.DataFrame(rows, columns=["id", "label", "text"])


def ranked_model(keyword_lists, assignments=None):
    """A model of bare keyword lists and, optionally, each document's topic."""
    return TopicModel(
        topics=tuple(str(number) for number in range(len(keyword_lists))),
        ranked_terms=tuple(tuple(words) for words in keyword_lists),
        assignments=None if assignments is None else np.array(assignments, dtype=np.int32),
    )
