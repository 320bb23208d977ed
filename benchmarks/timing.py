"""Time a whole process, as its user would meet it. Needs Linux or macOS."""

import json
import os
import subprocess
import sys
import time
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path

from benchmarks.data import corpus_path

# The unit of `ru_maxrss`.
PEAK_BYTES = 1 if sys.platform == "darwin" else 1024


@dataclass(frozen=True)
class Cost:
    seconds: float
    peak_bytes: int


def measure(command: Sequence[object], **environment: object) -> Cost:
    variables = os.environ | {name: str(value) for name, value in environment.items()}
    # Installed packages have their bytecode, and compiling it would triple the import times.
    variables.pop("PYTHONDONTWRITEBYTECODE", None)
    start = time.time()
    with subprocess.Popen(
        list(map(str, command)), env=variables, stdout=subprocess.PIPE, stderr=subprocess.STDOUT
    ) as process:
        output = process.stdout.read().decode(errors="replace")
        _, status, usage = os.wait4(process.pid, 0)
    if status:
        raise SystemExit(f"{' '.join(map(str, command))} failed:\n{output}")
    return Cost(time.time() - start, usage.ru_maxrss * PEAK_BYTES)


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
