"""How a cache entry is laid out: a JSON tree, then the raw bytes of its arrays and texts.

Reading builds only plain values, arrays and this package's own records, so it runs no stored code.
"""

import json
import struct
import zlib
from collections.abc import Callable, Mapping
from dataclasses import fields, is_dataclass
from importlib import import_module
from itertools import pairwise
from pathlib import Path, PurePath
from typing import Any

import numpy as np
from numpy.typing import NDArray
from scipy.sparse import csc_array, csr_array

from ltma_reports.config.base import Section

Bytes = NDArray[np.uint8]

# The checksum of all that follows it, and the length of the tree.
_HEAD = struct.Struct("<QQ")
# NumPy and BLAS take other paths, with other rounding, on unaligned arrays.
_ALIGNMENT = 64
_SPARSE: dict[str, Any] = {"csr": csr_array, "csc": csc_array}
_COLLECTIONS: dict[str, Callable[[Any], Any]] = {
    "tuple": tuple,
    "list": list,
    "frozenset": frozenset,
    "dict": dict,
}
# From this length a sequence of strings is stored as one text, which loads faster than JSON.
_MANY_STRINGS = 64


def pack(value: object) -> list[memoryview]:
    """The pieces of an entry, to be written one after another. Equal values give equal bytes."""
    packer = _Packer()
    tree = json.dumps(packer.tree(value)).encode()
    tree += b" " * (-(_HEAD.size + len(tree)) % _ALIGNMENT)
    pieces = [memoryview(tree), *packer.pieces]
    checksum = 0
    for piece in pieces:
        checksum = zlib.crc32(piece, checksum)
    return [memoryview(_HEAD.pack(checksum, len(tree))), *pieces]


def unpack(entry: Bytes) -> Any:
    """The value in an entry, whose memory its arrays share. A damaged entry raises."""
    checksum, tree_size = _HEAD.unpack_from(entry.data)
    body = entry[_HEAD.size :]
    if zlib.crc32(body.data) != checksum:
        raise ValueError("the checksum does not match")
    return _Unpacker(body[tree_size:]).value(json.loads(body[:tree_size].tobytes()))


class _Packer:
    def __init__(self) -> None:
        self.pieces: list[memoryview] = []
        self._size = 0

    def tree(self, value: Any) -> Any:
        """A JSON scalar, or a list that starts with the kind of value."""
        if isinstance(value, np.generic):
            return ["scalar", self.tree(np.asarray(value))]
        if value is None or isinstance(value, str | int | float):
            return value
        if isinstance(value, np.ndarray) and not value.dtype.hasobject:
            return self._array(value)
        if isinstance(value, csr_array | csc_array):
            parts = (value.data, value.indices, value.indptr)
            return ["sparse", value.format, value.shape, self.tree(parts)]
        if isinstance(value, bytes):
            return ["bytes", *self._store(memoryview(value))]
        if isinstance(value, PurePath):
            return ["path", str(value)]
        if isinstance(value, Mapping | frozenset | tuple | list):
            return self._collection(value)
        return self._record(value)

    def _store(self, data: memoryview) -> tuple[int, int]:
        start = self._size
        padding = -len(data) % _ALIGNMENT
        self.pieces += [data, memoryview(bytes(padding))]
        self._size += len(data) + padding
        return start, start + len(data)

    def _array(self, array: NDArray[Any]) -> list[Any]:
        # The memory order is kept, because it decides the order of later sums.
        order: Any = "F" if array.flags.f_contiguous and not array.flags.c_contiguous else "C"
        span = self._store(array.ravel(order).view(np.uint8).data)
        return ["array", array.dtype.str, array.shape, order, *span]

    def _collection(self, value: Any) -> list[Any]:
        if isinstance(value, Mapping):
            return ["items", "dict", [self.tree(item) for item in value.items()]]
        if isinstance(value, frozenset):
            return ["items", "frozenset", [self.tree(item) for item in sorted(value)]]
        if hasattr(value, "_fields"):
            return self._record(value)
        kind = "tuple" if isinstance(value, tuple) else "list"
        if len(value) >= _MANY_STRINGS and set(map(type, value)) == {str}:
            encoded = [text.encode("utf-8", "surrogatepass") for text in value]
            bounds = np.cumsum([0, *map(len, encoded)])
            return ["strings", kind, self.tree(bounds), *self._store(memoryview(b"".join(encoded)))]
        return ["items", kind, [self.tree(item) for item in value]]

    def _record(self, value: Any) -> list[Any]:
        kind = type(value)
        content = {name: self.tree(getattr(value, name)) for name in _field_names(kind)}
        return ["record", kind.__module__, kind.__name__, content]


def _field_names(kind: Any) -> list[str]:
    if isinstance(kind, type) and _is_ours(kind.__module__):
        if is_dataclass(kind):
            return [field.name for field in fields(kind) if field.init]
        if issubclass(kind, Section):
            return list(kind.model_fields)
        if issubclass(kind, tuple):
            return list(kind._fields)  # type: ignore[attr-defined]
    raise TypeError(f"the cache cannot hold a {kind!r}")


def _is_ours(module: str) -> bool:
    # Importing a `__main__` module would run it.
    return module.startswith(f"{__package__}.") and "__" not in module


class _Unpacker:
    def __init__(self, data: Bytes) -> None:
        self._data = data

    def value(self, tree: Any) -> Any:
        match tree:
            case ["scalar", array]:
                return self.value(array)[()]
            case ["array", dtype, shape, order, start, end]:
                return self._data[start:end].view(dtype).reshape(shape, order=order)
            case ["sparse", layout, shape, parts]:
                return _SPARSE[layout](self.value(parts), shape=tuple(shape))
            case ["bytes", start, end]:
                return self._data[start:end].tobytes()
            case ["path", path]:
                return Path(path)
            case ["items", kind, items]:
                return _COLLECTIONS[kind](map(self.value, items))
            case ["strings", kind, bounds, start, end]:
                return _COLLECTIONS[kind](self._strings(self.value(bounds), start, end))
            case ["record", module, name, content]:
                return self._record(module, name, content)
        return tree

    def _strings(self, bounds: NDArray[np.int64], start: int, end: int) -> list[str]:
        data = self._data[start:end].data
        return [str(data[a:b], "utf-8", "surrogatepass") for a, b in pairwise(bounds.tolist())]

    def _record(self, module: str, name: str, content: dict[str, Any]) -> Any:
        if not _is_ours(module):
            raise TypeError(f"the cache cannot hold anything from {module}")
        kind: Any = getattr(import_module(module), name)
        values = {field: self.value(content[field]) for field in _field_names(kind)}
        return kind.model_construct(**values) if issubclass(kind, Section) else kind(**values)
