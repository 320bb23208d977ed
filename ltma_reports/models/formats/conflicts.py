"""Noticing files that lie together but come from different runs."""

from collections.abc import Sequence
from itertools import combinations

import numpy as np

from ltma_reports.errors import InputError
from ltma_reports.models.formats.part import Part
from ltma_reports.models.record import TopicModel
from ltma_reports.models.topic_ids import OUTLIERS

# Files of one run agree wholly, but for ties and rounding.
_AGREEMENT = 0.9


def consistent(parts: Sequence[Part], chosen: str | None) -> tuple[list[Part], list[str]]:
    """The parts that agree, and a note on each that was left out.

    A part gives way to the `chosen` file, or to a majority. Any other conflict is an error.
    """
    found = [(a, b, reason) for a, b in combinations(parts, 2) if (reason := conflict(a, b))]
    kept, notes = list(parts), []
    while found:
        counts = {part: sum(part in entry[:2] for entry in found) for part in kept}
        odd = [part for part, count in counts.items() if count == max(counts.values())]
        against = [b if a.file == chosen else a for a, b, _ in found if chosen in (a.file, b.file)]
        if not against and len(odd) > 1:
            a, b, reason = found[0]
            raise InputError(
                f"{a.file} and {b.file} are not from the same run: {reason}. "
                "Put each model's files in a folder of their own."
            )
        part = (against or odd)[0]
        reason = next(entry[2] for entry in found if part in entry[:2])
        notes.append(f"{part.file} was left out, as it seems to be from another run: {reason}.")
        kept.remove(part)
        found = [entry for entry in found if part not in entry[:2]]
    return kept, notes


def conflict(a: Part, b: Part) -> str | None:
    """How the two differ, if they cannot be of one model."""
    if reason := _topic_conflict(a, b):
        return reason
    if a.has_terms and b.has_terms and not _same_keywords(a, b):
        return "their topics have different keywords"
    if a.has_documents and b.has_documents and not (a.extract or b.extract):
        return _document_conflict(a.alone, b.alone, "state" in (a.kind, b.kind))
    return None


def own_topics(part: Part) -> set[str]:
    return set(part.topics) - {OUTLIERS}


def _topic_conflict(a: Part, b: Part) -> str | None:
    ids_a, ids_b = own_topics(a), own_topics(b)
    extra_a, extra_b = bool(ids_a - ids_b), bool(ids_b - ids_a)
    if not (a.has_topic_ids and b.has_topic_ids):
        extra_a, extra_b = len(ids_a) > len(ids_b), len(ids_b) > len(ids_a)
    shifted = extra_a and extra_b and (not ids_a & ids_b or _one_apart(ids_a, ids_b))
    if not (shifted or (extra_a and b.lists_all_topics) or (extra_b and a.lists_all_topics)):
        return None
    if len(ids_a) != len(ids_b):
        return f"one has {len(ids_a):,} topics and the other {len(ids_b):,}"
    return f"one has a topic '{min(ids_a - ids_b)}' and the other a topic '{min(ids_b - ids_a)}'"


def _one_apart(a: set[str], b: set[str]) -> bool:
    """Whether one counts from 0 and the other from 1."""
    low, high = (a, b) if "0" in a else (b, a)
    return all(map(str.isdecimal, low)) and {str(int(topic) + 1) for topic in low} == high


def _same_keywords(a: Part, b: Part) -> bool:
    # Lists are checked against weights where there are any, since ties fall in any order.
    weighed, listed = (a, b) if a.term_weights is not None and not a.extract else (b, a)
    model, other = weighed.alone, listed.alone
    by_id = a.has_topic_ids and b.has_topic_ids
    positions = {topic: position for position, topic in enumerate(model.topics)}
    agreeing = total = 0
    for position, words in enumerate(other.keywords(10)):
        topic = positions.get(other.topics[position]) if by_id else position
        if topic is None or topic >= model.topic_count or model.empty[topic] or not words:
            continue
        leading = model.topic_keywords(topic, 10)
        words = words[: len(leading)]
        found = set(leading).intersection(words)
        if model.term_weights is not None and leading[-1] in model.term_index:
            weights, columns = model.term_weights[topic], model.term_index
            least = weights[columns[leading[-1]]]
            found |= {word for word in words if word in columns and weights[columns[word]] >= least}
        agreeing, total = agreeing + len(found), total + len(words)
    return agreeing >= _AGREEMENT * total


def _document_conflict(a: TopicModel, b: TopicModel, omits_blank: bool) -> str | None:
    topics_a, topics_b = a.top_topics, b.top_topics
    assert topics_a is not None and topics_b is not None
    if len(topics_a) != len(topics_b) and not omits_blank:
        return f"one has {len(topics_a):,} documents and the other {len(topics_b):,}"
    # Assignments may well differ from the mixtures, and then they win.
    if (a.assignments is None) != (b.assignments is None):
        return None
    if omits_blank and len(topics_a) != len(topics_b) and a.document_ids and b.document_ids:
        return None
    size = min(len(topics_a), len(topics_b))
    ids_a, ids_b = (np.array([*m.topics, ""])[t[:size]] for m, t in ((a, topics_a), (b, topics_b)))
    same = (ids_a == ids_b) | (ids_a == "") | (ids_b == "")
    return None if same.mean() >= _AGREEMENT else "their documents have different topics"
