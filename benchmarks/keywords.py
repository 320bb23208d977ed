"""Non-descriptive keywords on the AP corpus, and two stress tests of the rule that finds them."""

from dataclasses import replace

import numpy as np

from benchmarks.data import corpus_path
from ltma_reports import build
from ltma_reports.analysis.keywords import (
    MIN_LIFT,
    judge_shared_keywords,
    keyword_lifts,
    non_descriptive_share,
)

TOPIC_COUNTS = (20, 100)
SEEDS = (1, 2, 3)
PLAIN_RATIO = 2.5
SIBLINGS = 4
TINY = 5


def fit(topics, seed):
    models = {name: {"algorithm": name, "topics": topics, "seed": seed} for name in ("lda", "nmf")}
    return build(corpus_path("ap"), models=models).study


def shares(study):
    pair = study.pairs["lda", "nmf"]
    flags = judge_shared_keywords(study.keywords, pair)
    complete = [own for own, m in zip(flags, pair.matches, strict=True) if m.type == "complete"]
    of_models = [study.keywords[name].non_descriptive_share for name in ("lda", "nmf")]
    return [*of_models, non_descriptive_share(flags), non_descriptive_share(complete)]


def our_rule(model, topic, words, corpus):
    """1 for a descriptive word, 0 for a generic one, and NaN for one too rare to judge."""
    lists = [words if other == topic else () for other in range(model.topic_count)]
    lifts = np.array(keyword_lifts(model, lists, corpus)[topic], dtype=float)
    return np.where(np.isnan(lifts), np.nan, lifts >= MIN_LIFT)


def plain_rule(model, topic, words, corpus):
    """The share of the topic's documents with the word, against that of all other documents."""
    present = corpus.counts[:, [corpus.term_index[word] for word in words]].toarray() > 0
    inside = model.top_topics == topic
    return present[inside].mean(axis=0) >= PLAIN_RATIO * present[~inside].mean(axis=0)


def regrouped(model, assignments):
    topics = tuple(map(str, range(assignments.max() + 1)))
    return replace(model, topics=topics, mixtures=None, assignments=assignments)


def lost_to_siblings(rule, study):
    """Deal a topic's documents out to several topics. Its subject is the same, so none is ideal."""
    model, random = study.runs["lda"].model, np.random.default_rng(0)
    lost = []
    for topic, words in enumerate(study.keywords["lda"].keywords):
        assignments = model.top_topics.copy()
        rows = np.flatnonzero(assignments == topic)
        siblings = [topic, *range(model.topic_count, model.topic_count + SIBLINGS - 1)]
        assignments[rows] = random.permutation(np.resize(siblings, len(rows)))
        before = rule(model, topic, words, study.corpus) == 1
        lost += list(rule(regrouped(model, assignments), topic, words, study.corpus)[before] == 0)
    return np.mean(lost)


def passed_by_chance(rule, study):
    """Make a topic of a few random documents and the common words that they use most.

    None should pass.
    """
    model, corpus, random = study.runs["lda"].model, study.corpus, np.random.default_rng(0)
    common = np.argsort(-corpus.document_frequencies, kind="stable")[:300]
    passed = []
    for _ in range(20):
        assignments = model.top_topics.copy()
        rows = random.choice(corpus.size, TINY, replace=False)
        assignments[rows] = model.topic_count
        used = np.argsort(-corpus.counts[rows][:, common].sum(axis=0), kind="stable")[:15]
        words = tuple(corpus.terms[column] for column in common[used])
        passed += list(rule(regrouped(model, assignments), model.topic_count, words, corpus) == 1)
    return np.mean(passed)


def generic_in_lda(rule, study):
    model, corpus = study.runs["lda"].model, study.corpus
    lists = enumerate(study.keywords["lda"].keywords)
    return 1 - np.nanmean([rule(model, topic, words, corpus) for topic, words in lists])


def main():
    studies = {topics: [fit(topics, seed) for seed in SEEDS] for topics in TOPIC_COUNTS}
    print("| Topics | LDA | NMF | Shared, all matches | Shared, complete matches |")
    print("|---|---|---|---|---|")
    for topics, own in studies.items():
        means = np.mean([shares(study) for study in own], axis=0)
        print(f"| {topics} | {' | '.join(f'{share:.0%}' for share in means)} |")
    print("\n| Rule | Generic in LDA | Lost to sibling topics | Passed by chance |")
    print("|---|---|---|---|")
    for name, rule in (("Plain ratio", plain_rule), ("Ours", our_rule)):
        errors = (
            np.mean([test(rule, study) for study in studies[TOPIC_COUNTS[0]]])
            for test in (generic_in_lda, lost_to_siblings, passed_by_chance)
        )
        print(f"| {name} | {' | '.join(f'{error:.1%}' for error in errors)} |")


if __name__ == "__main__":
    main()
