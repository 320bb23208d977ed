"""The built-in corpora, which need no download and no stored data."""

from ltma_reports.corpus.examples import alphabet, docstrings
from ltma_reports.corpus.tables import Table

EXAMPLES = {"alphabet": alphabet.documents, "docstrings": docstrings.documents}


def example_table(name: str) -> Table:
    ids, labels, texts = zip(*EXAMPLES[name](), strict=True)
    return Table.of(name, {"id": ids, "label": labels, "text": texts})
