"""Table I of El-Assady et al. (2018): LDA and NMF on the script of Cloud Atlas."""

import pandas as pd
import pytest

from ltma_reports import compare

LDA = [
    "cavendish mr ernie aurora house veronica meek dermot denholme hotchkiss noake ruddy wither "
    "judd timothy",
    "ew goose autua mr captain adam prophetess boerhaave horrox sir ewing moore molyneux good "
    "missa",
    "frobisher ayr music sixsmith vo jocasta hotel cont robert stop time play vyvyan chateau day",
    "zachry meronym georgie catkin kona ain abness horse bailey jus dwell sonmi prescient yay rose",
    "luisa rey napier javier sixsmith man isaac letter megan smoke apartment li fay elevator read",
    "sonmi chang enforcer archivist year yoona room day song papa fabricant vo transport "
    "interrogation boom",
    "year cont day night vo door open room smile head back hand begin close eye",
]
NMF = [
    "2144 sonmi 451 chang enforcer archivist papa fabricant interrogation pureblood yoona "
    "transport boomsook sook kim",
    "cavendish 2009 aurora house ernie veronica mr nurse hotchkiss ursula office ruddy timothy "
    "noake knuckle",
    "luisa 1973 rey apartment napier swannekke couch isaac yeah father sixsmith lester power "
    "javier smash",
    "ew 1846 prophetess goose ewing autua henry adam reverend missa horrox molyneux fatherinlaw "
    "earn doctor",
    "hopeless oblivious unspeakable history ago form suppose round warn train corner tear ly adam "
    "window",
    "1931 frobisher ayr music chateau vyvyan sixsmith robert bruce vo zedelghem hotel memle sextet "
    "short",
    "zachry 2321 meronym bailey catkin dwell kona jus yay georgie ain horse prescient abness bout",
]
# LDA topic, NMF topic, similarity, both DMFs, shared scenes.
TABLE_IA = [
    (4, 7, 1.000, 1.000, 0.826, 38),
    (1, 2, 0.878, 1.000, 0.618, 34),
    (3, 6, 0.799, 0.964, 0.643, 27),
    (2, 4, 0.774, 1.000, 0.793, 23),
    (6, 1, 0.744, 1.000, 0.774, 65),
    (5, 3, 0.711, 0.867, 0.542, 26),
]
# The paper lists no scenes. These, in the two leftover topics, give each topic its implied size.
OTHER_SCENES = [(7, 7, 8), (7, 2, 21), (7, 6, 15), (7, 4, 6), (7, 1, 19), (7, 3, 22)]
OTHER_SCENES += [(3, 5, 1), (5, 5, 4)]


@pytest.fixture
def matches(tmp_path):
    cells = [(a, b, scenes) for a, b, *_, scenes in TABLE_IA] + OTHER_SCENES
    scenes = [pair for *pair, count in cells for _ in range(count)]
    for side, (name, lists) in enumerate({"lda": LDA, "nmf": NMF}.items()):
        (tmp_path / name).mkdir()
        terms = [(n, term) for n, words in enumerate(lists, 1) for term in words.split()]
        documents = [(f"scene-{n}", pair[side]) for n, pair in enumerate(scenes)]
        for file, rows, columns in (
            ("keywords.csv", terms, ["topic", "term"]),
            ("documents.csv", documents, ["document", "topic"]),
        ):
            pd.DataFrame(rows, columns=columns).to_csv(tmp_path / name / file, index=False)
    return compare([tmp_path / "lda", tmp_path / "nmf"]).matches


def test_plain_tables_give_table_ia(matches):
    complete = matches[matches["type"] == "complete"].astype({"topic_a": int, "topic_b": int})
    columns = ["topic_a", "topic_b", "similarity", "dmf_a", "dmf_b", "shared_documents"]
    assert list(complete[columns].round(3).itertuples(index=False, name=None)) == TABLE_IA
