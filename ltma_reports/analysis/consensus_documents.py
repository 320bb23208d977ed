"""Each document's consensus topic, and how sure it is.

The models' own weights say which words belong to each reliable topic. Every word of a document then
votes, so a document draws on all the others that share its words, in linear time.
"""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np
from scipy.sparse import csr_array

from ltma_reports.analysis.memberships import memberships
from ltma_reports.analysis.reliable import Members
from ltma_reports.arrays import Floats, Integers, distributions, divide
from ltma_reports.corpus.record import Corpus, unit_tfidf
from ltma_reports.models.record import UNASSIGNED
from ltma_reports.models.runs import Run

# How often the words' votes are learnt anew from the documents as last placed.
ROUNDS = 4
# Each word starts with this many documents' worth of no preference, so rare words say little.
SMOOTHING = 2
# The power that lets a document teach its leading topic, and its second only if that is close.
SHARPNESS = 8
# The votes are learnt from at most this many documents, and applied to as many at a time.
BLOCK = 50_000
# The confidence of the median document that most models place alike.
TYPICAL_CONFIDENCE = 0.8


@dataclass(frozen=True, eq=False)
class Placement:
    # (D, topics): the models' combined weights.
    mixtures: Floats
    # (D,) each.
    assignments: Integers
    confidence: Floats


@dataclass(frozen=True, eq=False)
class _Words:
    """What each term says about each topic. Both arrays are (V, topics)."""

    votes: Floats
    # The sum of each topic's document vectors, weighted by how purely they are in it.
    centres: Floats


def place_documents(voters: Sequence[Run], groups: Sequence[Members], corpus: Corpus) -> Placement:
    """A document that most voters put in one topic stays there; its words settle the others.

    One that no voter puts in a reliable topic is about something else, and stays unassigned.
    """
    mixtures = np.zeros((corpus.size, len(groups)), np.float32)
    assignments = np.full(corpus.size, UNASSIGNED, np.int32)
    score = np.zeros(corpus.size, np.float32)
    if not groups:
        return Placement(mixtures, assignments, score)
    sample = slice(None, None, -(-corpus.size // BLOCK))
    words = None
    if corpus.counts is not None and corpus.counts.nnz:
        words = _learn(_vectors(corpus, sample), _joint(voters, groups, sample))
    settled = np.empty(corpus.size, dtype=bool)
    for start in range(0, corpus.size, BLOCK):
        rows = slice(start, start + BLOCK)
        joint = evidence = _joint(voters, groups, rows)
        if words is not None:
            learnt = np.arange(start, start + len(joint)) % sample.step == 0
            found = _evidence(words, _vectors(corpus, rows), joint**2 * learnt[:, None])
            # The models alone place a document that has no words in common with the rest.
            evidence = found * (joint > 0) + 1e-4 * joint
        support = _support(voters, groups, rows)
        settled[rows] = support.max(axis=1) > 0.5
        chosen = np.where(support > 0.5, 1 + evidence, evidence).argmax(axis=1)
        cells = np.arange(len(chosen)), chosen
        placed = support.any(axis=1) & (joint.any(axis=1) | settled[rows])
        mixtures[rows] = distributions(joint) * placed[:, None]
        assignments[rows] = np.where(placed, chosen, UNASSIGNED)
        # The models' own weight lowers a document whose real topic is not a reliable one.
        score[rows] = placed * evidence[cells] * np.sqrt(joint[cells]) * (2 + support[cells]) / 3
    if settled.any():
        score = 1 - (1 - TYPICAL_CONFIDENCE) ** divide(score, float(np.median(score[settled])))
    return Placement(mixtures, assignments, score)


def _positions(run: Run, groups: Sequence[Members]) -> tuple[list[int], list[int]]:
    """The groups that a run has a topic in, and those topics."""
    columns = [column for column, members in enumerate(groups) if run.name in members]
    return columns, [groups[column][run.name] for column in columns]


def _joint(voters: Sequence[Run], groups: Sequence[Members], rows: slice) -> Floats:
    """The squared mean of the members' root shares: near a geometric mean, without its veto."""
    roots: Floats | float = 0
    for run in voters:
        shares = memberships(run.model, rows)
        columns, topics = _positions(run, groups)
        own = np.zeros((len(shares), len(groups)), np.float32)
        own[:, columns] = np.sqrt(shares[:, topics])
        roots = roots + own
    members = np.array([sum(run.name in group for run in voters) for group in groups], np.float32)
    return divide(np.asarray(roots), members) ** 2


def _support(voters: Sequence[Run], groups: Sequence[Members], rows: slice) -> Floats:
    """The share of the voters whose top topic for a document is in each group."""
    ballots = []
    for run in voters:
        assert run.model.top_topics is not None
        topics = [members.get(run.name, run.model.topic_count) for members in groups]
        ballots.append(run.model.top_topics[rows, None] == topics)
    return np.mean(ballots, axis=0, dtype=np.float32)


def _vectors(corpus: Corpus, rows: slice) -> csr_array:
    """Tf-idf with damped counts, so that one repeated word cannot outvote the rest."""
    assert corpus.counts is not None
    counts = corpus.counts[rows]
    damped = np.minimum(counts.data, 1) + np.log(np.maximum(counts.data, 1))
    return unit_tfidf(csr_array((damped, counts.indices, counts.indptr), counts.shape), corpus.idf)


def _learn(vectors: csr_array, joint: Floats) -> _Words:
    holders = vectors.sign().T
    topics = joint.shape[1]

    def votes_from(placed: Floats) -> Floats:
        tallies = holders @ placed
        # Every topic gets the same number of votes in all, or large ones would swallow the small.
        balanced = divide(tallies, tallies.sum(axis=0)) * (vectors.nnz / topics)
        return distributions(balanced + SMOOTHING / topics)

    votes = votes_from(joint)
    for _ in range(ROUNDS - 1):
        received = vectors @ votes
        lead = divide(received, received.max(axis=1, keepdims=True))
        votes = votes_from(distributions(lead**SHARPNESS))
    return _Words(votes, vectors.T @ joint**2)


def _evidence(words: _Words, vectors: csr_array, own_weight: Floats) -> Floats:
    """A topic's share of a document's votes, lowered where the document is unlike its others.

    The votes only choose among the reliable topics; the cosine notices a document that fits none.
    """
    to_others = (vectors @ words.centres - own_weight).clip(min=0)
    cosine = divide(to_others, np.linalg.norm(words.centres, axis=0))
    return distributions(vectors @ words.votes) * np.sqrt(cosine)
