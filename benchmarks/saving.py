"""How long one model takes to save and to read again: `python -m benchmarks.saving`."""

from pathlib import Path
from tempfile import TemporaryDirectory
from timeit import repeat

import numpy as np

from ltma_reports import TopicModel
from ltma_reports.models.formats.saved import model_files, read_saved_model

TOPICS, TERMS = 20, 30_000


def measure(documents: int, folder: Path) -> str:
    rng = np.random.default_rng(0)
    ids = [f"document-{number}" for number in range(documents)]
    model = TopicModel.from_arrays(
        rng.random((TOPICS, TERMS)),
        [f"term{number}" for number in range(TERMS)],
        rng.random((documents, TOPICS)),
        document_ids=ids,
        texts=ids,
    )

    def save() -> int:
        return sum((folder / name).write_bytes(data) for name, data in model_files(model).items())

    saving = min(repeat(save, number=1, repeat=3))
    reading = min(repeat(lambda: read_saved_model(folder), number=1, repeat=3))
    return f"| {documents:,} | {saving:.3f} s | {reading:.3f} s | {save() / 1e6:.1f} MB |"


def main() -> None:
    print(f"{TOPICS} topics, {TERMS:,} terms, best of 3\n")
    print("| Documents | Save | Read | Size |\n|---|---|---|---|")
    with TemporaryDirectory() as folder:
        for documents in (19_000, 1_000_000):
            print(measure(documents, Path(folder)))


if __name__ == "__main__":
    main()
