"""Input past a limit is refused with status 2, in a process with little memory and time."""

import gzip
import io
import zipfile

import openpyxl
import pyarrow as pa
import pyarrow.parquet as pq
import pytest

from ltma_reports import limits
from ltma_reports.errors import InputError
from tests.capped import only_on_linux, refusal

TOO_MANY = limits.MAX_DOCUMENTS + 1


def huge_file(path):
    with path.open("wb") as file:
        file.truncate(limits.MAX_FILE_BYTES + 1)


def gzip_bomb(path):
    path.write_bytes(gzip.compress(b"whale " * 1_000_000) * 1_000)


def workbook_bomb(path):
    with zipfile.ZipFile(path, "w", zipfile.ZIP_DEFLATED) as archive:
        archive.writestr("xl/sharedStrings.xml", bytes(101_000_000))


def workbook_with_a_far_cell(path):
    book = openpyxl.Workbook()
    book.active["A1"], book.active["A2"], book.active["XFD1048576"] = "text", "whale", "x"
    book.save(content := io.BytesIO())
    path.write_bytes(content.getvalue())


def parquet_bomb(path):
    texts = pa.DictionaryArray.from_arrays(pa.repeat(0, 100_000), ["whale " * 1_000_000])
    pq.write_table(pa.table({"text": texts}), path, store_schema=False, compression="zstd")


def many_parquet_rows(path):
    pq.write_table(pa.table({"text": pa.repeat("whale", TOO_MANY)}), path)


def many_lines(path):
    path.write_bytes(b"whale\n" * TOO_MANY)


def many_rows(path):
    path.write_bytes(b"label,text\n" + b"ab,cd\n" * TOO_MANY)


@only_on_linux
@pytest.mark.parametrize(
    ("write", "message"),
    [
        (huge_file, "is larger than the limit of 2,000 MB"),
        (gzip_bomb, "unpacks to more than 100 MB"),
        (workbook_bomb, "unpacks to more than 100 MB"),
        (workbook_with_a_far_cell, "limit exceeded"),
        (parquet_bomb, "unpacks to more than 100 MB"),
        (many_parquet_rows, "limit of 5,000,000 documents"),
        (many_lines, "limit of 5,000,000 documents"),
        (many_rows, "limit of 5,000,000 documents"),
    ],
)
def test_input_past_a_limit_is_refused(tmp_path, write, message):
    write(tmp_path / "texts")
    assert message in refusal(tmp_path / "texts")


def test_the_limit_counts_documents_not_lines(read, load, monkeypatch):
    monkeypatch.setattr(limits, "MAX_DOCUMENTS", 2)
    assert read('id,text\n1,"whale\nship\nmast"\n\n\n2,judge\n').size == 2
    with pytest.raises(InputError, match="limit of 2 documents"):
        load(["whale"] * 3)
    with pytest.raises(InputError, match="as passages: has more than the limit"):
        load(["whale ship mast"], passages=1)
