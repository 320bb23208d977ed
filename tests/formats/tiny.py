"""One small model with known answers, to be written in every format."""

import numpy as np

from ltma_reports import TopicModel, compare
from ltma_reports.models.formats.read import read_models

KEYWORDS = [
    ("whale", "ship", "wave", "café"),
    ("butter", "flour", "oven", "salt"),
    ("judge", "jury", "trial", "oath"),
]
TERMS = sorted(word for words in KEYWORDS for word in words)
# (3, 12): each topic's own words occur 40, 30, 20 and 10 times.
COUNTS = np.array([[40 - 10 * w.index(t) if t in w else 0 for t in TERMS] for w in KEYWORDS])
WEIGHTS = (COUNTS + 0.01) / (COUNTS + 0.01).sum(axis=1, keepdims=True)
TOPICS = [0, 1, 2, 2, 1, 0, 0, 2, 1, 1]
MIXTURES = np.array([np.roll([0.7, 0.2, 0.1], topic) for topic in TOPICS])
IDS = [f"d{row}" for row in range(len(TOPICS))]
TEXTS = [" ".join([*KEYWORDS[topic], "x" * (row + 3)]) for row, topic in enumerate(TOPICS)]


def model(**changes):
    parts = {"term_weights": WEIGHTS, "terms": TERMS, "mixtures": MIXTURES, "document_ids": IDS}
    return TopicModel.from_arrays(**parts | changes)


def lines(rows, separator=","):
    return "".join(separator.join(map(str, row)) + "\n" for row in rows)


def keyword_rows(ids=(0, 1, 2), keywords=KEYWORDS):
    rows = [
        (topic, word, round(0.4 - rank / 10, 1))
        for topic, words in zip(ids, keywords, strict=True)
        for rank, word in enumerate(words)
    ]
    return [("topic", "term", "weight"), *rows]


def document_rows(ids=(0, 1, 2), documents=IDS, mixtures=MIXTURES):
    rows = [
        (name, topic, weight)
        for name, row in zip(documents, mixtures, strict=True)
        for topic, weight in zip(ids, row, strict=True)
    ]
    return [("document", "topic", "weight"), *rows]


def write(folder, files):
    """Files from text, bytes or rows."""
    folder.mkdir(parents=True, exist_ok=True)
    for name, content in files.items():
        text = lines(content) if isinstance(content, list) else content
        (folder / name).write_bytes(text.encode() if isinstance(text, str) else text)
    return folder


def plain(folder, keywords=None, documents=None):
    tables = {"keywords.csv": keywords or keyword_rows()}
    return write(folder, tables | {"documents.csv": documents or document_rows()})


def read(path):
    [only] = read_models(path).values()
    return only


def against_clean(source, corpus=None, **settings):
    return compare({"given": source, "clean": model()}, corpus, cache=False, **settings)


def matched(result):
    return sorted(result.matches[["topic_a", "topic_b", "type"]].itertuples(False, None))


def perfect(ids=(0, 1, 2), kind="complete"):
    return sorted((str(topic), str(place), kind) for place, topic in enumerate(ids))


def said(result):
    return " ".join(f"{finding.headline} {finding.detail}" for finding in result.findings)


def assert_is_the_model(found, *, mixtures=True, ids=None, first=0):
    assert found.topics == tuple(str(first + topic) for topic in range(3))
    assert found.keywords(4) == KEYWORDS
    assert found.top_topics.tolist() == TOPICS
    assert (found.document_ids and list(found.document_ids)) == ids
    if mixtures:
        np.testing.assert_allclose(found.mixtures, MIXTURES, atol=1e-4)
