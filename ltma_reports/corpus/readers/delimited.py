"""CSV, TSV and their relatives."""

from itertools import islice

from ltma_reports.config.corpus import CorpusSettings
from ltma_reports.corpus.documents import check_row_count
from ltma_reports.corpus.files import File
from ltma_reports.corpus.tables import Table, find_layout, names_any, parse_table, table_rows


def read(file: File, settings: CorpusSettings) -> Table | None:
    text = [settings.text or "text"]
    layout = find_layout(file, text)
    header = layout.header
    has_names = len(header) > 1 and all(len(cell.split()) <= 3 for cell in header)
    # A table read as lines would put all its columns in the report, so doubt means a table.
    is_table = (
        (names_any(header, text) and (has_names or len(header) == 1 or layout.evenness > 0.9))
        or (layout.evenness > 0.9 and (has_names or layout.separator == "\t"))
        or not {".csv", ".tsv"}.isdisjoint(suffix.lower() for suffix in file.path.suffixes)
        or settings.text is not None
    )
    if not is_table:
        return None
    check_row_count(file, islice(table_rows(file, layout), 1, None))
    return parse_table(file, layout)
