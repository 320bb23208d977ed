"""Whether rows that were joined by their order alone stand for the same documents."""

import numpy as np
from scipy.sparse import csr_array

from ltma_reports.analysis.matching import PairMatching
from ltma_reports.arrays import cross_table, divide
from ltma_reports.corpus.record import Corpus
from ltma_reports.models.runs import Run

_KEYWORDS = 20
_SAMPLE = 2_000
_FEWEST_ROWS = 50


def looks_misaligned(run_a: Run, run_b: Run, matching: PairMatching) -> bool:
    """Whether rows joined by position are probably different documents.

    They are when topics with like keywords share hardly more documents than chance would give.
    """
    a, b = run_a.model, run_b.model
    if "position" not in (run_a.join, run_b.join) or a.top_topics is None or b.top_topics is None:
        return False
    counts = cross_table(a.top_topics, b.top_topics, (a.topic_count, b.topic_count))
    sizes_a, sizes_b = counts.sum(axis=1), counts.sum(axis=0)
    best = matching.absolute == matching.absolute.max(axis=1, keepdims=True)
    alike = matching.similar & best & (matching.absolute == matching.absolute.max(axis=0))
    chance = divide(np.outer(sizes_a, sizes_b), float(counts.sum()))[alike].sum()
    room = np.minimum.outer(sizes_a, sizes_b)[alike].sum() - chance
    noise = float(np.sqrt(chance))
    # With too few documents, agreement cannot be told from chance.
    if room < max(10, 4 * noise):
        return False
    return bool(counts[alike].sum() - chance < min(0.25 * room, max(0.05 * room, 3 * noise)))


def strays_from_texts(run: Run, corpus: Corpus) -> bool:
    """Whether rows joined to the corpus by position probably stand for other texts.

    They do when documents use their own topic's keywords no more than they use other topics'.
    """
    topics = run.model.top_topics
    if run.join != "position" or corpus.counts is None or topics is None:
        return False
    rows = np.flatnonzero(topics >= 0)
    rows = rows[:: 1 + len(rows) // _SAMPLE]
    index = corpus.term_index
    lists = run.model.keywords(_KEYWORDS)
    known = [(index[w], topic) for topic, words in enumerate(lists) for w in words if w in index]
    if len(rows) < _FEWEST_ROWS or 3 * len(known) <= sum(map(len, lists)):
        return False
    listed = csr_array((np.ones(len(known)), tuple(np.transpose(known))), (len(index), len(lists)))
    used = divide(
        (corpus.counts[rows] @ listed).toarray(), corpus.counts[rows].sum(axis=1)[:, None]
    )
    # Hoeffding's mean and variance of the total over all orders of the rows.
    shares = np.bincount(topics[rows], minlength=len(lists)) / len(rows)
    used -= used.mean(axis=0)
    used -= (used @ shares)[:, None]
    spread = np.sqrt((used**2 @ shares).sum())
    # Where nearly all documents have one topic, their order hardly shows.
    telling = (1 - shares.max()) * len(rows) >= _FEWEST_ROWS / 2
    return bool(telling and used[np.arange(len(rows)), topics[rows]].sum() < 3 * spread)
