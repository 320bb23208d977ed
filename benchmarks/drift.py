"""How often the checks that `init --ci` writes fail, after harmless changes and after real ones."""

from collections import defaultdict
from contextlib import chdir, redirect_stdout
from pathlib import Path
from tempfile import TemporaryDirectory

import numpy as np
import pandas as pd

from benchmarks.data import corpus_path
from benchmarks.timing import print_head, print_row
from ltma_reports import build, cli

# A corpus whose labels are subjects, and the most documents to take from it.
CORPORA = (
    ("bbc", 900),
    ("bbc", 2225),
    ("six_books", 1200),
    ("de_10kgnad_test", 1028),
    ("reuters_r52", 9100),
    ("20ng", 6000),
)
# The rule was chosen on other seeds.
SEEDS = range(30, 35)


def changes(table, random):
    """The baseline's documents, and by name each later corpus."""
    shares = table.label.value_counts(normalize=True)
    arriving, leaving = random.choice(shares.index[shares.between(0.035, 0.35)], 2, replace=False)
    others = table[table.label != arriving]
    base, spare = others[: len(others) // 2], others[len(others) // 2 :]
    new = table[table.label == arriving]
    return base, {
        "3% of documents dropped": base[: int(0.97 * len(base))],
        "10% more of the same": pd.concat([base, spare[: len(base) // 10]]),
        "All replaced by more of the same": spare,
        "A new label, up to 10% more documents": pd.concat([base, new[: len(base) // 10]]),
        "A new label, up to 25% more documents": pd.concat([base, new[: len(base) // 4]]),
        "A label removed": base[base.label != leaving],
    }


def trial(table, seed, folder):
    base, later = changes(table, np.random.default_rng(seed))
    corpus, config = folder / "texts.csv", folder / "texts.yaml"
    base[["id", "text"]].to_csv(corpus, index=False)
    cli.run(["init", str(corpus), "--ci", "gitlab", "-o", str(config)])
    cli.run(["accept", str(config)])
    for name, documents in later.items():
        documents[["id", "text"]].to_csv(corpus, index=False)
        yield name, {check.name: check for check in build(config).study.checks}


def main():
    results = defaultdict(list)
    for name, most in CORPORA:
        whole = pd.read_csv(corpus_path(name), dtype=str).dropna(subset="text")
        for seed in SEEDS:
            table = whole.sample(min(most, len(whole)), random_state=seed)
            with TemporaryDirectory() as folder, chdir(folder), redirect_stdout(None):
                for change, checks in trial(table, seed, Path(folder)):
                    results[change].append(checks)
    print_head(
        "Change", "Trials", "Failed", "By a changed subject", "Median documents moved", "Most"
    )
    for change, trials in results.items():
        moved = [checks["max_documents_moved"].measured for checks in trials]
        print_row(
            change,
            len(trials),
            sum(not all(check.passed for check in checks.values()) for checks in trials),
            sum(not checks["max_changed_subjects"].passed for checks in trials),
            f"{np.median(moved):.0%}",
            f"{max(moved):.0%}",
        )


if __name__ == "__main__":
    main()
