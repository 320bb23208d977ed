"""Time and memory, stage by stage, on corpora drawn from known topics.

python -m benchmarks.scale [CASE...]
"""

import json
import sys
import tempfile
import time
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path

from benchmarks.timing import measure, print_head, print_row, write_config
from ltma_reports.progress import Advance, Progress

# Documents, mean words a document, and topics.
CASES = {
    "10k": (10_000, 20, 20),
    "100k": (100_000, 20, 20),
    "1M": (1_000_000, 20, 20),
    "long": (200, 100_000, 20),
    "500-topics": (20_000, 100, 500),
}


class Stopwatch(Progress):
    def __init__(self) -> None:
        self.seconds: dict[str, float] = {}

    @contextmanager
    def task(self, description: str, steps: int | None = None) -> Iterator[Advance]:
        start = time.perf_counter()
        yield lambda: None
        self.seconds[description.split()[0]] = time.perf_counter() - start


def build_and_record(config: Path) -> None:
    """Runs in a process of its own, whose peak memory is the build's."""
    from ltma_reports.analysis.agreement import agreement
    from ltma_reports.config.load import load_config
    from ltma_reports.pipeline import Job, run

    stopwatch = Stopwatch()
    result = run(Job(load_config(config), "scale"), progress=stopwatch)
    result.save(config.parent / "report")
    labels = result.study.corpus.labels.codes
    scores = [agreement(model.top_topics, labels).nmi for model in result.models.values()]
    record = {"stages": stopwatch.seconds, "page": result.page.size, "nmi": scores}
    config.with_suffix(".json").write_text(json.dumps(record), "utf-8")


def measure_cases(names: Sequence[str]) -> None:
    for number, name in enumerate(names):
        documents, length, topics = CASES[name]
        with tempfile.TemporaryDirectory() as folder:
            corpus = Path(folder) / "corpus.csv"
            sizes = ["--documents", documents, "--length", length, "--topics", topics]
            measure([sys.executable, "-m", "benchmarks.synthetic", corpus, *sizes])
            config = write_config(Path(folder), corpus, topics)
            cost = measure([sys.executable, "-m", "benchmarks.scale", "--build", config])
            record = json.loads(config.with_suffix(".json").read_text("utf-8"))
        if number == 0:
            print_head("Case", *record["stages"], "Whole", "Peak MB", "Page MB", "NMI (LDA, NMF)")
        print_row(
            name,
            *(f"{seconds:.1f}" for seconds in (*record["stages"].values(), cost.seconds)),
            f"{cost.peak_bytes / 1e6:,.0f}",
            f"{record['page'] / 1e6:.1f}",
            ", ".join(f"{score:.2f}" for score in record["nmi"]),
        )


if __name__ == "__main__":
    if sys.argv[1:2] == ["--build"]:
        build_and_record(Path(sys.argv[2]))
    else:
        measure_cases(sys.argv[1:] or list(CASES))
