import re
import subprocess
import sys

import pytest

from tests.support import subject_corpus


@pytest.fixture(scope="session")
def folder(tmp_path_factory):
    """Where the workbench is started."""
    folder = tmp_path_factory.mktemp("workbench")
    subject_corpus(60).to_csv(folder / "nearby.csv", index=False)
    return folder


@pytest.fixture(scope="session")
def address(folder):
    command = [sys.executable, "-m", "ltma_reports", "workbench", "--port", "0"]
    with subprocess.Popen(command, cwd=folder, stdout=subprocess.PIPE, text=True) as server:
        try:
            yield re.search(r"http://\S+", server.stdout.readline())[0]
        finally:
            server.terminate()
