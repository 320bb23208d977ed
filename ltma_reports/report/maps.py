"""What the Documents and Clusters views share."""

from ltma_reports.analysis.agreement import label_mixes
from ltma_reports.arrays import Integers
from ltma_reports.corpus.record import Corpus
from ltma_reports.report.figures import diagram

LABELS_A_MIX = 6
# The two maps of documents/map.js.
MAP_FIGURES = dict.fromkeys(
    ("first", "second"),
    diagram(picture="image", bonds="line", rings="dot", pills="box", labels="text", lasso="area"),
)


def mixes(groups: Integers, rows: Integers | slice, corpus: Corpus) -> list[list[list[int]]] | None:
    """The main labels of each group of these corpus rows."""
    return label_mixes(groups, corpus.labels.codes[rows], LABELS_A_MIX) if corpus.labels else None
