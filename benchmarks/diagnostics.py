"""A header planted in BBC articles, and what the diagnostics say of untouched corpora."""

import sys

import numpy as np
import pandas as pd

from benchmarks.data import corpus_path
from ltma_reports import build

SEEDS = (1, 2, 3)
WITH_HEADER, CUT_SHORT = 0.25, 0.25
SHORT_WORDS = (15, 60)
HEADER = (
    "Meridian Newswire syndicated bulletin {number}, filed {day}/03/2005\n"
    "Slug: {slug}\n"
    "Copyright Meridian Newswire. All rights reserved. Subscribers may not republish, "
    "rewrite or redistribute this dispatch without written permission from the syndication desk.\n"
)
KINDS = (
    "boilerplate",
    "bridging",
    "duplicates",
    "generic-concept",
    "twin-topics",
    "catch-all",
    "catch-all-cluster",
)
CORPORA = ("six_books", "bbc", "ap", "debates2016", "reuters_r52", "20ng", "healthtweets")


def planted(seed):
    """The articles, a quarter with a header; and the rows of the quarter of those cut short."""
    table = pd.read_csv(corpus_path("bbc"), keep_default_na=False)
    random = np.random.default_rng(seed)
    headed = random.permutation(len(table))[: round(WITH_HEADER * len(table))]
    short = set(headed[: round(CUT_SHORT * len(headed))].tolist())
    for row in headed:
        text = table.text[row]
        if row in short:
            text = " ".join(text.split()[: random.integers(*SHORT_WORDS)])
        number, day = random.integers(1000, 9999), random.integers(1, 29)
        table.loc[row, "text"] = HEADER.format(number=number, day=day, slug=text.split()[0]) + text
    return table, short


def raised(result):
    return {finding.kind: finding for finding in result.findings if finding.kind in KINDS}


def header_topics(study):
    """The topics whose first ten keywords are mostly the header's."""
    return {
        (name, topic)
        for name in ("lda", "nmf")
        for topic, words in enumerate(study.runs[name].model.keywords(10))
        if sum(word in HEADER.lower().replace(",", " ").split() for word in words) > 5
    }


def trial(seed):
    table, short = planted(seed)
    result = build(table)
    findings = raised(result)
    boilerplate, bridging = findings["boilerplate"], findings["bridging"]
    named, expected = set(boilerplate.evidence.topics), header_topics(result.study)
    found = set(bridging.evidence.documents)

    def left(remedy):
        kinds = raised(build(table, **remedy["corpus"])).keys() & {"boilerplate", "bridging"}
        return ", ".join(sorted(kinds)) or "neither"

    return [
        seed,
        f"{len(named & expected)} of {len(expected)}, and {len(named - expected)} other",
        f"{len(found & short) / len(found):.2f}",
        f"{len(found & short) / len(short):.2f}",
        *map(left, (boilerplate.quoting_remedy, boilerplate.remedy, bridging.remedy)),
    ]


def main(corpora):
    print(
        "| Seed | Header topics named | Precision | Recall | Left after `strip` "
        "| After `stop_words` | After `min_length` |\n" + "|---" * 7 + "|"
    )
    for seed in SEEDS:
        print(f"| {' | '.join(map(str, trial(seed)))} |", flush=True)
    print("\n| Corpus | Raised |\n|---|---|")
    for name in corpora:
        print(f"| {name} | {', '.join(raised(build(corpus_path(name)))) or 'none'} |", flush=True)


if __name__ == "__main__":
    main(sys.argv[1:] or CORPORA)
