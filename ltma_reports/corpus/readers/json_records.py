"""JSON Lines, or one JSON list. A record is an object, a text or a list of tokens."""

import json
import re
from dataclasses import replace
from itertools import islice
from typing import Any

from ltma_reports.config.corpus import CorpusSettings
from ltma_reports.corpus.files import File
from ltma_reports.corpus.readers.lines import filled_lines
from ltma_reports.corpus.readers.objects import table_of_records
from ltma_reports.corpus.tables import Table
from ltma_reports.errors import InputError

_OPENING = re.compile(r'\s*(\[\s*){0,2}(\{\s*"[^\n]*"\s*:|(?<=[\[\s])"[^\n]*"\s*[,\]])')

_RECORDS_BELOW_A_TITLE = re.compile(r'(?:.*\n){1,3}(?:\{ ?"\w+" ?:.*\} *\n){2}')


def read(file: File, settings: CorpusSettings) -> Table | None:
    if not (file.head.lstrip().startswith(("{", "[")) and _OPENING.match(file.head)):
        # Read as lines of text, the records would put all their fields in the report.
        if _RECORDS_BELOW_A_TITLE.match(file.head):
            raise InputError(f"{file.name}, line 1: is not JSON like the lines below. Remove it.")
        return None
    opening = list(islice(filter(str.strip, file.open()), 2))
    if len(opening) > 1 and opening[0].rstrip().endswith(("}", "]")):
        lines = filled_lines(file)
        records = [_parse(file, line, number) for number, line in lines.items()]
        return replace(table_of_records(file.name, records), numbers=list(lines), unit="line")
    whole = _parse(file, file.open().read(), 1)
    if isinstance(whole, dict):
        # Exports often wrap their records, as in {"data": [...]}.
        lists = (v for v in whole.values() if v and isinstance(v, list) and isinstance(v[0], dict))
        whole = max(lists, key=len, default=None)
    if whole is None:
        raise InputError(
            f"{file.name}: holds no list of records. Save one object a document, as pandas does "
            "with to_json(orient='records')."
        )
    return table_of_records(file.name, whole)


def _parse(file: File, text: str, first_line: int) -> Any:
    try:
        return json.loads(text.rstrip(), strict=False)
    except (ValueError, RecursionError) as error:
        line = first_line + getattr(error, "lineno", 1) - 1
        raise InputError(f"{file.name}, line {line}: is not valid JSON. Correct it.") from None
