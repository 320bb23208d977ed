"""Writing a set of files all together or not at all, and never over a file of the user's.

A folder's manifest lists what the last build wrote, with checksums. A file is ours only while it
still has its checksum, has a name that we could have given it, and is reached through no link.
"""

import hashlib
import json
import os
import re
import shutil
import tempfile
from collections.abc import Collection, Iterable, Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from ltma_reports.config.names import folded
from ltma_reports.errors import InputError
from ltma_reports.wording import listed

GENERATOR = "ltma-reports"
FORMAT = 1
STAGING = ".ltma-reports-"
_DOCUMENT_SUFFIXES = (".pdf", ".docx", ".xlsx", ".png", ".eml", ".zip")
_PART = r"[^./\\:\0][^/\\:\0]*"
_REPORT_FILE = (
    rf"index\.html|summary\.md|report\.eml|data/{_PART}\.(csv|json|xml|graphml)"
    rf"|(data|models)/{_PART}/{_PART}"
)


@dataclass(frozen=True)
class Layout:
    """One kind of output folder."""

    manifest: str
    # Matches every name that a build may write there.
    names: str
    # The files that every build writes.
    always: tuple[str, ...] = ()


REPORT = Layout("data/summary.json", _REPORT_FILE, ("index.html", "summary.md", "data/matches.csv"))
SITE = Layout("site.json", rf"index\.html|{_PART}/({_REPORT_FILE})", ("index.html",))
BASELINE = Layout("accepted.json", _PART, ("model.json",))


def with_manifest(
    files: Mapping[str, bytes], layout: Layout, content: Mapping[str, Any]
) -> dict[str, bytes]:
    """The files, and a manifest that holds `content` and their checksums."""
    checksums = {name: hashlib.sha256(data).hexdigest() for name, data in files.items()}
    record = {"generator": GENERATOR, "format": FORMAT, **content}
    record["files"] = checksums | {layout.manifest: None}
    text = json.dumps(record, indent=2, ensure_ascii=False, allow_nan=False) + "\n"
    return {**files, layout.manifest: text.encode(errors="replace")}


def read_manifest(path: Path) -> dict[str, Any] | None:
    """The checksums by file name, or None if this is no manifest of ours."""
    try:
        record = json.loads(path.read_bytes())
        return dict(record["files"]) if record["generator"] == GENERATOR else None
    except (OSError, ValueError, LookupError, TypeError, RecursionError):
        return None


def is_page(path: Path) -> bool:
    """Whether a file is a page that ltma-reports made."""
    with suppress(OSError), path.open("rb") as file:
        return f'<meta name="generator" content="{GENERATOR}'.encode() in file.read(4096)
    return False


def own_files(folder: Path, layout: Layout) -> set[str]:
    """The files that earlier builds wrote and nobody has changed since."""
    current = read_manifest(folder / layout.manifest)
    found = set() if current is None or _obstacle(folder, layout.manifest) else {layout.manifest}
    # A build that was killed while it swapped files left its manifest in its staging folder.
    pending = [read_manifest(staging / "new" / layout.manifest) for staging in _leftovers(folder)]
    for checksums in filter(None, [current, *pending]):
        found.update(
            name
            for name, checksum in checksums.items()
            if re.fullmatch(layout.names, name)
            and not _obstacle(folder, name)
            and checksum is not None
            and _checksum(folder / name) == checksum
        )
    return found


def check_folder(
    folder: Path, layout: Layout, inputs: Sequence[Path], names: Sequence[str] = ()
) -> None:
    """Raise now what writing would raise later, as far as that is known before the work."""
    _refuse_file_name(folder)
    nearest = next(path for path in (folder, *folder.absolute().parents) if os.path.lexists(path))
    if not nearest.is_dir():
        raise InputError(f"{nearest.name} is not a folder. Choose another place with -o.")
    if not os.access(nearest, os.W_OK):
        raise InputError(f"{nearest} cannot be written to. Choose another place with -o.")
    _refuse_harm(
        folder, [*layout.always, *names, layout.manifest], own_files(folder, layout), inputs
    )


def write_folder(
    folder: Path, layout: Layout, files: Mapping[str, bytes], inputs: Sequence[Path] = ()
) -> None:
    """Put `files`, which include their manifest, in place of the last build's."""
    _refuse_file_name(folder)
    own = own_files(folder, layout)
    _refuse_harm(folder, files, own, inputs)
    swap_files(folder, files, own, last=layout.manifest)


