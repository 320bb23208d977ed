import numpy as np
import pandas as pd

from ltma_reports import compare
from tests.support import SUBJECTS


def adapted(source, corpus=None):
    """The model with its rows joined to the corpus's."""
    return compare({"live": source}, corpus).study.runs["live"].model


def assert_follows_the_subjects(model, corpus):
    """Documents are in a topic whose keywords are their subject's; blank ones are in none."""
    topics = model.top_topics
    blank = ~corpus["text"].str.contains(r"\w").to_numpy()
    np.testing.assert_array_equal(topics < 0, blank)
    fits = [
        not set(model.topic_keywords(topic, 10)).isdisjoint(SUBJECTS[label].split()[:2])
        for topic, label in zip(topics[~blank], corpus["label"][~blank], strict=True)
    ]
    assert np.mean(fits) > 0.9
    assert pd.Series(topics[~blank]).nunique() >= 3
