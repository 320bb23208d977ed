"""A whole report, beside the two peer workflows, with the topics' quality.

python -m benchmarks.peers --peer-python PYTHON [CORPUS...]

PYTHON is that of an environment with pandas, scikit-learn, pyLDAvis and topica[viz].
"""

import argparse
import json
import sys
import tempfile
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path

import numpy as np
import pandas as pd
from scipy.sparse import csr_array
from sklearn.feature_extraction.text import CountVectorizer
from sklearn.metrics import normalized_mutual_info_score

from benchmarks.data import SHARED, corpus_path
from benchmarks.peer_runner import KEYWORDS
from benchmarks.timing import PEAK_BYTES, Cost, build, measure, print_head, print_row, write_config
from ltma_reports import TopicModel
from ltma_reports.analysis.quality import measure_quality
from ltma_reports.corpus.record import Corpus

CORPORA = ("bbc", "reuters_r52", "20ng")
PEERS = {"topica": "topica_workflow.py", "scikit-learn, pyLDAvis": "sklearn_pyldavis_workflow.py"}
TOPICS = 20
REPEATS = 3


@dataclass(frozen=True)
class Outcome:
    cost: Cost
    # For "lda" and "nmf", as `peer_runner.describe` gives them.
    models: dict[str, dict[str, list]]


class Judge:
    """Scores every tool on all words of the texts, so that no tool's stop list has a say."""

    def __init__(self, corpus: str) -> None:
        frame = pd.read_csv(corpus_path(corpus), keep_default_na=False)
        vectoriser = CountVectorizer(token_pattern=r"[^\W\d_]+", dtype=np.float32)
        counts = vectoriser.fit_transform(frame["text"])
        terms = tuple(vectoriser.get_feature_names_out())
        self.corpus = Corpus(corpus, len(frame), terms=terms, counts=csr_array(counts))
        self.labels = frame["label"].to_numpy()

    def scores(self, model: dict[str, list]) -> tuple[str, str]:
        listed = TopicModel.from_arrays(keywords=model["keywords"])
        npmi = measure_quality({"": listed}, self.corpus)[""].npmi
        nmi = normalized_mutual_info_score(self.labels[model["rows"]], model["top_topics"])
        return f"{npmi:.3f}", f"{nmi:.3f}"


def run_ours(corpus: str, folder: Path) -> tuple[Outcome, Cost]:
    """The first build, and a rebuild after a change to the matching."""
    first = build(write_config(folder, corpus, TOPICS), folder / "cache")
    again = build(write_config(folder, corpus, TOPICS, matching={"keywords": 10}), folder / "cache")
    keywords = pd.read_csv(folder / "report/data/keywords.csv", keep_default_na=False)
    documents = pd.read_csv(folder / "report/data/documents.csv")
    models = {}
    for name, own in keywords.groupby("model"):
        topics = documents[f"topic:{name}"].dropna()
        models[name] = {
            "keywords": [list(terms)[:KEYWORDS] for _, terms in own.groupby("topic")["term"]],
            "rows": topics.index.tolist(),
            "top_topics": topics.tolist(),
        }
    return Outcome(first, models), again


def run_peer(python: str, script: str, corpus: str, folder: Path) -> Outcome:
    runner, record = Path(__file__).with_name("peer_runner.py"), folder / "record.json"
    start = measure(
        [python, runner, record, SHARED / "peers" / script, corpus_path(corpus), TOPICS, folder]
    ).started
    found = json.loads(record.read_text("utf-8"))
    return Outcome(Cost(start, found["ended"] - start, found["peak"] * PEAK_BYTES), found["models"])


def compare_with_peers(python: str, corpora: Sequence[str], repeats: int = REPEATS) -> None:
    """Tools take turns, and each is shown by its median time."""
    quality = [f"{model} {score}" for model in ("LDA", "NMF") for score in ("NPMI", "NMI")]
    print_head("Corpus", "Tool", "Seconds", "Over ours", "Peak MB", *quality)
    for corpus in corpora:
        outcomes: dict[str, list[Outcome]] = {name: [] for name in ("ltma-reports", *PEERS)}
        rebuilds = []
        for _ in range(repeats):
            with tempfile.TemporaryDirectory() as folder:
                ours, rebuild = run_ours(corpus, Path(folder))
                outcomes["ltma-reports"].append(ours)
                rebuilds.append(rebuild.seconds)
                for name, script in PEERS.items():
                    outcomes[name].append(run_peer(python, script, corpus, Path(folder)))
        judge = Judge(corpus)
        seconds = {n: np.median([o.cost.seconds for o in runs]) for n, runs in outcomes.items()}
        seconds["ltma-reports, rebuild"] = np.median(rebuilds)
        for name, taken in seconds.items():
            cells = [""] * 5
            if name in outcomes:
                last = outcomes[name][-1]
                scores = (score for m in ("lda", "nmf") for score in judge.scores(last.models[m]))
                cells = [f"{last.cost.peak_bytes / 1e6:.0f}", *scores]
            print_row(
                corpus, name, f"{taken:.2f}", f"{taken / seconds['ltma-reports']:.2f}", *cells
            )


def add_options(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("--peer-python", default=sys.executable, help="the peers' interpreter")
    parser.add_argument("--repeats", type=int, default=REPEATS)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("corpora", nargs="*", default=CORPORA)
    add_options(parser)
    options = parser.parse_args()
    compare_with_peers(options.peer_python, options.corpora, options.repeats)


if __name__ == "__main__":
    main()
