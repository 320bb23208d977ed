"""Tiny corpora and models whose answers are known."""

from zlib import crc32

import numpy as np
from scipy.sparse import csr_array

from ltma_reports.corpus.record import Corpus
from ltma_reports.models.record import TopicModel
from ltma_reports.models.runs import Run


def corpus_of(texts):
    terms = tuple(sorted({word for text in texts for word in text.split()}))
    counts = np.array([[text.split().count(term) for term in terms] for text in texts], np.float32)
    hashes = [crc32(f"{row} {text}".encode()) << 32 for row, text in enumerate(texts)]
    return Corpus(
        name="tiny",
        size=len(texts),
        texts=texts,
        fingerprints=np.array(hashes, dtype=np.uint64),
        terms=terms,
        counts=csr_array(counts),
    )


def ranked_model(lists, assignments=None, **parts):
    return TopicModel(
        topics=tuple(str(topic) for topic in range(len(lists))),
        ranked_terms=tuple(tuple(words.split()) for words in lists),
        assignments=None if assignments is None else np.array(assignments),
        **parts,
    )


def weighted_model(terms, weights, **parts):
    return TopicModel(
        topics=tuple(str(topic) for topic in range(len(weights))),
        terms=tuple(terms.split()),
        term_weights=np.array(weights, dtype=np.float32),
        **parts,
    )


def run_of(model, name="lda"):
    return Run(name, name, model, model)
