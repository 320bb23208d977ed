"""The consensus of LDA and NMF against the best single model, and on shuffled words."""

import numpy as np
import pandas as pd

from benchmarks.data import corpus_path
from benchmarks.timing import print_head, print_row
from ltma_reports import build
from ltma_reports.analysis.study import Study

CASES = {
    "six_books": (6, 7, 12),
    "bbc": (5, 10, 20),
    "20ng": (10, 20, 40),
    "reuters_r52": (10, 20, 40),
}
# The confidence rule was chosen on seeds 1 to 3.
SEEDS = (4, 5, 6)
SHUFFLED = {"six_books": 7, "bbc": 10, "debates2016": 10}


def fit(corpus: object, topics: int, seed: int = 1) -> Study:
    models = {name: {"algorithm": name, "topics": topics, "seed": seed} for name in ("lda", "nmf")}
    return build(corpus, models=models).study


def errors(study: Study) -> list[float]:
    """Of the consensus and its best rival on their surest, and of the best model on everything."""
    accuracy = study.accuracy
    assert accuracy is not None and accuracy.coverage == 0.7
    on_all = max(curve.at(curve.reach) for curve in accuracy.singles.values())
    surest = (accuracy.consensus, accuracy.singles[accuracy.rival])
    return [*(1 - curve.at(accuracy.coverage) for curve in surest), 1 - on_all]


def compare_errors() -> None:
    print_head("Corpus", "Topics", "Consensus, surest 70%", "Best model, surest 70%", "On all")
    rows = []
    for corpus, counts in CASES.items():
        for topics in counts:
            rows.append(np.mean([errors(fit(corpus_path(corpus), topics, s)) for s in SEEDS], 0))
            print_row(corpus, topics, *(f"{error:.2%}" for error in rows[-1]))
    ours, rival, _ = table = np.array(rows).T
    print_row("Mean", "", *(f"{error:.2%}" for error in table.mean(axis=1)))
    print(
        f"\nThe mean error is {1 - ours.mean() / rival.mean():.0%} lower; "
        f"the consensus wins {np.sum(ours < rival)} of {len(rows)}."
    )


def shuffle_words() -> None:
    print_head("Corpus", "Reliable topics", "With words shuffled")
    for corpus, topics in SHUFFLED.items():
        texts = pd.read_csv(corpus_path(corpus), keep_default_na=False)["text"].str.split()
        words = np.random.default_rng(0).permutation(np.concatenate(texts.tolist()))
        parts = np.split(words, texts.str.len().cumsum().to_numpy()[:-1])
        studies = (fit(list(map(" ".join, own)), topics) for own in (texts, parts))
        print_row(corpus, *(len(study.consensus.reliable) for study in studies))


if __name__ == "__main__":
    compare_errors()
    shuffle_words()
