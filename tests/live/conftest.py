import pytest

from tests.support import subject_corpus


@pytest.fixture(scope="session")
def corpus():
    """Four subjects; the texts in rows 2 and 5 have no word that any model knows."""
    frame = subject_corpus(80)
    frame.loc[[2, 5], "text"] = ["", "?"]
    return frame


@pytest.fixture(scope="session")
def tokens(corpus):
    return corpus["text"].str.lower().str.findall(r"\w+").tolist()
