"""The formats that are read. To add one, write a module like these and list it here."""

from typing import Protocol

from ltma_reports.models.formats import (
    bertopic,
    ldac,
    ldavis,
    long_tables,
    mallet,
    matrices,
    named_arrays,
    wide_tables,
)
from ltma_reports.models.formats.files import ModelFile
from ltma_reports.models.formats.part import Part
from ltma_reports.models.formats.refused import is_pickle


class Format(Protocol):
    # Only files of one family can belong to one model.
    FAMILY: str

    def recognises(self, file: ModelFile) -> bool: ...

    def read(self, file: ModelFile) -> list[Part]: ...


# The more particular layouts come first.
FORMATS: tuple[Format, ...] = (
    ldavis,
    bertopic,
    named_arrays,
    long_tables,
    wide_tables,
    mallet,
    ldac,
    matrices,
)


def format_of(file: ModelFile) -> Format | None:
    if is_pickle(file):
        return None
    return next((layout for layout in FORMATS if layout.recognises(file)), None)
