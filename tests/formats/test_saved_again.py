"""A model saved again by a spreadsheet, an editor or another system gives the clean result."""

import gzip
import re

import numpy as np
import pytest

from tests.formats import tiny
from tests.formats.tiny import IDS, KEYWORDS, MIXTURES, lines

LAYOUTS = {
    "long": (tiny.keyword_rows(), tiny.document_rows()),
    "wide": (
        [("rank", "topic 0", "topic 1", "topic 2"), *zip(range(1, 5), *KEYWORDS, strict=True)],
        [("document", "topic 0", "topic 1", "topic 2"), *zip(IDS, *MIXTURES.T, strict=True)],
    ),
}


def european(rows):
    return re.sub(r"(\d)\.(\d)", r"\1,\2", lines(rows, ";"))


WAYS = {
    "tabs": lambda rows: lines(rows, "\t"),
    "bars": lambda rows: lines(rows, "|"),
    "spaces after commas": lambda rows: lines(rows, ", "),
    "decimal commas": european,
    "quoted": lambda rows: lines([f'"{cell}"' for cell in row] for row in rows),
    "BOM": lambda rows: lines(rows).encode("utf-8-sig"),
    "UTF-16": lambda rows: lines(rows, "\t").encode("utf-16"),
    "cp1252": lambda rows: european(rows).encode("cp1252"),
    "CRLF": lambda rows: lines(rows).replace("\n", "\r\n"),
    "CR": lambda rows: lines(rows).replace("\n", "\r"),
    "gzip": lambda rows: gzip.compress(lines(rows).encode()),
    "capitals": lambda rows: lines([[name.upper() for name in rows[0]], *rows[1:]]),
    "blank rows": lambda rows: "\n" + lines(rows).replace("\n", "\n\n") + ",,\n",
    "title": lambda rows: "Topics, run of 3 May\n\n" + lines(rows),
    "padded title": lambda rows: "My model" + ";" * (len(rows[0]) - 1) + "\n" + european(rows),
    "sep line": lambda rows: "sep=;\n" + european(rows),
    "empty column": lambda rows: lines((*row, "") for row in rows),
}


@pytest.mark.parametrize("way", WAYS)
@pytest.mark.parametrize("layout", LAYOUTS)
def test_the_result_is_the_clean_one(tmp_path, layout, way):
    keywords, documents = map(WAYS[way], LAYOUTS[layout])
    found = tiny.read(tiny.write(tmp_path, {"KEYWORDS.CSV": keywords, "documents.txt": documents}))
    tiny.assert_is_the_model(found, ids=IDS)
    if layout == "long":
        np.testing.assert_allclose(
            found.term_weights, tiny.read(tiny.plain(tmp_path / "c")).term_weights
        )
