"""Plain text with one document a line."""

from ltma_reports.corpus.files import File
from ltma_reports.corpus.tables import Table


def read(file: File) -> Table:
    numbered = {n: line.rstrip("\n") for n, line in enumerate(file.open(), 1) if line.strip()}
    note = "Each line of the file is one document."
    return Table(file.name, ["text"], [list(numbered.values())], list(numbered), notes=(note,))
