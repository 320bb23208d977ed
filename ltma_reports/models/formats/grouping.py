"""Sorting the parts in one folder into models, and naming those."""

import re
from collections.abc import Sequence
from dataclasses import dataclass, field
from pathlib import PurePath

from ltma_reports.models.formats.conflicts import conflict, own_topics
from ltma_reports.models.formats.part import Part

_WORD = re.compile(r"[0-9]+|[A-Z]?[^\W\d_A-Z]+|[A-Z]+")


@dataclass(eq=False)
class Group:
    """The parts of one model."""

    parts: list[Part]
    # What its files' names say and the other models' do not.
    words: tuple[str, ...] = ()
    # Files that fit this model and another equally well.
    doubtful: list[str] = field(default_factory=list)


def group_parts(parts: Sequence[Part]) -> list[Group]:
    """The parts are of one family. Two of the same kind belong to different models."""
    named = list(dict.fromkeys(part.model for part in parts))
    # A `model` column with one value may well be missing from the model's other table.
    if len(named) > 1 and (len(named) > 2 or "" not in named or _repeats_kind(parts)):
        by_model = ([part for part in parts if part.model == name] for name in named)
        return [group for same in by_model for group in group_parts(same)]
    if not _repeats_kind(parts):
        return [Group(list(parts))]

    kinds = {part.kind: [other for other in parts if other.kind == part.kind] for part in parts}
    leaders = max(kinds.values(), key=lambda same: (len(same), same[0].has_terms))
    common = set.intersection(*(set(_words(part)) for part in leaders))
    telling = {word for part in leaders for word in _words(part)} - common
    groups = [Group([part], _words(part, telling)) for part in leaders]
    strays = []
    for same in (same for same in kinds.values() if same is not leaders):
        claims = {part: _claims(part, groups, telling) for part in same}
        for part, claimants in claims.items():
            rivals = [other for other in same if other is not part and claims[other] == claimants]
            # Documents inferred later share their model's one file of terms.
            shared = len(same) == 1 and not part.has_documents and not leaders[0].has_terms
            if not claimants:
                strays.append(part)
            elif not rivals and (len(claimants) == 1 or shared):
                for group in claimants:
                    group.parts.append(part)
            else:
                for group in claimants:
                    group.doubtful.append(part.file)
    return groups + (group_parts(strays) if strays else [])


def name_groups(groups: Sequence[Group]) -> list[str]:
    """Short names that tell the models of one folder apart."""
    firsts = [group.parts[0] for group in groups]
    words = ["-".join(group.words) for group in groups]
    sizes = [f"k{max(len(own_topics(part)) for part in group.parts)}" for group in groups]
    options = (
        [max(part.model for part in group.parts) for group in groups],
        [word if re.search(r"[^\d-]", word) else "" for word in words],
        sizes,
        [f"model-{word}" if word else "" for word in words],
        [part.model or PurePath(part.file).stem for part in firsts],
        [f"{part.file}-{part.model}".removesuffix("-") for part in firsts],
    )
    return next(names for names in options if all(names) and len(set(names)) == len(names))


def _repeats_kind(parts: Sequence[Part]) -> bool:
    return len({part.kind for part in parts}) < len(parts)


def _words(part: Part, among: set[str] | None = None) -> tuple[str, ...]:
    words = (word.casefold() for word in _WORD.findall(part.file))
    return tuple(word for word in words if among is None or word in among)


def _claims(part: Part, groups: Sequence[Group], telling: set[str]) -> list[Group]:
    """The groups that the part may belong to: by its name, else by its content."""
    words = _words(part, telling)
    by_name = [group for group in groups if group.words == words]
    if len(by_name) == 1 and (words or not conflict(part, by_name[0].parts[0])):
        return by_name
    fitting = [group for group in groups if not conflict(part, group.parts[0])]
    return [g for g in fitting if own_topics(g.parts[0]) == own_topics(part)] or fitting
