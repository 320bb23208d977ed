"""The limits on a model from outside."""

from ltma_reports.errors import InputError
from ltma_reports.limits import MAX_DOCUMENTS, MAX_MODEL_CELLS, MAX_TOPICS


def check_size(rows: int, topics: int, source: str) -> None:
    """Refuse a matrix of so many documents or terms by so many topics, before it is made."""
    for size, limit, noun in (
        (topics, MAX_TOPICS, "topics"),
        (rows, MAX_DOCUMENTS, "documents or terms"),
        (rows * topics, MAX_MODEL_CELLS, "weights"),
    ):
        if size > limit:
            raise InputError(
                f"{source}: {size:,} {noun} are past the limit of {limit:,}. Use a smaller model."
            )
