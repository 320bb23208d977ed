"""The rules for model names, which become folder names on any system."""

import re
import unicodedata
from collections.abc import Iterable, Iterator

CONSENSUS = "consensus"
# Common file systems take 255 bytes, and a sweep adds a suffix such as `-k100-s20`.
MAX_NAME_BYTES = 230
_UNSAFE = re.compile(r'[\x00-\x1f\x7f/\\:*?"<>|\ud800-\udfff]|^[. ]|[. ]$')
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
