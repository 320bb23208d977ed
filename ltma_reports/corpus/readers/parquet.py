"""Parquet files."""

from ltma_reports.config.corpus import CorpusSettings
from ltma_reports.corpus.documents import check_document_count
from ltma_reports.corpus.files import File, check_unpacked
from ltma_reports.corpus.tables import Table, names_any
from ltma_reports.errors import InputError

_BATCH_ROWS = 256


def read(file: File, settings: CorpusSettings) -> Table | None:
    if not file.content.startswith(b"PAR1") or b"\0" not in file.content:
        return None
    import pyarrow as pa
    import pyarrow.parquet as pq

    try:
        parquet = pq.ParquetFile(pa.BufferReader(file.content))
        facts = parquet.metadata
        check_document_count(file.name, facts.num_rows)
        size = sum(facts.row_group(group).total_byte_size for group in range(facts.num_row_groups))
        check_unpacked(file.name, size, len(file.content))
        header = parquet.schema_arrow.names
        asked = [name for name in header if names_any([name], settings.columns)]
        has_text = names_any(header, [settings.text or "text"]) or len(header) == 1
        columns: dict[str, list[object]] = {name: [] for name in header}
        size = 0
        # In batches, because a value that is stored once may be repeated in every row.
        for batch in parquet.iter_batches(
            _BATCH_ROWS, columns=asked if has_text and asked else None
        ):
            size += batch.nbytes
            check_unpacked(file.name, size, len(file.content))
            for name in batch.schema.names:
                columns[name] += batch[name].to_pylist()
    except (pa.ArrowException, OSError):
        raise InputError(f"{file.name}: is a damaged Parquet file. Save it again.") from None
    return Table(file.name, header, list(columns.values()), range(1, facts.num_rows + 1), "row")
