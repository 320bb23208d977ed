"""Pickles, which are refused: loading one can run any code."""

from ltma_reports.config.corpus import CorpusSettings
from ltma_reports.corpus.files import File
from ltma_reports.errors import InputError

_OPENINGS = (b"\x80\x02", b"\x80\x03", b"\x80\x04", b"\x80\x05")


def read(file: File, settings: CorpusSettings) -> None:
    if file.content.startswith(_OPENINGS):
        raise InputError(
            f"{file.name}: is a pickle, which is never opened because it can run any code. "
            "If you trust it, export its texts in Python:\n"
            "  import pandas as pd\n"
            f"  pd.DataFrame(pd.read_pickle({file.name!r})).to_csv('texts.csv', index=False)"
        )
