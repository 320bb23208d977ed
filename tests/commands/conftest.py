from dataclasses import dataclass

import pytest

from ltma_reports import cli
from tests.support import subject_corpus


@dataclass
class Ran:
    status: int
    out: str
    err: str


@pytest.fixture
def run(tmp_path, monkeypatch, capsys):
    """Runs a command in an empty folder that holds `texts.csv`."""
    monkeypatch.chdir(tmp_path)
    subject_corpus().to_csv("texts.csv", index=False)

    def run_(*arguments):
        capsys.readouterr()
        status = cli.run([str(argument) for argument in arguments])
        return Ran(status, *capsys.readouterr())

    return run_
