"""Short hashes of texts, by which a saved model finds its documents again."""

import unicodedata
from collections.abc import Iterable
from hashlib import blake2b

import numpy as np
from numpy.typing import NDArray


def canonical(text: str) -> str:
    """The text with LF line ends, composed accents and no space around it."""
    if "\r" in text:
        text = text.replace("\r\n", "\n").replace("\r", "\n")
    return unicodedata.normalize("NFC", text).strip()


def fingerprints(texts: Iterable[str]) -> NDArray[np.uint64]:
    """One hash a text. Saved models hold these, so the recipe must never change."""
    hashes = bytearray()
    for text in texts:
        hashes += blake2b(canonical(text).encode(errors="replace"), digest_size=8).digest()
    return np.frombuffer(hashes, dtype="<u8").astype(np.uint64)
