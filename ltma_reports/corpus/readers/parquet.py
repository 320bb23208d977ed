"""Parquet files."""

from typing import Any

from ltma_reports.config.corpus import CorpusSettings
from ltma_reports.corpus.documents import check_document_count
from ltma_reports.corpus.files import File, check_unpacked
from ltma_reports.corpus.tables import Table, names_any
from ltma_reports.errors import InputError


def read(file: File, settings: CorpusSettings) -> Table | None:
    if not file.content.startswith(b"PAR1") or b"\0" not in file.content:
        return None
    import pyarrow as pa
    import pyarrow.parquet as pq

    try:
        facts = pq.read_metadata(pa.BufferReader(file.content))
        check_document_count(file.name, facts.num_rows)
        size = sum(facts.row_group(group).total_byte_size for group in range(facts.num_row_groups))
        check_unpacked(file.name, size, len(file.content))
        # A text that is stored once may stand in every row, so it stays packed until measured.
        leaves = [facts.schema.column(column).path for column in range(facts.num_columns)]
        parquet = pq.ParquetFile(pa.BufferReader(file.content), read_dictionary=leaves)
        header = parquet.schema_arrow.names
        asked = [name for name in header if names_any([name], settings.columns)]
        has_text = names_any(header, [settings.text or "text"]) and len(header) > 1
        table = parquet.read(asked if has_text else None)
        size = sum(_unpacked_size(chunk) for column in table.columns for chunk in column.chunks)
        check_unpacked(file.name, size, len(file.content))
        cells = dict(zip(table.column_names, map(_cells, table.columns), strict=True))
    except MemoryError:
        raise
    except (pa.ArrowException, OSError):
        raise InputError(f"{file.name}: is a damaged Parquet file. Save it again.") from None
    columns = [cells.get(name, []) for name in header]
    return Table(file.name, header, columns, range(1, facts.num_rows + 1), "row")


def _unpacked_size(array: Any) -> int:
    import pyarrow as pa
    import pyarrow.compute as pc

    if isinstance(array, pa.DictionaryArray):
        return pc.sum(pc.binary_length(array.dictionary).take(array.indices)).as_py() or 0
    if isinstance(array, pa.StructArray):
        return sum(map(_unpacked_size, array.flatten()))
    return _unpacked_size(array.values) if pa.types.is_nested(array.type) else array.nbytes


def _cells(column: Any) -> list[Any]:
    import pyarrow as pa

    plain = column.type.value_type if pa.types.is_dictionary(column.type) else column.type
    return column.cast(plain).to_pylist()
