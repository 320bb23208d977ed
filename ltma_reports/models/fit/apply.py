from ltma_reports.corpus.record import Corpus
from ltma_reports.models.runs import Run


def extend_run(run: Run, corpus: Corpus) -> Run:
    return run
