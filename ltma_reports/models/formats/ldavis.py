"""What LDAvis and pyLDAvis prepare for their page, as JSON or inside the saved HTML.

It has each topic's leading terms and no documents. LDAvis's input is read by named_arrays.py.
"""

import re

import numpy as np

from ltma_reports.errors import InputError
from ltma_reports.models.formats.cells import coded, spread
from ltma_reports.models.formats.files import ModelFile, parse_json
from ltma_reports.models.formats.part import Part

FAMILY = "LDAvis"
_START = re.compile(r'\{\s*"(mdsDat|tinfo|token\.table|R|lambda\.step)"\s*:')


def recognises(file: ModelFile) -> bool:
    return _START.search(file.head) is not None


def read(file: ModelFile) -> list[Part]:
    text = "\n".join(file.lines)
    start = _START.search(text)
    prepared = parse_json(text[start.start() if start else 0 :], file.name)
    try:
        table = prepared["tinfo"]
        rows = [row for row, name in enumerate(table["Category"]) if name != "Default"]
        shown = np.array([int(table["Category"][row].removeprefix("Topic")) for row in rows])
        words, terms = coded([str(table["Term"][row]) for row in rows])
        values = np.exp(np.array([table["logprob"][row] for row in rows], dtype=float))
        # The page numbers the topics by size. This gives the model's own numbers back.
        places = np.unique(shown, return_inverse=True)[1]
        topics = list(map(str, prepared.get("topic.order") or np.unique(shown)))
        weights = spread(words, places, values, (len(terms), len(topics)), file.name).T
        leading = int(prepared.get("R", 30))
    except InputError:
        raise
    except (KeyError, TypeError, ValueError, IndexError, AttributeError) as error:
        raise InputError(f"{file.name} lacks part of LDAvis's data. Save it again.") from error
    # Past the first R, the terms are those that the relevance slider needs, not the next ones.
    order = np.argsort(-weights, axis=1, kind="stable")[:, :leading]
    keywords = [[terms[i] for i in top if row[i]] for top, row in zip(order, weights, strict=True)]
    return [
        Part(
            file=file.name,
            description="LDAvis",
            kind="prepared",
            topics=topics,
            terms=terms,
            term_weights=weights,
            keywords=keywords,
            extract=True,
        )
    ]
