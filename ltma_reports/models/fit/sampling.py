"""What tomotopy's Gibbs samplers share: documents in, sweeps, and weights out."""

from collections.abc import Sequence
from typing import Any

import numpy as np

from ltma_reports.arrays import Floats, distributions
from ltma_reports.corpus.record import Corpus
from ltma_reports.parallel import checkpoint

SWEEPS = 200
_SWEEPS_BETWEEN_CHECKPOINTS = 5


def sample(sampler: Any, corpus: Corpus, sweeps: int) -> None:
    """Give the sampler the documents that have words, with column numbers as words, and run it."""
    counts = corpus.counts
    assert counts is not None
    words = np.array([str(column) for column in range(counts.shape[1])], dtype=object)
    for row in corpus.rows_with_words:
        entries = slice(counts.indptr[row], counts.indptr[row + 1])
        repeats = np.ceil(counts.data[entries]).astype(int)
        sampler.add_doc(np.repeat(words[counts.indices[entries]], repeats).tolist())
    for done in range(0, sweeps, _SWEEPS_BETWEEN_CHECKPOINTS):
        checkpoint()
        # The result depends on the number of workers, so it must not follow the machine's cores.
        sampler.train(min(_SWEEPS_BETWEEN_CHECKPOINTS, sweeps - done), workers=1)


def term_weights(sampler: Any, topics: Sequence[int], corpus: Corpus) -> Floats:
    weights = np.zeros((len(topics), len(corpus.terms)), np.float32)
    columns = [int(word) for word in sampler.used_vocabs]
    weights[:, columns] = [sampler.get_topic_word_dist(topic) for topic in topics]
    return weights


def mixtures(rows: Sequence[Floats], topics: Sequence[int], corpus: Corpus) -> Floats:
    """A row for each document of the corpus, from the sampler's `rows`."""
    weights = np.zeros((corpus.size, len(topics)), np.float32)
    weights[corpus.rows_with_words] = np.asarray(rows)[:, topics]
    return distributions(weights)
