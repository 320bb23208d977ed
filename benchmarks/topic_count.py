"""Whether a sweep recommends the number of topics that a corpus was drawn from."""

from benchmarks.synthetic import draw
from benchmarks.timing import print_head, print_row
from ltma_reports import build

# The true number, documents, mean words a document, and alpha: higher mixes the topics more.
CASES = (
    (3, 300, 60, 0.1),
    (4, 1000, 15, 0.1),
    (5, 500, 40, 0.3),
    (6, 200, 100, 0.1),
    (7, 1000, 30, 0.2),
    (8, 600, 80, 0.5),
    (9, 1500, 12, 0.05),
    (10, 800, 60, 0.1),
    (12, 1000, 40, 0.2),
    (14, 1200, 50, 0.1),
)
TRIED = list(range(2, 18))


def main() -> None:
    models = {name: {"algorithm": name, "topics": TRIED, "seeds": 3} for name in ("lda", "nmf")}
    print_head("True number", "Documents", "Words", "Alpha", "Recommended", "About as good")
    for seed, (topics, documents, length, alpha) in enumerate(CASES):
        texts = draw(
            documents, topics, length=length, alpha=alpha, background=0.4, seed=seed
        ).texts()
        advice = build(texts, models=models, cache=False).study.stability.recommendation
        close = ", ".join(str(count) for count in advice.as_good if count != advice.topics)
        print_row(topics, documents, length, alpha, advice.topics, close)


if __name__ == "__main__":
    main()
