"""The default LDA beside plain EM and Gibbs sampling, on headlines and tweets."""

import time
from unittest.mock import patch

from benchmarks.data import corpus_path
from benchmarks.timing import print_head, print_row
from ltma_reports.analysis.agreement import agreement
from ltma_reports.analysis.quality import measure_quality
from ltma_reports.config.corpus import CorpusSettings
from ltma_reports.config.models import ModelSettings
from ltma_reports.corpus.load import load_corpus
from ltma_reports.models.fit import lda_em
from ltma_reports.models.fit.plan import plan_runs
from ltma_reports.models.fit.run import fit_runs

# The inference, and the mean length below which texts count as short.
WAYS = {"Default": ("em", lda_em._SHORT_TEXT), "Plain EM": ("em", 0), "Gibbs": ("gibbs", 0)}


def main() -> None:
    print_head("Corpus", "Inference", "Seconds", "NPMI", "NMI")
    for name in ("zh_thucnews_titles", "healthtweets"):
        corpus = load_corpus(CorpusSettings(path=corpus_path(name)))
        for way, (inference, short) in WAYS.items():
            settings = ModelSettings(algorithm="lda", inference=inference)
            start = time.perf_counter()
            with patch.object(lda_em, "_SHORT_TEXT", short):
                models = fit_runs(plan_runs({"lda": settings}, corpus), corpus)
            seconds = time.perf_counter() - start
            npmi = measure_quality(models, corpus)["lda"].npmi
            nmi = agreement(models["lda"].top_topics, corpus.labels.codes).nmi
            print_row(name, way, f"{seconds:.1f}", f"{npmi:.2f}", f"{nmi:.2f}")


if __name__ == "__main__":
    main()
