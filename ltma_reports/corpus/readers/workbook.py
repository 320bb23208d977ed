"""Excel and OpenDocument workbooks."""

import io
import zipfile
from dataclasses import replace

from ltma_reports.config.corpus import CorpusSettings
from ltma_reports.corpus.files import File, check_unpacked
from ltma_reports.corpus.tables import Table, filled_rows, find_header, names_any, tabulate
from ltma_reports.errors import InputError, suggest
from ltma_reports.wording import listed

_ZIP, _OLD_EXCEL = b"PK\x03\x04", b"\xd0\xcf\x11\xe0"
_LONGEST_LEGEND = 50


def read(file: File, settings: CorpusSettings) -> Table | None:
    if not file.content.startswith((_ZIP, _OLD_EXCEL)):
        return None
    text = [settings.text or "text"]
    tables, legends = _sheets(file, settings.sheet, text)
    if not tables:
        raise InputError(f"{file.name}: is empty.")
    with_text = [sheet for sheet, table in tables.items() if names_any(table.header, text)]
    with_text = [sheet for sheet in with_text if sheet not in legends] or with_text
    sheet = max(with_text or tables, key=lambda name: len(tables[name].numbers))
    if len(with_text) > 1:
        raise InputError(
            f"{file.name}: the sheets {listed(with_text)} each have a column '{text[0]}'. "
            f'Choose one with --sheet "{sheet}", or `sheet: {sheet}` under a config\'s `corpus`.'
        )
    return replace(tables[sheet], unit=f"sheet '{sheet}', row")


def _sheets(file: File, chosen: str | None, text: list[str]) -> tuple[dict[str, Table], set[str]]:
    """The tables by sheet, and the sheets that may only describe another one's columns."""
    from python_calamine import CalamineError, CalamineWorkbook

    tables, legends = {}, set()
    try:
        if file.content.startswith(_ZIP):
            with zipfile.ZipFile(io.BytesIO(file.content)) as archive:
                size = sum(entry.file_size for entry in archive.infolist())
            check_unpacked(file.name, size, len(file.content))
        book = CalamineWorkbook.from_filelike(io.BytesIO(file.content))
        if chosen is not None and chosen not in book.sheet_names:
            raise InputError(
                f"{file.name}: has no sheet '{chosen}'. {suggest(chosen, book.sheet_names)}"
            )
        for sheet in book.sheet_names if chosen is None else [chosen]:
            loaded = book.get_sheet_by_name(sheet, load_merged_cells=False)
            cells = loaded.to_python(skip_empty_area=False)
            if rows := list(filled_rows(enumerate(cells, 1))):
                filled = [row for _, row in rows]
                start = find_header(filled, text)
                # A list of fields has the name in one of its own rows, with few below it.
                listed_there = start > find_header(filled, ()) and len(rows) <= _LONGEST_LEGEND
                legends |= {sheet} if listed_there or start == len(rows) - 1 else set()
                tables[sheet] = tabulate(file.name, iter(rows[start:]), "row")
    except (CalamineError, zipfile.BadZipFile) as error:
        raise InputError(
            f"{file.name}: is not a workbook that can be read ({error}). If it is an archive, "
            "unpack it; otherwise save the texts' sheet as CSV."
        ) from None
    return tables, legends
