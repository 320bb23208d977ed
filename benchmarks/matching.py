"""Matching two 200-topic models, beside gensim's `diff` on the same two.

python -m benchmarks.matching
"""

import timeit
from collections.abc import Callable

from gensim.matutils import Sparse2Corpus
from gensim.models import LdaModel

from benchmarks.data import corpus_path
from benchmarks.timing import print_head, print_row
from ltma_reports import TopicModel
from ltma_reports.analysis.matching import match_models
from ltma_reports.config.analysis import MatchingSettings
from ltma_reports.config.corpus import CorpusSettings
from ltma_reports.corpus.load import load_corpus

TOPICS = 200


def _seconds(job: Callable[[], object]) -> float:
    repeats, seconds = timeit.Timer(job).autorange()
    return seconds / repeats


def main() -> None:
    corpus = load_corpus(CorpusSettings(path=corpus_path("bbc")), None)
    documents = list(Sparse2Corpus(corpus.counts, documents_columns=False))
    words = dict(enumerate(corpus.terms))
    one, other = (LdaModel(documents, TOPICS, words, random_state=seed) for seed in (1, 2))
    mixtures = [model.inference(documents)[0] for model in (one, other)]

    def match() -> object:
        # Like `diff`, this starts from the models' weights and ranks their keywords itself.
        a, b = (
            TopicModel.from_arrays(model.get_topics(), corpus.terms, own)
            for model, own in zip((one, other), mixtures, strict=True)
        )
        matching = match_models("a", a, "b", b, MatchingSettings())
        return matching.matches, matching.drift

    jobs = {
        "ltma-reports: keywords, documents and drift": match,
        "gensim `diff`, defaults": lambda: one.diff(other),
        "gensim `diff`, Jaccard of 15 keywords": lambda: one.diff(other, "jaccard", 15),
    }
    seconds = {name: _seconds(job) for name, job in jobs.items()}
    print_head("Two models of 200 topics", "Seconds", "Over ours")
    for name, taken in seconds.items():
        print_row(name, f"{taken:.3f}", f"{taken / next(iter(seconds.values())):.1f}")


if __name__ == "__main__":
    main()
