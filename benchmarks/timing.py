"""Time a whole process, as its user would meet it. Needs Linux or macOS."""

import json
import os
import subprocess
import sys
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path

from benchmarks.data import corpus_path

# The unit of `ru_maxrss`.
PEAK_BYTES = 1 if sys.platform == "darwin" else 1024
# A process inherits its parent's peak memory, so a small one stands between.
_LAUNCHER = """
import resource, subprocess, sys, time
start = time.time()
subprocess.run(sys.argv[1:], stdout=sys.stderr, check=True)
print([start, time.time(), resource.getrusage(resource.RUSAGE_CHILDREN).ru_maxrss])
"""


@dataclass(frozen=True)
class Cost:
    started: float
    seconds: float
    peak_bytes: int


def measure(command: Sequence[object], **environment: object) -> Cost:
    variables = os.environ | {name: str(value) for name, value in environment.items()}
    # Installed packages have their bytecode, and compiling it would triple the import times.
    variables.pop("PYTHONDONTWRITEBYTECODE", None)
    launch = [sys.executable, "-c", _LAUNCHER, *map(str, command)]
    done = subprocess.run(launch, env=variables, capture_output=True, text=True)
    if done.returncode:
        raise SystemExit(f"{' '.join(map(str, command))} failed:\n{done.stderr}")
    start, end, peak = json.loads(done.stdout)
    return Cost(start, end - start, peak * PEAK_BYTES)


def write_config(folder: Path, corpus: str | Path, topics: int = 20, **sections: object) -> Path:
    """A config for LDA and NMF, as the peers' scripts fit."""
    path = corpus if isinstance(corpus, Path) else corpus_path(corpus)
    models = {name: {"algorithm": name, "topics": topics} for name in ("lda", "nmf")}
    config = folder / "config.yaml"
    config.write_text(json.dumps({"corpus": str(path), "models": models, **sections}), "utf-8")
    return config


def build(config: Path, cache: Path) -> Cost:
    """Build into the folder `report` beside the config."""
    command = [
        sys.executable,
        "-m",
        "ltma_reports",
        "build",
        config,
        "-o",
        config.parent / "report",
    ]
    return measure(command, LTMA_REPORTS_CACHE=cache)


def print_row(*cells: object) -> None:
    print("|", " | ".join(map(str, cells)), "|", flush=True)


def print_head(*titles: str) -> None:
    print()
    print_row(*titles)
    print("|" + "---|" * len(titles))
