import subprocess
import sys

import numpy as np
import pandas as pd
import pytest
from scipy.sparse import csr_array

from ltma_reports import InputError
from tests.formats import tiny
from tests.formats.tiny import IDS, KEYWORDS, MIXTURES, TERMS, WEIGHTS
from tests.live.checks import adapted


def frame(rows):
    return pd.DataFrame(rows[1:], columns=rows[0])


NAMED = ["topic 0", "topic 1", "topic 2"]
DOCUMENTS = pd.DataFrame(MIXTURES, IDS)
LONG = frame(tiny.keyword_rows()), frame(tiny.document_rows())
WHOLE = {
    "arrays": ((WEIGHTS, TERMS, MIXTURES), None),
    "sparse": ((csr_array(tiny.COUNTS), np.array(TERMS), MIXTURES.tolist()), None),
    "TopMost": (([" ".join(words) for words in KEYWORDS], MIXTURES), None),
    "OCTIS": ({"topics": KEYWORDS, "topic-document-matrix": MIXTURES.T}, None),
    "long frames": (LONG, IDS),
    "categories": (tuple(f.astype({"topic": "category"}) for f in LONG), IDS),
    "indexed": ((LONG[0].set_index("topic"), LONG[1].set_index(["document", "topic"])), IDS),
    "terms across": ((pd.DataFrame(WEIGHTS, columns=TERMS), DOCUMENTS), IDS),
    "terms down": ((pd.DataFrame(WEIGHTS.T, TERMS), pd.DataFrame(MIXTURES)), None),
    "words across": ((pd.DataFrame(KEYWORDS, NAMED), DOCUMENTS), IDS),
    "words down": ((pd.DataFrame(np.transpose(KEYWORDS), columns=NAMED), DOCUMENTS), IDS),
    "frame and array": ((LONG[0], MIXTURES), None),
}


@pytest.mark.parametrize("name", WHOLE)
def test_each_shape_gives_the_model(name):
    source, ids = WHOLE[name]
    tiny.assert_is_the_model(adapted(source), ids=ids)


@pytest.mark.parametrize(
    "source",
    [
        KEYWORDS,
        dict(enumerate(KEYWORDS)),
        [[(word, 0.1) for word in words] for words in KEYWORDS],
        [" ".join(words) for words in KEYWORDS],
        np.array(KEYWORDS),
        pd.DataFrame({"topic": range(3), "words": map(list, KEYWORDS)}),
    ],
)
def test_keyword_lists_are_a_model(source):
    assert adapted(source).keywords(9) == KEYWORDS


def test_the_callers_arrays_are_unchanged():
    weights, mixtures = (np.array(m * 5, dtype=np.float32) for m in (WEIGHTS, MIXTURES))
    mixtures[0] = 1
    before = weights.copy(), mixtures.copy()
    adapted((weights, TERMS, mixtures))
    np.testing.assert_equal((weights, mixtures), before)


@pytest.mark.parametrize(
    ("source", "message"),
    [
        (WEIGHTS, "no words"),
        (None, "not a model"),
        ({"a": 1}, "not a model"),
        ([], "empty"),
        ((WEIGHTS, TERMS[1:]), "12 terms.*11"),
        ((WEIGHTS, TERMS, MIXTURES.T), "3 topics.*10"),
        (pd.DataFrame(KEYWORDS), "rows or the columns"),
        (pd.DataFrame({"id": IDS, "text": tiny.TEXTS}), "topic"),
    ],
)
def test_what_is_no_model_is_named(source, message):
    with pytest.raises(InputError, match=f"Model 'live'.*{message}"):
        adapted(source)


def test_no_library_is_imported_to_recognise_it():
    code = (
        "import sys; from ltma_reports.models.live.adapt import LIBRARIES, adapt;"
        "adapt([['a', 'b']], None); sys.exit(bool(LIBRARIES.keys() & sys.modules.keys()))"
    )
    assert subprocess.run([sys.executable, "-c", code]).returncode == 0
