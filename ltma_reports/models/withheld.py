"""`strip` patterns may quote documents, so a model saved without text holds only their hashes."""

import hashlib
from collections.abc import Mapping, Sequence
from dataclasses import replace
from typing import Any

from ltma_reports.corpus.record import Corpus
from ltma_reports.models.record import TopicModel
from ltma_reports.wording import counted

_PREFIX = "withheld:"


def hashed(patterns: Sequence[str]) -> tuple[str, ...]:
    return tuple(
        pattern
        if pattern.startswith(_PREFIX)
        else _PREFIX + hashlib.sha256(pattern.encode()).hexdigest()[:16]
        for pattern in patterns
    )


def withhold_patterns(tokenisation: Mapping[str, Any]) -> Mapping[str, Any]:
    if not tokenisation.get("strip"):
        return tokenisation
    return {**tokenisation, "strip": list(hashed(tokenisation["strip"]))}


def restore_patterns(model: TopicModel, corpus: Corpus | None) -> TopicModel:
    """The model with its withheld patterns found again among the corpus's own, or with a note."""
    origin = model.origin
    saved = origin.tokenisation.get("strip", ())
    if corpus is None or not any(pattern.startswith(_PREFIX) for pattern in saved):
        return model
    current = corpus.tokenisation.get("strip", ())
    known = dict(zip(hashed(current), current, strict=True))
    patterns = [known.get(pattern, pattern) for pattern in saved]
    notes = origin.notes
    if lost := sum(pattern.startswith(_PREFIX) for pattern in patterns):
        note = (
            f"It was fitted with {counted(lost, 'withheld `strip` pattern')} that this config "
            "lacks, so new documents are counted with that text left in."
        )
        notes = tuple(dict.fromkeys([*notes, note]))
    tokenisation = {**origin.tokenisation, "strip": patterns}
    return replace(model, origin=replace(origin, tokenisation=tokenisation, notes=notes))
