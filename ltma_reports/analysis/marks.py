"""Finding the topics of a marks file in today's models, and what the marks then say."""

from collections.abc import Mapping
from dataclasses import dataclass, replace

import numpy as np

from ltma_reports.analysis.matching import PairMatching, match_models
from ltma_reports.analysis.similarity import absolute_similarities
from ltma_reports.arrays import Floats, Integers
from ltma_reports.config.analysis import MatchingSettings
from ltma_reports.config.marks import MarkedTopic, Marks
from ltma_reports.corpus.record import Corpus
from ltma_reports.models.record import TopicModel
from ltma_reports.models.runs import Run

STORED_KEYWORDS = 15
STORED_DOCUMENTS = 16
# A stored topic is recognised by an absolute keyword similarity and a share of its stored
# documents. Each must be higher where it is the only evidence.
MIN_SIMILARITY, MIN_SIMILARITY_ALONE = 0.4, 0.5
MIN_OVERLAP, MIN_OVERLAP_ALONE = 0.3, 0.8
MIN_DOCUMENTS_FOUND = 4

# A topic's position in its model -> its position in `Marks.topics`.
Places = dict[int, int]


@dataclass(frozen=True)
class VerdictScore:
    """The matching against the reader's verdicts, as in section VI of the LTMA paper."""

    accepted_and_found: int
    rejected_and_found: int
    accepted_and_missed: int

    @property
    def precision(self) -> float | None:
        judged = self.accepted_and_found + self.rejected_and_found
        return self.accepted_and_found / judged if judged else None

    @property
    def recall(self) -> float | None:
        accepted = self.accepted_and_found + self.accepted_and_missed
        return self.accepted_and_found / accepted if accepted else None


def place_marks(marks: Marks, run: Run, corpus: Corpus) -> Places:
    """The stored topics that are this run's: unchanged, or retrained under the same model name."""
    retrained = [entry for entry, stored in enumerate(marks.topics) if stored.model == run.name]
    unchanged = _unchanged(marks, run)
    missing = [entry for entry in retrained if entry not in unchanged.values()]
    return _recognise(marks, missing, run, corpus) | unchanged


def apply_names(
    runs: Mapping[str, Run], marks: Marks, settings: MatchingSettings, corpus: Corpus
) -> dict[str, Run]:
    """Name the marked topics, and the unnamed topics of other runs that completely match them."""
    if not any(stored.name for stored in marks.topics):
        return dict(runs)
    places = {name: place_marks(marks, run, corpus) for name, run in runs.items()}
    placed = {entry for own in places.values() for entry in own.values()}
    homeless = [entry for entry in range(len(marks.topics)) if entry not in placed]
    given = {name: _names(marks, own) for name, own in places.items()}

    def named(run: Run) -> Run:
        inherited = _names(marks, _recognise(marks, homeless, run, corpus))
        for source in reversed(list(runs.values())):
            if source is not run and given[source.name]:
                pair = match_models(source.name, source.model, run.name, run.model, settings)
                verdicts = pair_verdicts(marks, places[source.name], places[run.name])
                inherited |= {
                    b: given[source.name][a]
                    for a, b in _closest_partners(pair)
                    if a in given[source.name] and verdicts.get((a, b), True)
                }
        saved = {topic: name for topic, name in enumerate(run.model.topic_names or ()) if name}
        return _with_names(run, inherited | saved | given[run.name])

    return {name: named(run) for name, run in runs.items()}


def pair_verdicts(marks: Marks, places_a: Places, places_b: Places) -> dict[tuple[int, int], bool]:
    """Whether the reader accepted each pair of topic positions that they judged."""
    in_a, in_b = ({entry: topic for topic, entry in own.items()} for own in (places_a, places_b))
    return {
        (in_a[first], in_b[second]): match.accepted
        for match in marks.matches
        for first, second in (match.topics, match.topics[::-1])
        if first in in_a and second in in_b
    }


def score_verdicts(pair: PairMatching, verdicts: Mapping[tuple[int, int], bool]) -> VerdictScore:
    found = pair.similar | pair.overlapping
    outcomes = [(accepted, bool(found[topics])) for topics, accepted in verdicts.items()]
    return VerdictScore(
        accepted_and_found=outcomes.count((True, True)),
        rejected_and_found=outcomes.count((False, True)),
        accepted_and_missed=outcomes.count((True, False)),
    )


def document_samples(model: TopicModel, corpus: Corpus) -> list[list[int]]:
    """The lowest hashes of each topic's documents: a random sample that needs no seed."""
    keys = _document_keys(corpus)
    if keys is None or model.top_topics is None:
        return [[] for _ in model.topics]
    held = np.sort((model.top_topics.astype(np.int64) << 32) | keys)
    bounds = np.searchsorted(held, np.arange(model.topic_count + 1) << 32)
    return [
        (np.unique(part)[:STORED_DOCUMENTS] & 0xFFFFFFFF).tolist()
        for part in np.split(held, bounds)[1:-1]
    ]


