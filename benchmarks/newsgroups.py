"""TopicView's six-newsgroup study (6.2.3): do short documents gather in LDA's graph?"""

import numpy as np
import pandas as pd
from scipy.stats import spearmanr

from benchmarks.data import corpus_path
from ltma_reports import build
from ltma_reports.analysis.agreement import agreement, label_mixes
from ltma_reports.analysis.study import Study

# Our copy of the paper does not show which six it took, so: one from each top-level subject.
GROUPS = (
    "comp.graphics",
    "misc.forsale",
    "rec.sport.hockey",
    "sci.med",
    "soc.religion.christian",
    "talk.politics.guns",
)
TOPICS = 20
SAMPLES = 5
MODELS = {
    "lsa": {"algorithm": "lsa", "topics": TOPICS},
    "paper-lda": {
        "algorithm": "lda",
        "inference": "gibbs",
        "topics": TOPICS,
        "alpha": 50 / TOPICS,
        "beta": 0.1,
        "iterations": 200,
        "optimize_alpha": False,
    },
    "default-lda": {"algorithm": "lda", "topics": TOPICS},
}


def measure(study: Study, name: str) -> dict[str, float]:
    labels, lengths, graph = study.corpus.labels, study.corpus.lengths, study.graphs[name]
    assert labels is not None and lengths is not None
    one, other = labels.codes[graph.rows[graph.edges]].T
    figures = {
        "links across groups": float((one != other).mean()),
        "degree against length (Spearman)": spearmanr(graph.degrees, lengths[graph.rows])[0],
    }
    for clustering in study.clusterings[name]:
        scores = agreement(clustering.assignments, labels.codes)
        assert scores is not None
        figures[f"Rand, {clustering.requested} clusters"] = scores.rand
        figures[f"Jaccard, {clustering.requested} clusters"] = scores.jaccard
        figures[f"adjusted Rand, {clustering.requested} clusters"] = scores.adjusted_rand
    ten = study.clusterings[name][-1]
    commonest = np.array([mix[0][1] for mix in label_mixes(ten.assignments, labels.codes, 1)])
    mixed = int((ten.sizes - commonest).argmax())
    return figures | {
        "most mixed of 10 clusters: documents": ten.sizes[mixed],
        "most mixed: share of its main group": commonest[mixed] / ten.sizes[mixed],
        "most mixed: median words": float(np.median(lengths[ten.assignments == mixed])),
        "all documents: median words": float(np.median(lengths)),
    }


def main() -> None:
    posts = pd.read_csv(corpus_path("20ng"), keep_default_na=False)
    posts = posts[posts["label"].isin(GROUPS)]
    rows = []
    for seed in range(SAMPLES):
        sample = posts.groupby("label").sample(100, random_state=seed)
        study = build(sample, models=MODELS, clustering={"clusters": [6, 10]}).study
        rows += [{"model": name, **measure(study, name)} for name in MODELS]
    print(f"Means over {SAMPLES} samples of 100 posts a group")
    print(pd.DataFrame(rows).groupby("model", sort=False).mean().T.round(2).to_string())


if __name__ == "__main__":
    main()
