"""Run a peer's script unchanged, then save its fitted models for scoring.

PEER_PYTHON peer_runner.py RECORD.json SCRIPT CSV K OUTDIR

This runs in the peers' environment, so it imports nothing of ours. The clock and the peak memory
are read when the script ends, before its models are touched.
"""

import json
import resource
import runpy
import sys
import time
from pathlib import Path
from typing import Any

KEYWORDS = 10


def run_script() -> dict[str, Any]:
    """Run the script in sys.argv, and give the local variables that its `main` ended with."""
    variables: dict[str, Any] = {}

    def print_and_look(*args: Any, **kwargs: Any) -> None:
        # Both scripts end `main` with a print. Unlike a trace function, this costs them nothing.
        caller = sys._getframe(1)
        if caller.f_code.co_name == "main":
            variables.update(caller.f_locals)
        print(*args, **kwargs)

    runpy.run_path(sys.argv[0], {"print": print_and_look}, run_name="__main__")
    return variables


def describe(variables: dict[str, Any], name: str) -> dict[str, Any]:
    """One model's keywords, the CSV rows that it kept, and their top topics."""
    import numpy as np

    model = variables[name]
    if "vectorizer" in variables:
        vectorizer = variables["vectorizer"]
        terms, weights = vectorizer.get_feature_names_out(), model.components_
        rows = np.flatnonzero(vectorizer.transform(variables["texts"]).getnnz(axis=1))
        mixtures = variables[f"{name}_docs"]
    else:
        terms, weights = model.vocabulary, np.asarray(model.topic_word)
        rows, mixtures = variables["corpus"].kept_indices, np.asarray(model.doc_topic)
    return {
        "keywords": np.asarray(terms)[np.argsort(-weights, axis=1)[:, :KEYWORDS]].tolist(),
        "rows": np.asarray(rows).tolist(),
        "top_topics": mixtures.argmax(axis=1).tolist(),
    }


def main() -> None:
    record = Path(sys.argv[1])
    sys.argv = sys.argv[2:]
    variables = run_script()
    ended, peak = time.time(), resource.getrusage(resource.RUSAGE_SELF).ru_maxrss
    models = {name: describe(variables, name) for name in ("lda", "nmf")}
    record.write_text(json.dumps({"ended": ended, "peak": peak, "models": models}), "utf-8")


if __name__ == "__main__":
    main()
