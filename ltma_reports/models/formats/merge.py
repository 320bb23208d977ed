"""Putting the parts of one model together."""

from collections.abc import Sequence
from dataclasses import replace
from typing import Any

import numpy as np

from ltma_reports.arrays import Floats
from ltma_reports.errors import InputError
from ltma_reports.models.assemble import assemble
from ltma_reports.models.formats.conflicts import consistent, own_topics
from ltma_reports.models.formats.part import DOCUMENT_FIELDS, Part
from ltma_reports.models.record import MAX_KEYWORDS, Origin, TopicModel
from ltma_reports.wording import natural_key

_BY_TOPIC = {"term_weights": 0.0, "mixtures": 0.0, "keywords": (), "topic_names": ""}


def merge(
    parts: Sequence[Part], chosen: str | None = None, notes: Sequence[str] = ()
) -> TopicModel:
    """One model from all the parts that agree. `chosen` is the file that the user named."""
    parts, left_out = consistent(parts, chosen)
    # Files made for one purpose say more than an extract or a sampler's state.
    parts = sorted(parts, key=lambda part: (part.extract, part.kind in ("state", "diagnostics")))
    topics = _all_topics(parts)
    givers = {
        field: giver
        for field in (*_BY_TOPIC, "assignments")
        if (giver := next((part for part in parts if _gives(part, field)), None))
    }
    if "term_weights" in givers:
        givers["terms"] = givers["term_weights"]
        if "keywords" in givers and givers["keywords"].extract and not givers["terms"].extract:
            del givers["keywords"]
    for field in ("document_ids", "texts"):
        holders = (part for part in parts if _gives(part, field) and _same_rows(part, givers))
        if holder := next(holders, None):
            givers[field] = holder

    arguments = {field: _for_topics(part, field, topics) for field, part in givers.items()}
    if "mixtures" in givers and "assignments" in givers:
        _align_assignments(arguments, givers)
    if (prior := next((p.prior for p in parts if p.prior is not None), None)) is not None:
        arguments["mixtures"] = _without_prior(arguments.get("mixtures"), prior)
    all_notes = (*notes, *left_out, *(note for part in parts for note in part.notes))
    model = assemble(
        **arguments,
        topics=topics,
        origin=Origin(parts[0].description, notes=tuple(dict.fromkeys(all_notes))),
        sources={"topics": parts[0].file} | {f: part.source(f) for f, part in givers.items()},
    )
    model = _with_full_keywords(model, givers.get("keywords") is not givers.get("term_weights"))
    if model.top_topics is None and model.empty.all():
        raise InputError(
            f"{parts[0].file} gives no topic any keywords or documents, so there is nothing to "
            "compare. Add the model's other files, or export it again."
        )
    return model


def _gives(part: Part, field: str) -> bool:
    value = getattr(part, field)
    return value is not None and (field != "topic_names" or any(value))


def _same_rows(part: Part, givers: dict[str, Part]) -> bool:
    """Whether the part's documents are those of the mixtures or assignments that are used."""
    used = [givers[field] for field in ("mixtures", "assignments") if field in givers]
    return part in used or (not part.extract and part.kind != "state")


def _all_topics(parts: Sequence[Part]) -> list[str]:
    with_ids = [part for part in parts if part.has_topic_ids]
    if len(parts) == 1 or not with_ids:
        return list(parts[0].topics)
    topics = sorted(set().union(*map(own_topics, with_ids)), key=natural_key)
    for part in parts:
        if not part.has_topic_ids and len(part.topics) != len(topics):
            if not set(topics) <= set(part.topics):
                raise InputError(
                    f"{part.file} has {len(part.topics):,} topics, but {with_ids[0].file} has "
                    f"{len(topics):,}. Check that both are whole and come from the same run."
                )
            return list(part.topics)
    return topics


def _for_topics(part: Part, field: str, topics: list[str]) -> Any:
    """The part's field, with an entry for each of the model's topics in their order."""
    value = getattr(part, field)
    if field not in _BY_TOPIC or not part.has_topic_ids or list(part.topics) == topics:
        return value
    # Validated alone first, so that a repeated id is an error and not a lost topic.
    positions = {topic: position for position, topic in enumerate(part.topics)}
    if len(positions) < len(part.topics):
        _ = part.alone
    order = [positions.get(topic, -1) for topic in topics]
    if field in ("keywords", "topic_names"):
        return [value[position] if position >= 0 else _BY_TOPIC[field] for position in order]
    by_topic = value.T if field == "mixtures" else value
    arranged = by_topic[order]
    arranged[np.array(order) < 0] = 0
    return arranged.T if field == "mixtures" else arranged


def _align_assignments(arguments: dict[str, Any], givers: dict[str, Part]) -> None:
    """Two files that both name their documents may list them in different orders."""
    mixed, assigned = givers["mixtures"], givers["assignments"]
    if mixed is assigned or mixed.document_ids is None or assigned.document_ids is None:
        return
    topics = dict(zip(assigned.document_ids, arguments["assignments"], strict=True))
    if missing := [name for name in mixed.document_ids if name not in topics]:
        raise InputError(
            f"{len(missing):,} documents of {mixed.file} are not in {assigned.file}. "
            "Check that both come from the same run."
        )
    arguments["assignments"] = [topics[name] for name in mixed.document_ids]
    arguments |= mixed.arguments(DOCUMENT_FIELDS[2:])


def _without_prior(mixtures: Floats | None, prior: Floats) -> Floats | None:
    """Zeros for the documents without words, whose mixture is just the prior."""
    if mixtures is None or not (mixtures.shape[1] == len(prior) > 1 and prior.any()):
        return mixtures
    blank = np.isclose(mixtures, prior / prior.sum(), rtol=1e-3, atol=0).all(axis=1)
    return np.where(blank[:, None], 0, mixtures)


def _with_full_keywords(model: TopicModel, lengthen: bool) -> TopicModel:
    """Continue from the weights the lists that are empty or, with `lengthen`, merely short."""
    if model.ranked_terms is None or model.term_weights is None:
        return model
    weighed = replace(model, ranked_terms=None).keywords(MAX_KEYWORDS)
    lists = [
        tuple(dict.fromkeys((*listed, *more)))[:MAX_KEYWORDS] if lengthen or not listed else listed
        for listed, more in zip(model.ranked_terms, weighed, strict=True)
    ]
    return replace(model, ranked_terms=tuple(lists))
