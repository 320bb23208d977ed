"""A file's bytes and text, unpacked and within the size limits."""

import gzip
import io
import zlib
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path

from ltma_reports import limits
from ltma_reports.errors import InputError

# Text shrinks about 4-fold in gzip and the dullest model file about 50-fold; a bomb 1,000-fold.
MAX_PACKING_RATIO = 200
# Below this unpacked size, any ratio is harmless.
HARMLESS_BYTES = 100_000_000
_STEP = 1 << 24


def read_bytes(path: Path) -> bytes:
    """The file's content, unpacked if it is gzipped."""
    try:
        check_size(path.name, path.stat().st_size)
        content = path.read_bytes()
    except FileNotFoundError:
        raise InputError(f"{path.name}: there is no such file. Check its path.") from None
    except OSError as error:
        raise InputError(f"{path.name}: cannot be read ({error.strerror}).") from None
    return _gunzip(path.name, content) if content.startswith(b"\x1f\x8b") else content


def read_text(path: Path, encoding: str | None = None) -> str:
    """The file's text, with LF line ends and no byte order mark."""
    return File(path, encoding).open().read()


def detect_encoding(content: bytes) -> str | None:
    """None for what is not text."""
    import chardet

    found = chardet.detect(content, max_bytes=len(content) + 1, prefer_superset=True)
    return None if found["confidence"] < 0.5 and b"\0" in content else found["encoding"]


def check_size(name: str, size: int) -> None:
    if size > limits.MAX_FILE_BYTES:
        raise InputError(
            f"{name}: is larger than the limit of {limits.MAX_FILE_BYTES // 10**6:,} MB. "
            "Use a sample of it."
        )


def check_unpacked(name: str, unpacked: int, packed: int) -> None:
    limit = min(limits.MAX_UNPACKED_BYTES, max(HARMLESS_BYTES, MAX_PACKING_RATIO * packed))
    if unpacked > limit:
        raise InputError(
            f"{name}: unpacks to more than {limit // 10**6:,} MB, the limit for a file of its "
            "size. Unpack it yourself, or use a sample of it."
        )


def _gunzip(name: str, packed: bytes) -> bytes:
    source, unpacked = io.BytesIO(packed), io.BytesIO()
    try:
        with gzip.GzipFile(fileobj=source) as stream:
            while part := stream.read(_STEP):
                unpacked.write(part)
                # Against the bytes used so far, so that a large bomb is refused as soon as a small.
                check_unpacked(name, unpacked.tell(), source.tell())
    except (OSError, EOFError, zlib.error):
        raise InputError(f"{name}: is a damaged gzip file. Copy or pack it again.") from None
    return unpacked.getvalue()


@dataclass(frozen=True)
class File:
    """A file that is read, and whose encoding is detected, at most once."""

    path: Path
    encoding: str | None = None

    @property
    def name(self) -> str:
        return self.path.name

    @cached_property
    def content(self) -> bytes:
        return read_bytes(self.path)

    @cached_property
    def head(self) -> str:
        """The start of the text, enough to tell its format."""
        return self.open().read(1 << 18)

    def open(self) -> io.TextIOWrapper:
        """The text as a stream, with LF line ends and no byte order mark."""
        stream = io.TextIOWrapper(io.BytesIO(self.content), self._encoding)
        if stream.read(1) != "\ufeff":
            stream.seek(0)
        return stream

    @cached_property
    def _encoding(self) -> str:
        content = self.content
        if self.encoding is None:
            if (found := detect_encoding(content)) is None:
                raise InputError(f"{self.name}: is not a text file. Save it as UTF-8 text or CSV.")
            return found
        try:
            content.decode(self.encoding)
        except UnicodeError as error:
            line = content.count(b"\n", 0, getattr(error, "start", 0)) + 1
            raise InputError(
                f"{self.name}, line {line}: is not valid {self.encoding}. "
                "Correct `encoding`, or leave it out to have it detected."
            ) from None
        return self.encoding
