"""Plain text with one document a line."""

from ltma_reports.corpus.documents import check_row_count
from ltma_reports.corpus.files import File
from ltma_reports.corpus.tables import Table


def read(file: File) -> Table:
    numbered = filled_lines(file)
    note = "Each line of the file is one document."
    return Table(file.name, ["text"], [list(numbered.values())], list(numbered), notes=(note,))


def filled_lines(file: File) -> dict[int, str]:
    """The lines that are not blank, by number, of a file with a document on each."""
    check_row_count(file, (line for line in file.open() if line.strip()))
    return {n: line.rstrip("\n") for n, line in enumerate(file.open(), 1) if line.strip()}
