"""Where the outside corpora, model files and peer scripts are."""

import os
from pathlib import Path

SHARED = Path(os.environ.get("LTMA_SHARED", Path(__file__).resolve().parents[2] / "shared"))


def corpus_path(name: str) -> Path:
    path = SHARED / "data" / "corpora" / f"{name}.csv.gz"
    if not path.exists():
        raise SystemExit(f"{path} is missing. Set LTMA_SHARED to the folder of benchmark data.")
    return path
