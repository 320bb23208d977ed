"""Finding and reading the models at a path, whatever their format."""

from collections.abc import Callable, Sequence
from functools import partial
from os import PathLike
from pathlib import Path

from ltma_reports.config.names import CONSENSUS
from ltma_reports.errors import InputError, suggest
from ltma_reports.limits import MAX_RUNS
from ltma_reports.models.choice import split_choice
from ltma_reports.models.formats.files import ModelFile, folder_files, visible_entries
from ltma_reports.models.formats.grouping import Group, group_parts, name_groups
from ltma_reports.models.formats.merge import merge
from ltma_reports.models.formats.part import Part
from ltma_reports.models.formats.refused import is_pickle, refusal
from ltma_reports.models.formats.registry import Format, format_of
from ltma_reports.models.formats.saved import is_saved_model, read_saved_model
from ltma_reports.models.record import TopicModel
from ltma_reports.wording import listed

# Each model's name within the path ("" for the only one), and the call that reads it.
Found = dict[str, Callable[[], TopicModel]]
_DEEPEST = 3
_SIMPLEST = (
    "The simplest model is a keywords.csv with the columns topic, term and, optionally, weight; "
    "docs/models.md lists the other formats."
)


def read_models(
    path: str | PathLike[str], *, name: str | None = None, select: str | None = None
) -> dict[str, TopicModel]:
    """The models in a folder, or the model that a file belongs to, by name.

    `select`, or `PATH#MODEL`, picks one of several. One model is called `name`, by default after
    the path; several are called `name-MODEL`, or just `MODEL`.
    """
    path, choice = split_choice(Path(path).expanduser())
    select = choice or select
    shown = path.resolve().name
    if not path.exists():
        raise InputError(f"There is no file or folder {shown}. Check the model's path.")
    found = _in_folder(path, _DEEPEST) if path.is_dir() else _of_file(path)
    if not found:
        raise InputError(_why_none(path, shown))
    if select is not None:
        return {name or select: _selected(found, select, shown)()}
    # A report's consensus is made of its other models, and would agree with them by design.
    if len(found) > 1 and any(is_saved_model(p / CONSENSUS) for p in (path, path / "models")):
        found.pop(CONSENSUS, None)
    if len(found) == 1:
        [(own, read)] = found.items()
        return {name or own or (shown if path.is_dir() else _stem(shown)): read()}
    if len(found) > MAX_RUNS:
        raise InputError(
            f"{shown} holds {len(found):,} models, past the limit of {MAX_RUNS}. "
            f"{_how_to_pick(shown, found)}"
        )
    return {f"{name}-{own}" if name else own: read() for own, read in found.items()}


def _stem(name: str) -> str:
    return Path(name.removesuffix(".gz")).stem


def _selected(found: Found, select: str, shown: str) -> Callable[[], TopicModel]:
    if select in found:
        return found[select]
    if list(found) == [""]:
        raise InputError(f"{shown} holds a single model, not one named '{select}'. Give no name.")
    raise InputError(
        f"{shown} has no model '{select}'. {suggest(select, found)} {_how_to_pick(shown, found)}"
    )


def _how_to_pick(shown: str, found: Found) -> str:
    first = next(iter(found))
    return f"Name one as {shown}#{first}, or in a config as {{path: {shown}, model: {first}}}."


def _in_folder(folder: Path, depth: int) -> Found:
    if is_saved_model(folder):
        return {"": partial(read_saved_model, folder)}
    # A report's folder also has its models' keywords as tables, but models/ has them whole.
    reported = folder / "models"
    if reported.is_dir() and any(map(is_saved_model, visible_entries(reported))):
        return _in_folder(reported, 1)

    files = folder_files(folder)
    # A pickled model may keep its large arrays beside it, and they alone are no model.
    pickles = tuple(f"{file.name}." for file in files if is_pickle(file))
    files = [file for file in files if not file.name.startswith(pickles)]
    groups = _groups([(file, layout) for file in files if (layout := format_of(file))])
    if pickles and not any(part.has_terms for group in groups for part in group.parts):
        groups = []
    if doubt := next((group for group in groups if group.doubtful), None):
        raise InputError(
            f"{folder.resolve().name} holds several models, and nothing tells which of them "
            f"{listed(doubt.doubtful)} belongs to. Put each model's files in a folder of their "
            "own, or give them a word in common, as in keys-a.txt and documents-a.txt."
        )
    if groups or not depth:
        return _named(groups)
    return {
        f"{entry.name}-{own}" if own else entry.name: read
        for entry in visible_entries(folder)
        if entry.is_dir()
        for own, read in _in_folder(entry, depth - 1).items()
    }


def _of_file(path: Path) -> Found:
    """The file's model, together with the files beside it that belong to the same one."""
    if is_saved_model(path.parent) and path.suffix in (".json", ".parquet"):
        return {"": partial(read_saved_model, path.parent)}
    files = folder_files(path.parent)
    file = next((other for other in files if other.path.samefile(path)), ModelFile(path, files))
    file.chosen = True
    if (layout := format_of(file)) is None:
        return {}
    parts, unread = layout.read(file), []
    for other in (other for other in files if other is not file):
        theirs = None
        try:
            if (theirs := format_of(other)) and theirs.FAMILY == layout.FAMILY:
                parts += theirs.read(other)
        except InputError:
            unread += [other.name] if theirs else []
    groups = [g for g in group_parts(parts) if any(p.file == file.name for p in g.parts)]
    if not groups and any(part.file == file.name for part in parts):
        groups = [Group([part]) for part in parts if part.file == file.name]
    return _named(groups, file.name, unread)


def _groups(files: Sequence[tuple[ModelFile, Format]]) -> list[Group]:
    families: dict[str, list[Part]] = {}
    for file, layout in files:
        families.setdefault(layout.FAMILY, []).extend(layout.read(file))
    return [group for parts in families.values() if parts for group in group_parts(parts)]


def _named(groups: Sequence[Group], chosen: str | None = None, unread: Sequence[str] = ()) -> Found:
    names = name_groups(groups) if len(groups) != 1 else [max(p.model for p in groups[0].parts)]
    found: Found = {}
    for name, group in zip(names, groups, strict=True):
        notes = [
            f"{file} could belong to another model, and was left out." for file in group.doubtful
        ]
        if not any(part.has_documents for part in group.parts):
            notes += [f"{file} could not be read, and was left out." for file in unread]
        found[name] = partial(merge, group.parts, chosen, notes)
    return found


def _why_none(path: Path, shown: str) -> str:
    files = folder_files(path) if path.is_dir() else [ModelFile(path)]
    if reason := next(filter(None, map(refusal, files)), None):
        return reason
    if path.is_dir():
        return f"{shown} holds no topic model in a known format. {_SIMPLEST}"
    return (
        f"{shown} is not part of a topic model in a known format. If it holds the texts, give it "
        f"as the corpus (--corpus). {_SIMPLEST}"
    )
