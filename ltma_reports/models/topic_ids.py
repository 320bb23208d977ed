"""Topic ids as other tools write them, brought to one spelling."""

from typing import Any

# The topic id under which BERTopic and clustering libraries file their outliers.
OUTLIERS = "-1"
_NO_TOPIC = {OUTLIERS, "", "NA", "<NA>", "nan", "NaN", "None"}


def topic_id(value: object) -> str:
    """An id as text. pandas writes whole numbers as `3.0` in a column that has blanks."""
    text = str(value).strip()
    whole = text[:-2]
    return whole if text[-2:] in (".0", ",0") and whole.lstrip("-").isdigit() else text


def topic_ids(values: Any) -> list[str]:
    """The ids as text, with OUTLIERS for every spelling of "no topic"."""
    items = values.tolist() if hasattr(values, "tolist") else list(values)
    ids = {value: topic_id(value) for value in set(items)}
    return [OUTLIERS if ids[value] in _NO_TOPIC else ids[value] for value in items]
