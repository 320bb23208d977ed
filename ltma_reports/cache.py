"""Results of slow stages, kept on disk under a hash of their inputs, settings and versions."""

import hashlib
import os
import re
import sys
import tempfile
from collections.abc import Callable, Sequence
from contextlib import suppress
from dataclasses import dataclass
from functools import cache
from pathlib import Path
from typing import TypeVar

import numpy as np
from platformdirs import user_cache_path

from ltma_reports.cache_format import pack, unpack

T = TypeVar("T")

# The folder may be one that the user also keeps other files in. Only these are ever removed.
_OUR_FILE = re.compile(r"[0-9a-f]{64}\.ltma(\.\w+\.part)?")


@dataclass(frozen=True)
class Cache:
    """A folder of entries, or none. Whatever goes wrong with it, the value is computed instead."""

    folder: Path | None
    max_bytes: int = 2_000_000_000

    def get(self, stage: str, key: Sequence[object], compute: Callable[[], T]) -> T:
        """The stored result of `compute`, which must depend on nothing but `key`.

        Keys and results are made of plain values, arrays, sparse arrays, config sections and this
        package's dataclasses.
        """
        found: list[T] = self.find(stage, key)
        if found:
            return found[0]
        value = compute()
        self.put(stage, key, value)
        return value

    def find(self, stage: str, key: Sequence[object]) -> list[T]:
        """The stored value in a list, or an empty list."""
        if self.folder is None:
            return []
        path = self.folder / _entry_name(stage, key)
        try:
            name, value = unpack(np.fromfile(path, dtype=np.uint8))
        except Exception:  # Damage can show as nearly any error.
            return []
        with suppress(OSError):
            os.utime(path)
        return [value] if name == path.name else []

    def put(self, stage: str, key: Sequence[object], value: object) -> None:
        if self.folder is None:
            return
        name = _entry_name(stage, key)
        pieces = pack((name, value))
        # A larger entry would push out the rest of its own build.
        if sum(map(len, pieces)) <= self.max_bytes // 2:
            with suppress(OSError):
                _write_whole(self.folder / name, pieces)
                self._trim(self.max_bytes)

    def clear(self) -> int:
        """Remove every entry, and give the number of bytes freed."""
        return self._trim(-1)

    def size(self) -> int:
        """The bytes that the entries take."""
        return sum(size for _, size, _ in self._entries())

    def _entries(self) -> list[tuple[int, int, Path]]:
        """Each entry's time of last use, size and path."""
        if self.folder is None or not self.folder.is_dir():
            return []
        entries = []
        for path in self.folder.iterdir():
            # Another build may be removing files too.
            with suppress(OSError):
                if _OUR_FILE.fullmatch(path.name):
                    status = path.stat()
                    entries.append((status.st_mtime_ns, status.st_size, path))
        return entries

    def _trim(self, max_bytes: int) -> int:
        """Remove the entries used longest ago until the rest fit."""
        entries = self._entries()
        total = sum(size for _, size, _ in entries)
        freed = 0
        for _, size, path in sorted(entries):
            if total - freed <= max_bytes:
                break
            with suppress(OSError):
                path.unlink()
                freed += size
        return freed


NO_CACHE = Cache(None)


def user_cache() -> Cache:
    """The cache in $LTMA_REPORTS_CACHE, or else in the user's cache folder."""
    chosen = os.environ.get("LTMA_REPORTS_CACHE")
    default = user_cache_path("ltma-reports", appauthor=False)
    return Cache(Path(chosen).expanduser() if chosen else default)


def _write_whole(path: Path, pieces: Sequence[memoryview]) -> None:
    """Readers see all of the file or none. Only its owner can read it: entries hold texts."""
    path.parent.mkdir(mode=0o700, parents=True, exist_ok=True)
    handle, draft = tempfile.mkstemp(prefix=f"{path.name}.", suffix=".part", dir=path.parent)
    try:
        with os.fdopen(handle, "wb") as file:
            file.writelines(pieces)
        Path(draft).replace(path)
    finally:
        Path(draft).unlink(missing_ok=True)


def _entry_name(stage: str, key: Sequence[object]) -> str:
    digest = hashlib.sha256()
    for piece in pack((source_digest(), _environment(), stage, tuple(key))):
        digest.update(piece)
    return f"{digest.hexdigest()}.ltma"


@cache
def source_digest() -> str:
    """A hash of this package's code, which can change while its version number does not."""
    digest = hashlib.sha256()
    for path in sorted(Path(__file__).parent.rglob("*.py"), key=Path.as_posix):
        digest.update(path.read_bytes().replace(b"\r\n", b"\n"))
    return digest.hexdigest()


@cache
def _environment() -> str:
    """Python, the processor's vector instructions and every installed package's version."""
    # The folder names hold the versions, and listing them is far quicker than importlib.metadata.
    packages = sorted({info.name for entry in sys.path for info in Path(entry).glob("*.dist-info")})
    return repr((sys.version, np.show_config(mode="dicts").get("SIMD Extensions"), packages))
