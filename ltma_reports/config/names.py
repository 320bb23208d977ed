"""The rules for model names, which become folder names on any system."""

import os
import re
import unicodedata
from collections.abc import Iterable, Iterator, Sequence
from itertools import chain, count
from pathlib import Path

CONSENSUS = "consensus"
# Common file systems take 255 bytes, and a sweep adds a suffix such as `-k100-s20`.
MAX_NAME_BYTES = 230
_UNSAFE = re.compile(r'[\x00-\x1f\x7f/\\:*?"<>|\ud800-\udfff]|^[. ]|[. ]$')
_EXTENSION = re.compile(r"(?<=.)(\.[a-z][a-z0-9]*)?(\.(gz|bz2|xz))?$", re.IGNORECASE)
_DEVICE = re.compile(r"(con|prn|aux|nul|com[0-9]|lpt[0-9])(?=\.|$)", re.IGNORECASE)


def folded(name: str) -> str:
    """The form under which macOS and Windows take two names to be the same."""
    return unicodedata.normalize("NFC", name).casefold()


def folder_name(name: str) -> str:
    """The name itself where every system can store it, else with `_` for what it cannot."""
    safe = _UNSAFE.sub("_", name).encode()[: MAX_NAME_BYTES + 20].decode(errors="ignore")
    return f"_{safe}" if not safe or _DEVICE.match(safe) else safe


def name_problems(names: Iterable[str]) -> Iterator[tuple[str, str]]:
    """Each name that cannot be a model's, with the reason and the remedy."""
    seen: dict[str, str] = {}
    for name in names:
        key = folded(folder_name(name))
        if not name.strip() or re.search(r"(^|[/\\])\.\.?($|[/\\])|^[/\\]", name):
            yield name, "a model's name cannot be blank or a path. Use a plain name, such as `lda`."
        elif len(name.encode(errors="replace")) > MAX_NAME_BYTES:
            yield name, f"a model's name can have at most {MAX_NAME_BYTES} bytes. Shorten it."
        elif key == CONSENSUS:
            yield name, f"`{CONSENSUS}` is the name of the report's own consensus. Use another."
        elif key in seen:
            yield name, f"this model and '{seen[key]}' would share a folder. Rename one."
        seen.setdefault(key, name)


def file_stem(path: Path) -> str:
    """A folder's name, or a file's without its extension: `news` for `news.csv.gz`."""
    name = Path(os.path.abspath(path)).name  # noqa: PTH100  # A link keeps the name it was given.
    return name if path.is_dir() else _EXTENSION.sub("", name)


def distinct(names: Iterable[str], taken: Iterable[str] = ()) -> list[str]:
    """The names, with a number added to each that an earlier one has, whatever the letter case."""
    seen, result = {folded(name) for name in taken}, []
    for name in names:
        numbered = chain([name], (f"{name}-{number}" for number in count(2)))
        result.append(next(option for option in numbered if folded(option) not in seen))
        seen.add(folded(result[-1]))
    return result


def name_after_paths(paths: Sequence[Path], taken: Sequence[str] = ()) -> list[str]:
    """Name each model after its file or folder.

    Where names clash, the nearest parent that tells them apart goes in front: `jan/models/lda`
    and `feb/models/lda` become `jan-lda` and `feb-lda`.
    """
    stems = [file_stem(path) or "model" for path in paths]
    parents = [path.resolve().parent.parts[:0:-1] for path in paths]
    names = []
    for stem, own in zip(stems, parents, strict=True):
        rivals = [
            other
            for other_stem, other in zip(stems, parents, strict=True)
            if folded(other_stem) == folded(stem) and other != own
        ]
        telling = (
            part
            for level, part in enumerate(own)
            if any(other[level : level + 1] != (part,) for other in rivals)
        )
        prefix = next(telling, "saved" if folded(stem) == CONSENSUS else "")
        names.append(f"{prefix}-{stem}" if prefix else stem)
    return distinct(names, taken)
