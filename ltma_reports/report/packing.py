"""Data as the page holds it: gzip and base64, which can never close a script tag."""

import base64
import gzip
import json
import struct
from typing import Any

import numpy as np

from ltma_reports.cache import NO_CACHE, Cache

_WORTH_CACHING = 100_000
_TYPED_ARRAYS = {"int8", "uint8", "int16", "uint16", "int32", "uint32", "float32", "float64"}


def pack_bytes(raw: bytes, level: int = 6) -> str:
    return base64.b64encode(gzip.compress(raw, level, mtime=0)).decode("ascii")


def pack(value: Any, cache: Cache = NO_CACHE, level: int = 6) -> str:
    """Pack JSON values with arrays anywhere inside, for `load` in blocks.js.

    The layout is the JSON's length as uint32, the JSON, then the arrays. Each array is stored as
    planes of first bytes, second bytes and so on, which compress far better than whole numbers.
    """
    planes = bytearray()

    def set_aside(item: Any) -> Any:
        if isinstance(item, np.generic):
            return item.item()
        if not isinstance(item, np.ndarray):
            raise TypeError(f"cannot pack {type(item).__name__}")
        array = item if item.dtype.name in _TYPED_ARRAYS else _narrowed(item)
        flat = np.ascontiguousarray(array, dtype=array.dtype.newbyteorder("<")).reshape(-1)
        reference = {"$array": [flat.dtype.name, len(planes), flat.size]}
        planes.extend(flat.view(np.uint8).reshape(-1, flat.itemsize).T.tobytes())
        return reference

    text = json.dumps(
        value, default=set_aside, ensure_ascii=False, allow_nan=False, separators=(",", ":")
    ).encode("utf-8", "replace")
    raw = struct.pack("<I", len(text)) + text + planes
    store = cache if len(raw) > _WORTH_CACHING else NO_CACHE
    return store.get("block", (raw, level), lambda: pack_bytes(raw, level).encode()).decode()


def _narrowed(array: np.ndarray) -> np.ndarray:
    return array.astype(np.uint8 if array.dtype == np.bool_ else np.int32)
