"""One model made of the topics that the compared models agree on (LTMA V-B)."""

from collections import Counter
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from itertools import chain, combinations

import numpy as np

from ltma_reports.analysis.chance import words_are_grouped
from ltma_reports.analysis.consensus_documents import place_documents
from ltma_reports.analysis.diagnostics.topics import catch_all_topic
from ltma_reports.analysis.keywords import KeywordJudgement
from ltma_reports.analysis.matching import Layers
from ltma_reports.analysis.reliable import Members, agreed_groups
from ltma_reports.analysis.seeds import Pairs
from ltma_reports.analysis.stability import Stability, representatives
from ltma_reports.arrays import Floats, distributions, top_indices
from ltma_reports.corpus.record import Corpus
from ltma_reports.models.record import MAX_KEYWORDS, Origin, TopicModel
from ltma_reports.models.runs import Run
from ltma_reports.wording import listed


@dataclass(frozen=True)
class ReliableTopic:
    # The topic's position in each voter that has it.
    members: Members
    # The keywords that most members share, strongest first.
    descriptors: tuple[str, ...]


@dataclass(frozen=True, eq=False)
class Consensus:
    # The runs that voted, one an entry.
    voters: tuple[str, ...]
    # The evidence behind the matches.
    layers: Layers
    # The corpus cannot be told from one with its words shuffled, so no match is reliable.
    like_noise: bool
    # In the order of the model's topics.
    reliable: tuple[ReliableTopic, ...]
    # By voter, the positions of its topics that have no match of any type in another voter.
    uncertain: Mapping[str, tuple[int, ...]]
    # It has no topics where none is reliable, and no documents unless two voters share some.
    model: TopicModel
    # (D,), from 0 to 1, and 0 for an unassigned document; None without documents.
    confidence: Floats | None


def find_consensus(
    runs: Mapping[str, Run],
    pairs: Pairs,
    corpus: Corpus,
    stability: Stability | None,
    keywords: Callable[[str], KeywordJudgement],
) -> Consensus | None:
    """None with fewer than two model entries. The corpus's labels are never read."""
    voters = _voters(representatives(runs, stability))
    if len(voters) < 2:
        return None
    matchings = [pairs[a.name, b.name] for a, b in combinations(voters, 2)]
    length = matchings[0].settings.keywords
    like_noise = _like_noise(voters, corpus)
    catch_alls = {run.name: catch_all_topic(run.model, keywords(run.name)) for run in voters}
    groups = [] if like_noise else agreed_groups(voters, pairs, catch_alls)
    reliable = [ReliableTopic(group, _descriptors(group, runs, length)) for group in groups]

    overlapping = [(pair.name_a, pair.name_b) for pair in matchings if pair.overlap is not None]
    placing = [run for run in voters if run.name in set(chain(*overlapping))]
    placement = place_documents(placing, groups, corpus) if placing else None

    uncertain = {run.name: set(range(run.model.topic_count)) for run in voters}
    for pair in matchings:
        for name, unmatched in zip((pair.name_a, pair.name_b), pair.unmatched, strict=True):
            uncertain[name] &= set(unmatched)
    terms, weights = _term_weights(groups, voters)
    model = TopicModel(
        topics=tuple(f"C{number}" for number in range(1, len(reliable) + 1)),
        topic_names=_names(groups, runs),
        terms=terms,
        term_weights=weights if terms else None,
        ranked_terms=tuple(
            _ranked(topic.descriptors, terms, row)
            for topic, row in zip(reliable, weights, strict=True)
        )
        if terms
        else None,
        mixtures=placement.mixtures if placement else None,
        assignments=placement.assignments if placement else None,
        document_ids=corpus.ids if placing else None,
        fingerprints=corpus.fingerprints if placing else None,
        origin=Origin(
            description=f"Consensus of {listed([run.name for run in voters])}",
            tokenisation=corpus.tokenisation,
        ),
    )
    return Consensus(
        voters=tuple(run.name for run in voters),
        layers=min(
            (pair.layers for pair in matchings), key=("both", "documents", "keywords").index
        ),
        like_noise=like_noise,
        reliable=tuple(reliable),
        uncertain={name: tuple(sorted(topics)) for name, topics in uncertain.items()},
        model=model,
        confidence=placement.confidence if placement else None,
    )


def _voters(candidates: list[Run]) -> list[Run]:
    """Signed concepts are not groups of documents, so they vote only to make up a pair."""
    grouping = [run for run in candidates if not run.model.signed]
    return grouping if len(grouping) > 1 else candidates


def _like_noise(voters: Sequence[Run], corpus: Corpus) -> bool:
    # A model from elsewhere may have seen more than the words that we count.
    if corpus.counts is None or not all(run.model.origin.algorithm for run in voters):
        return False
    return not words_are_grouped(corpus.counts)


def _descriptors(members: Members, runs: Mapping[str, Run], length: int) -> tuple[str, ...]:
    lists = [runs[name].model.topic_keywords(topic, length) for name, topic in members.items()]
    votes = Counter(chain(*lists))
    needed = max(2, sum(map(bool, lists)) // 2 + 1)

    def total_rank(word: str) -> int:
        return sum(words.index(word) if word in words else length for words in lists)

    return tuple(sorted((word for word in votes if votes[word] >= needed), key=total_rank))


def _names(groups: Sequence[Members], runs: Mapping[str, Run]) -> tuple[str, ...] | None:
    def name(members: Members) -> str:
        written = ((runs[run].model.topic_names, topic) for run, topic in members.items())
        return next((names[topic] for names, topic in written if names and names[topic]), "")

    names = tuple(map(name, groups))
    return names if any(names) else None


def _term_weights(
    groups: Sequence[Members], voters: Sequence[Run]
) -> tuple[tuple[str, ...], Floats]:
    """The mean of the members' distributions, over the terms of all voters."""
    tables = [_term_table(run.model) for run in voters]
    terms = tuple(dict.fromkeys(chain(*(own_terms for own_terms, _ in tables))))
    index = {term: column for column, term in enumerate(terms)}
    total = np.zeros((len(groups), len(terms)), np.float32)
    for run, (own_terms, weights) in zip(voters, tables, strict=True):
        rows = [row for row, members in enumerate(groups) if run.name in members]
        own = weights[[groups[row][run.name] for row in rows]]
        total[np.ix_(rows, [index[term] for term in own_terms])] += distributions(own.clip(min=0))
    return terms, distributions(total)


def _term_table(model: TopicModel) -> tuple[Sequence[str], Floats]:
    """A model's terms and weights. Bare ranks get Zipf's weights."""
    if model.term_weights is not None:
        return model.terms, model.term_weights
    lists = model.keywords(MAX_KEYWORDS)
    index = {term: column for column, term in enumerate(dict.fromkeys(chain(*lists)))}
    weights = np.zeros((model.topic_count, len(index)), np.float32)
    for row, words in zip(weights, lists, strict=True):
        row[[index[word] for word in words]] = 1 / np.arange(1, len(words) + 1)
    return list(index), weights


def _ranked(descriptors: Sequence[str], terms: Sequence[str], weights: Floats) -> tuple[str, ...]:
    strongest = (terms[at] for at in top_indices(weights, MAX_KEYWORDS) if weights[at] > 0)
    return tuple(dict.fromkeys([*descriptors, *strongest]))[:MAX_KEYWORDS]