def swap_files(folder: Path, files: Mapping[str, bytes], old: Collection[str], last: str) -> None:
    """Replace the `old` files with `files`, undoing every step if one fails or is interrupted."""
    leftovers = _leftovers(folder)
    folder.mkdir(parents=True, exist_ok=True)
    staging = Path(tempfile.mkdtemp(prefix=STAGING, dir=folder))
    moves = [(folder / name, staging / "old" / name) for name in sorted(set(old) - set(files))]
    for name in sorted(files, key=lambda name: name == last):
        moves += [(folder / name, staging / "old" / name)] if name in old else []
        moves.append((staging / "new" / name, folder / name))
    try:
        for name, data in files.items():
            (staging / "new" / name).parent.mkdir(parents=True, exist_ok=True)
            (staging / "new" / name).write_bytes(data)
        _move_all(moves)
    finally:
        shutil.rmtree(staging, ignore_errors=True)
        _remove_empty_folders(folder, [*old, *files])
    for leftover in leftovers:
        shutil.rmtree(leftover, ignore_errors=True)


def write_file(path: Path, content: bytes) -> None:
    """Write one file whole, or leave the one that is there."""
    swap_files(path.parent, {path.name: content}, [path.name] if path.is_file() else [], path.name)


def _move_all(moves: Sequence[tuple[Path, Path]]) -> None:
    begun = []
    try:
        for source, target in moves:
            target.parent.mkdir(parents=True, exist_ok=True)
            begun.append((source, target))
            source.replace(target)
    except BaseException:
        for source, target in reversed(begun):
            if not source.exists():
                target.replace(source)
        raise


def _refuse_file_name(folder: Path) -> None:
    if folder.suffix.lower() in _DOCUMENT_SUFFIXES and not folder.is_dir():
        raise InputError(
            f"{folder.name} would be a folder. Name one such as {folder.stem}; it gets the page, "
            "which prints to PDF, and the tables."
        )


def _refuse_harm(
    folder: Path, names: Collection[str], own: set[str], inputs: Sequence[Path]
) -> None:
    root = folder.resolve()
    for source in inputs:
        place = source.resolve()
        if place.is_relative_to(root) and any(
            (root / name).is_relative_to(place) for name in [*names, *own]
        ):
            raise InputError(
                f"Writing to {folder} would replace {place.name}, an input of this build. "
                "Copy the input elsewhere, or choose another place with -o."
            )
    # Where letter case makes no difference, `models/LDA` of the last build is `models/lda`.
    own_by_folded = {folded(name): name for name in own}
    foreign = set()
    for name in names:
        path, twin = folder / name, name if name in own else own_by_folded.get(folded(name))
        if obstacle := _obstacle(folder, name):
            foreign.add(obstacle)
        elif path.exists() and not (twin and path.samefile(folder / twin)):
            foreign.add(name)
    if foreign:
        raise InputError(
            f"{folder} holds {listed(sorted(foreign))}, which ltma-reports did not write or which "
            "changed since. Nothing was replaced. Move that away, or choose another place with -o."
        )


def _obstacle(folder: Path, name: str) -> str | None:
    """The first step on the way to a file that is a link, or a file in a folder's place."""
    parts = name.split("/")
    for length in range(1, len(parts) + 1):
        path = folder.joinpath(*parts[:length])
        # Comparing resolved paths also finds Windows junctions, which are no symbolic links.
        is_link = path.is_symlink() or path.resolve().parent != path.parent.resolve()
        if is_link or (length < len(parts) and path.is_file()):
            return "/".join(parts[:length])
    return None


def _checksum(path: Path) -> str | None:
    with suppress(OSError, ValueError), path.open("rb") as file:
        return hashlib.file_digest(file, "sha256").hexdigest()
    return None


def _leftovers(folder: Path) -> list[Path]:
    return [
        path
        for path in folder.glob(f"{STAGING}*")
        if not path.is_symlink() and (path / "new").is_dir()
    ]


def _remove_empty_folders(folder: Path, names: Iterable[str]) -> None:
    holders = {parent for name in names for parent in Path(name).parents[:-1]}
    for holder in sorted(holders, reverse=True):
        with suppress(OSError):
            (folder / holder).rmdir()
