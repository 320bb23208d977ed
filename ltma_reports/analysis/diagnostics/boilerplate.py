"""Topics whose keywords come from text that many documents repeat word for word."""

import re
from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import compress

import numpy as np
from scipy.sparse import csc_array

from ltma_reports.analysis.diagnostics.repeats import repeated_patterns
from ltma_reports.analysis.graph import sample_rows
from ltma_reports.arrays import Integers, divide, top_indices
from ltma_reports.corpus.fingerprints import canonical
from ltma_reports.corpus.record import Corpus
from ltma_reports.corpus.tokens import Tokeniser
from ltma_reports.models.record import MAX_KEYWORDS, TopicModel
from ltma_reports.models.runs import Run

KEYWORDS = 10
# Reading texts is slow, so a topic is read only if this many of its keywords are each tied to
# another: their sets of documents have this Jaccard index.
TIED_KEYWORDS, TIE = 3, 0.5
_TIE_DOCUMENTS = 20_000
MOST_READ_TOPICS = 10
# How many of a topic's strongest documents are read, and how many characters at each end.
READ_DOCUMENTS, READ_CHARACTERS = 24, 1_500
# Text is repeated when this share of those documents holds it, and no fewer than this many.
REPEATED_SHARE, FEWEST_REPEATS = 1 / 3, 5
# The share of the keywords' uses in those documents that must lie in repeated text.
MIN_SHARE = 0.6
_NUMBER = re.compile(r"\b\d+\b")


@dataclass(frozen=True, eq=False)
class Boilerplate:
    # The run's name.
    run: str
    topic: int
    # Regular expressions that match the repeated text. They quote it.
    patterns: tuple[str, ...]
    # The topic's keywords that come mostly from that text, strongest first.
    terms: tuple[str, ...]
    # The corpus rows that were read and hold it.
    examples: tuple[int, ...]


def find_boilerplate(runs: Sequence[Run], corpus: Corpus) -> list[Boilerplate]:
    """The runs' boilerplate topics; none without texts."""
    if corpus.texts is None or corpus.counts is None:
        return []
    counts = corpus.counts
    if corpus.size > _TIE_DOCUMENTS:
        counts = counts[sample_rows(corpus.size, _TIE_DOCUMENTS)]
    by_term = counts.tocsc()
    # A signed concept blends several subjects, so the other models show boilerplate better.
    assigning = [run for run in runs if run.model.top_topics is not None]
    suspects = [
        (ties, run, topic)
        for run in [run for run in assigning if not run.model.signed] or assigning
        for topic, ties in enumerate(_tied_keywords(run.model, corpus, by_term))
        if ties >= TIED_KEYWORDS
    ]
    suspects.sort(key=lambda suspect: -suspect[0])
    found = (_examine(run, topic, corpus) for _, run, topic in suspects[:MOST_READ_TOPICS])
    return [boilerplate for boilerplate in found if boilerplate]


def _tied_keywords(model: TopicModel, corpus: Corpus, by_term: csc_array) -> Iterator[int]:
    """For each topic, how many of its keywords are tied to another."""
    for words in model.keywords(KEYWORDS):
        columns = [corpus.term_index[word] for word in words if word in corpus.term_index]
        present = np.zeros((len(columns), by_term.shape[0]), np.float32)
        for row, column in zip(present, columns, strict=True):
            row[by_term.indices[by_term.indptr[column] : by_term.indptr[column + 1]]] = 1
        both = present @ present.T
        alone = both.diagonal()
        ties = divide(both, alone[:, None] + alone - both) >= TIE
        yield int(np.count_nonzero(ties.sum(axis=1) > 1))


def _examine(run: Run, topic: int, corpus: Corpus) -> Boilerplate | None:
    assert corpus.texts is not None
    tokeniser = Tokeniser.of(corpus.tokenisation)
    read = {
        _ends(canonical(corpus.texts[row]), tokeniser): row
        for row in _strongest(run.model, topic, corpus).tolist()
    }
    fewest = max(FEWEST_REPEATS, round(REPEATED_SHARE * len(read)))
    keywords = run.model.topic_keywords(topic, MAX_KEYWORDS)

    def uses(text: str) -> Integers:
        terms = Counter(tokeniser.terms(text))
        return np.array([terms[word] for word in keywords], dtype=np.int64)

    def cut(patterns: Sequence[str]) -> tuple[list[re.Pattern[str]], Integers]:
        """The patterns that cut any keyword, and the uses of each keyword that they cut."""
        rest, useful, repeated = whole, [], uses("")
        for pattern in patterns:
            compiled = re.compile(pattern, re.MULTILINE)
            if (own := uses("\n".join(compiled.findall(rest)))).any():
                useful.append(compiled)
                repeated += own
                rest = compiled.sub(" ", rest)
        return useful, repeated

    # Texts are joined by a line that no pattern crosses.
    whole = "\n_\n".join(read)
    total = uses(whole)
    repeated = cut(repeated_patterns(list(read), fewest))[1]
    if repeated[:KEYWORDS].sum() <= MIN_SHARE * total[:KEYWORDS].sum():
        return None
    # A header's dates and numbers vary. Allowing that earlier would condemn any table of figures.
    useful, repeated = cut(repeated_patterns([_NUMBER.sub("0", text) for text in read], fewest))
    return Boilerplate(
        run.name,
        topic,
        tuple(compiled.pattern for compiled in useful),
        tuple(compress(keywords, repeated > total / 2)),
        tuple(row for text, row in read.items() if any(own.search(text) for own in useful)),
    )


def _strongest(model: TopicModel, topic: int, corpus: Corpus) -> Integers:
    """Copies of one text count once: they are duplicates, which have their own finding."""
    assert model.top_topics is not None and corpus.fingerprints is not None
    if model.mixtures is None:
        rows: Integers = np.flatnonzero(model.top_topics == topic)
    else:
        weights = model.mixtures[:, topic]
        rows = top_indices(weights, 50 * READ_DOCUMENTS)
        rows = rows[weights[rows] > 0]
    firsts = np.unique(corpus.fingerprints[rows], return_index=True)[1]
    return rows[np.sort(firsts)[:READ_DOCUMENTS]]


def _ends(text: str, tokeniser: Tokeniser) -> str:
    text = tokeniser.stripped(text)
    if len(text) <= 2 * READ_CHARACTERS:
        return text
    return f"{text[:READ_CHARACTERS]}\n{text[-READ_CHARACTERS:]}"
