"""Arrow arrays made from buffers. `pyarrow.array` would import pandas, which takes 0.3 s."""

from collections.abc import Iterable

import numpy as np
import pyarrow as pa

from ltma_reports.arrays import Integers, Mask


def sliced_strings(offsets: Integers, content: bytes) -> pa.Array:
    """String i is the UTF-8 in `content[offsets[i] : offsets[i + 1]]`."""
    return pa.LargeStringArray.from_buffers(
        len(offsets) - 1, pa.py_buffer(offsets.astype(np.int64, copy=False)), pa.py_buffer(content)
    )


def strings(texts: Iterable[str]) -> pa.Array:
    encoded = [text.encode(errors="replace") for text in texts]
    return sliced_strings(np.cumsum([0, *map(len, encoded)]), b"".join(encoded)).cast(pa.string())


def numbers(values: np.ndarray, present: Mask | None = None) -> pa.Array:
    validity = None if present is None else pa.py_buffer(np.packbits(present, bitorder="little"))
    buffers = [validity, pa.py_buffer(np.ascontiguousarray(values))]
    return pa.Array.from_buffers(pa.from_numpy_dtype(values.dtype), len(values), buffers)
