"""Reads outputs as someone who wants their content would."""

import base64
import email
import gzip
import re
from pathlib import Path

import pyarrow.parquet as pq


def snapshot(folder):
    paths = (path for path in sorted(Path(folder).rglob("*")) if path.is_file())
    return {path.relative_to(folder).as_posix(): path.read_bytes() for path in paths}


def unpacked(folder):
    """Each file's bytes, followed by whatever is packed inside it."""
    found = {}
    for name, data in snapshot(folder).items():
        if name.endswith(".parquet"):
            data += repr(pq.read_table(Path(folder, name)).to_pydict()).encode()
        if name.endswith(".eml"):
            parts = email.message_from_bytes(data).walk()
            data += b"".join(part.get_payload(decode=True) or b"" for part in parts)
        blocks = re.findall(rb'id="block-(?!bokeh|modules)[\w-]+">([^<]*)<', data)
        found[name] = data + b"".join(gzip.decompress(base64.b64decode(block)) for block in blocks)
    return found


def holding(folder, text):
    return {name for name, data in unpacked(folder).items() if text.encode() in data}