def _document_keys(corpus: Corpus) -> Integers | None:
    return None if corpus.fingerprints is None else (corpus.fingerprints >> 32).astype(np.int64)


def _unchanged(marks: Marks, run: Run) -> Places:
    """Ids get reused, so only the keywords prove that a topic is the stored one."""
    if not marks.topics:
        return {}
    with_keywords: dict[tuple[str, ...], list[int]] = {}
    for topic, words in enumerate(run.model.keywords(STORED_KEYWORDS)):
        with_keywords.setdefault(words, []).append(topic)
    # Later entries win, so those made for this very run come last.
    entries = sorted(enumerate(marks.topics), key=lambda item: item[1].model == run.name)
    return {
        topic: entry
        for entry, stored in entries
        if stored.keywords
        for twins in [with_keywords.get(stored.keywords, [])]
        for topic in twins
        if len(twins) == 1 or run.model.topics[topic] == stored.topic
    }


def _recognise(marks: Marks, entries: list[int], run: Run, corpus: Corpus) -> Places:
    """Match stored topics to a run's by their keywords and their sample of documents."""
    if not entries:
        return {}
    stored = [marks.topics[entry] for entry in entries]
    lists = run.model.keywords(STORED_KEYWORDS)
    length = min(max(map(len, lists)), max(len(topic.keywords) for topic in stored))
    similarities = absolute_similarities([topic.keywords for topic in stored], lists, length)
    shares = _document_shares(stored, run.model, corpus)
    scores = np.array(
        [
            _evidence(similarity if length and topic.keywords else None, share, len(lists))
            for topic, similarity, share in zip(stored, similarities, shares, strict=True)
        ]
    )
    return {topic: entries[row] for row, topic in _mutual_best(scores)}


def _evidence(similarity: Floats | None, share: Floats | None, topics: int) -> Floats:
    """A score for each topic of the run; 0 where it cannot be the stored topic."""
    if similarity is None:
        return np.zeros(topics) if share is None else share * (share >= MIN_OVERLAP_ALONE)
    if share is None:
        return similarity * (similarity >= MIN_SIMILARITY_ALONE)
    holds_most = (share == share.max()) & (share >= MIN_OVERLAP)
    return similarity * (holds_most & (similarity >= MIN_SIMILARITY))


def _document_shares(
    stored: list[MarkedTopic], model: TopicModel, corpus: Corpus
) -> list[Floats | None]:
    """How each stored sample spreads over the model's topics; None where too little is found."""
    keys = _document_keys(corpus)
    if keys is None or model.top_topics is None:
        return [None] * len(stored)
    wanted = [key for topic in stored for key in topic.documents]
    rows = np.isin(keys, wanted) & (model.top_topics >= 0)
    topic_of = dict(zip(keys[rows].tolist(), model.top_topics[rows].tolist(), strict=True))
    found = [[topic_of[key] for key in topic.documents if key in topic_of] for topic in stored]
    return [
        np.bincount(topics, minlength=model.topic_count) / len(topics)
        if len(topics) >= MIN_DOCUMENTS_FOUND
        else None
        for topics in found
    ]


def _closest_partners(pair: PairMatching) -> list[list[int]]:
    """The complete matches, one to one: of a split topic, only the closest part."""
    if pair.overlap is None:
        return _mutual_best(pair.absolute * (pair.agreed & (pair.absolute >= MIN_SIMILARITY_ALONE)))
    return _mutual_best((pair.absolute + pair.overlap.dmf_a * pair.overlap.dmf_b) * pair.agreed)


def _mutual_best(scores: Floats) -> list[list[int]]:
    """The positive cells that are alone at the top of both their row and their column."""
    row_best = scores == scores.max(axis=1, keepdims=True)
    column_best = scores == scores.max(axis=0, keepdims=True)
    alone = np.outer(row_best.sum(axis=1) == 1, column_best.sum(axis=0) == 1)
    return np.argwhere(row_best & column_best & alone & (scores > 0)).tolist()


def _names(marks: Marks, places: Places) -> dict[int, str]:
    return {topic: name for topic, entry in places.items() if (name := marks.topics[entry].name)}


def _with_names(run: Run, names: Mapping[int, str]) -> Run:
    if not names:
        return run
    topic_names = tuple(names.get(topic, "") for topic in range(run.model.topic_count))
    return replace(
        run,
        model=replace(run.model, topic_names=topic_names),
        original=replace(run.original, topic_names=topic_names),
    )
