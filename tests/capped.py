"""Runs a build in a process with little memory and time."""

import os
import subprocess
import sys

import pytest

CAPPED = """
import resource, sys
resource.setrlimit(resource.RLIMIT_DATA, (700_000_000,) * 2)
resource.setrlimit(resource.RLIMIT_CPU, (30,) * 2)
from ltma_reports.cli import main
main()
"""
only_on_linux = pytest.mark.skipif(sys.platform != "linux", reason="only Linux caps memory")


def refusal(path):
    """The message with which a build refuses this file."""
    done = subprocess.run(
        [sys.executable, "-c", CAPPED, "build", path.name],
        cwd=path.parent,
        capture_output=True,
        text=True,
        # BLAS reserves memory for each core.
        env=os.environ | {"OPENBLAS_NUM_THREADS": "1"},
    )
    assert done.returncode == 2 and f"Error: {path.name}" in done.stderr, done.stderr
    assert not (path.parent / "reports").exists()
    return done.stderr
