"""Which keywords describe their topic, and which would fit most topics (LTMA Fig. 6)."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from itertools import compress

import numpy as np
from scipy.sparse import csr_array

from ltma_reports.analysis.marks import place_marks
from ltma_reports.analysis.matching import PairMatching
from ltma_reports.arrays import Floats, Integers, divide, top_indices
from ltma_reports.config.marks import Marks
from ltma_reports.corpus.record import Corpus
from ltma_reports.models.record import TopicModel
from ltma_reports.models.runs import Run

# A descriptive keyword is this many times as frequent in its topic as in the typical other one.
MIN_LIFT = 3.0
# Added to a keyword's observed and expected counts, so that a few chance uses prove nothing.
PRIOR_USES = 1.0
# A word is called generic only if any text of the topic's size would use it this often.
MIN_EXPECTED = 1.0
# A topic with fewer documents is judged by this many with the most weight in it.
MIN_DOCUMENTS = 5
# A topic with less of the corpus's words is filled up to this share with typical text. Its keywords
# are the words that its few documents happen to repeat, so even "decision" would stand out.
MIN_SHARE = 1 / 60

Flags = tuple[bool | None, ...]


@dataclass(frozen=True, eq=False)
class KeywordJudgement:
    """Every field has an item a topic."""

    keywords: Sequence[tuple[str, ...]]
    # For each keyword; None where it cannot be measured.
    lifts: Sequence[tuple[float | None, ...]]
    # The reader's word on whether a term is descriptive.
    marked: Sequence[Mapping[str, bool]]
    # For each keyword: the reader's mark, else the estimate, else None.
    descriptive: Sequence[Flags]

    @property
    def measured(self) -> bool:
        return any(lift is not None for lifts in self.lifts for lift in lifts)

    @property
    def non_descriptive_share(self) -> float | None:
        """None without estimates: a few marks alone are no sample of a model's keywords."""
        return non_descriptive_share(self.descriptive) if self.measured else None


def non_descriptive_share(groups: Iterable[Flags]) -> float | None:
    """The share among the keywords that could be judged."""
    flags = [flag for group in groups for flag in group if flag is not None]
    return flags.count(False) / len(flags) if flags else None


def judge_keywords(run: Run, corpus: Corpus, count: int, marks: Marks) -> KeywordJudgement:
    """Judge each topic's top `count` keywords by their lift, unless the reader marked them."""
    keywords = run.model.keywords(count)
    lifts = keyword_lifts(run.model, keywords, corpus)
    marked: list[dict[str, bool]] = [{} for _ in keywords]
    for topic, entry in place_marks(marks, run, corpus).items():
        stored = marks.topics[entry]
        marked[topic] |= dict.fromkeys(stored.descriptive, True)
        marked[topic] |= dict.fromkeys(stored.non_descriptive, False)
    descriptive = [
        tuple(own.get(word, estimate([lift])) for word, lift in zip(words, values, strict=True))
        for words, values, own in zip(keywords, lifts, marked, strict=True)
    ]
    return KeywordJudgement(keywords, lifts, marked, descriptive)


def judge_shared_keywords(
    judgements: Mapping[str, KeywordJudgement], pair: PairMatching
) -> list[Flags]:
    """For each of the pair's matches, whether each shared keyword is descriptive.

    The rule is that for topics, applied to the geometric mean of the two lifts. A mark on either
    topic wins, and where two marks differ the keyword is non-descriptive.
    """

    def judge(word: str, a: int, b: int) -> bool | None:
        sides = [(judgements[pair.name_a], a), (judgements[pair.name_b], b)]
        marks = [side.marked[topic][word] for side, topic in sides if word in side.marked[topic]]
        lifts = [side.lifts[topic][side.keywords[topic].index(word)] for side, topic in sides]
        return all(marks) if marks else estimate(lifts)

    return [
        tuple(judge(word, match.a, match.b) for word in match.shared_keywords)
        for match in pair.matches
    ]


def keyword_lifts(
    model: TopicModel, keywords: Sequence[tuple[str, ...]], corpus: Corpus
) -> list[tuple[float | None, ...]]:
    """How many times as often each topic's documents use a keyword as the typical other topic's.

    The typical rate is a median, so a few topics on the same subject do not raise it. Rates are
    per word of text, so a topic of long documents gains nothing. A word that falls short only
    because it is rare everywhere has no lift: it is neither shown to be descriptive nor generic.
    """
    unknown: list[tuple[float | None, ...]] = [(None,) * len(words) for words in keywords]
    if corpus.counts is None or model.top_topics is None:
        return unknown
    terms = sorted({word for words in keywords for word in words if word in corpus.term_index})
    columns = {term: column for column, term in enumerate(terms)}
    counts = corpus.counts[:, [corpus.term_index[term] for term in terms]]
    lengths = corpus.counts.sum(axis=1, dtype=np.float64)
    members = _members(model)
    uses, sizes = (members @ counts).tocsc(), members @ lengths
    if np.count_nonzero(sizes) < 2:
        return unknown
    least_size = MIN_SHARE * lengths.sum()

    def lifts(topic: int, words: tuple[str, ...]) -> tuple[float | None, ...]:
        known = [word for word in words if word in columns]
        own = uses[:, [columns[word] for word in known]].toarray()
        others = np.arange(len(sizes)) != topic
        rates = _typical_rates(own[others], sizes[others])
        filling = max(0, least_size - sizes[topic])
        expected = rates * (sizes[topic] + filling)
        values = (own[topic] + rates * filling + PRIOR_USES) / (expected + PRIOR_USES)
        telling = (values >= MIN_LIFT) | (expected >= MIN_EXPECTED)
        found = compress(zip(known, values.tolist(), strict=True), telling)
        return tuple(map(dict(found).get, words))

    return [
        lifts(topic, words) if sizes[topic] else unknown[topic]
        for topic, words in enumerate(keywords)
    ]


def estimate(lifts: Sequence[float | None]) -> bool | None:
    known = [lift for lift in lifts if lift is not None]
    return bool(np.prod(known) >= MIN_LIFT ** len(known)) if known else None


def _members(model: TopicModel) -> csr_array:
    """(topics, documents): 1 where a document speaks for a topic."""
    assert model.top_topics is not None and model.sizes is not None
    small = model.sizes < MIN_DOCUMENTS
    rows = [np.flatnonzero((model.top_topics >= 0) & ~small[model.top_topics])]
    topics: list[Integers] = [model.top_topics[rows[0]]]
    if model.mixtures is not None:
        for topic in np.flatnonzero(small):
            strongest = top_indices(model.mixtures[:, topic], MIN_DOCUMENTS)
            rows.append(strongest[model.mixtures[strongest, topic] > 0])
            topics.append(np.full(len(rows[-1]), topic))
    cells = np.concatenate(topics), np.concatenate(rows)
    shape = (model.topic_count, len(model.top_topics))
    return csr_array((np.ones(len(cells[0]), dtype=np.float32), cells), shape=shape)


def _typical_rates(uses: Floats, sizes: Floats) -> Floats:
    """Each term's median rate over the topics, a topic counting by its words of text."""
    overall = uses.sum(axis=0) / sizes.sum()
    # A small topic often has no use of a term by chance, so give each one use at the overall rate.
    rates = divide((uses + 1) * overall, sizes[:, None] * overall + 1)
    order = np.argsort(rates, axis=0, kind="stable")
    middle = (np.cumsum(sizes[order], axis=0) >= sizes.sum() / 2).argmax(axis=0)
    return np.take_along_axis(rates, order, axis=0)[middle, np.arange(uses.shape[1])]
