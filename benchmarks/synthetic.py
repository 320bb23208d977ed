"""Corpora of any size, drawn from known topics.

python -m benchmarks.synthetic OUT.csv --documents 1000000 --topics 20 --length 20
"""

import argparse
from dataclasses import dataclass
from itertools import islice, pairwise, product
from pathlib import Path

import numpy as np
import pandas as pd
from scipy.sparse import csr_array

from ltma_reports.arrays import Floats, Integers, distributions
from ltma_reports.corpus.record import Categories, Corpus


@dataclass(frozen=True, eq=False)
class Synthetic:
    terms: tuple[str, ...]
    # (topics, terms) and (documents, topics): the truth.
    term_weights: Floats
    mixtures: Floats
    # Document d is the terms at words[bounds[d] : bounds[d + 1]].
    words: Integers
    bounds: Integers

    @property
    def labels(self) -> Categories:
        """Each document's strongest topic."""
        names = tuple(f"topic {topic + 1}" for topic in range(len(self.term_weights)))
        return Categories(self.mixtures.argmax(axis=1), names)

    def texts(self) -> list[str]:
        words = np.array(self.terms, dtype=object)[self.words].tolist()
        return [" ".join(words[start:end]) for start, end in pairwise(self.bounds.tolist())]

    def frame(self) -> pd.DataFrame:
        """Columns `text` and `label`."""
        labels = self.labels
        return pd.DataFrame({"text": self.texts(), "label": np.take(labels.names, labels.codes)})

    def corpus(self) -> Corpus:
        """The counts and labels, without the cost of writing and tokenising texts."""
        size = len(self.mixtures)
        counts = csr_array(
            (np.ones(len(self.words), np.float32), self.words, self.bounds),
            shape=(size, len(self.terms)),
            copy=True,
        )
        counts.sum_duplicates()
        return Corpus("synthetic", size, terms=self.terms, counts=counts, labels=self.labels)


def draw(
    documents: int = 1000,
    topics: int = 10,
    *,
    length: int = 60,
    terms_per_topic: int = 200,
    background: float = 0.2,
    alpha: float = 0.1,
    seed: int = 1,
) -> Synthetic:
    """Draw documents of about `length` words by LDA's own process.

    Each topic has terms of its own, with Zipf frequencies, and gives the share `background` of its
    weight to one Zipf distribution over all terms. A lower `alpha` gives purer documents.
    """
    random = np.random.default_rng(seed)
    size = topics * terms_per_topic
    zipf = 1 / np.arange(5, size + 5)
    own = np.kron(np.eye(topics), zipf[:terms_per_topic])
    common = random.permutation(zipf / zipf.sum())
    term_weights = (1 - background) * distributions(own) + background * common
    mixtures = random.dirichlet(np.full(topics, alpha), documents)
    lengths = 1 + random.poisson(length - 1, documents)
    shares = random.multinomial(lengths, mixtures)
    words = np.concatenate(
        [
            random.choice(size, count, p=weights).astype(np.int32)
            for count, weights in zip(shares.sum(axis=0), term_weights, strict=True)
        ]
    )
    owners = np.concatenate([np.repeat(np.arange(documents), column) for column in shares.T])
    order = np.argsort(owners + random.random(len(owners)))
    bounds = np.concatenate([[0], np.cumsum(lengths)]).astype(np.int32)
    return Synthetic(_made_up_words(size), term_weights, mixtures, words[order], bounds)


def _made_up_words(count: int) -> tuple[str, ...]:
    # The ending keeps them out of stop word lists.
    syllables = ["".join(pair) for pair in product("bdfgklmnprstvz", "aeiou")]
    return tuple("".join(parts) + "x" for parts in islice(product(syllables, repeat=3), count))


def main() -> None:
    parser = argparse.ArgumentParser(description="Write a corpus drawn from known topics.")
    parser.add_argument("output", type=Path, help="a CSV file")
    parser.add_argument("--documents", type=int, default=10_000)
    parser.add_argument("--topics", type=int, default=20)
    parser.add_argument("--length", type=int, default=20, help="mean words a document")
    parser.add_argument("--seed", type=int, default=1)
    options = parser.parse_args()
    drawn = draw(options.documents, options.topics, length=options.length, seed=options.seed)
    drawn.frame().to_csv(options.output, index=False)


if __name__ == "__main__":
    main()
