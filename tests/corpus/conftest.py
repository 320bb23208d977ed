import pytest

from ltma_reports.config.corpus import CorpusSettings
from ltma_reports.corpus.load import load_corpus


@pytest.fixture
def read(tmp_path):
    """Loads a corpus from a file of this text or these bytes."""

    def read_(content, name="texts.csv", **settings):
        path = tmp_path / name
        path.write_bytes(content.encode() if isinstance(content, str) else content)
        return load_corpus(CorpusSettings(path=path, **settings))

    return read_


@pytest.fixture
def load():
    """Loads a corpus from Python objects."""
    return lambda data, **settings: load_corpus(CorpusSettings(**settings), data)
