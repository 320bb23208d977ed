import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from ltma_reports import build
from ltma_reports.corpus.passages import cut_text
from ltma_reports.errors import InputError
from tests.support import SUBJECTS, subject_corpus

FILLER = " ".join(SUBJECTS.values()).split()


def test_documents_without_words_get_no_topic_and_shift_nothing():
    frame = subject_corpus(40)
    frame.loc[[0, 5], "text"] = ["", "And so it was, with all of them."]
    result = build(frame, models={"nmf": {"algorithm": "nmf", "topics": 4}})
    documents = result.documents
    assert list(documents.document) == list(frame.id)
    assert np.flatnonzero(documents["topic:nmf"].isna()).tolist() == [0, 5]
    assert "2 documents with no word to model got no topic." in result.study.corpus.notes


def test_stop_words_match_however_they_are_spelled(load):
    corpus = load(["Whale café ship e-mail mast"], stop_words=["WHALE", "cafe\u0301", "e-mail"])
    assert corpus.terms == ("mast", "ship")


def test_patterns_are_stripped_from_the_counts_but_not_the_texts(load):
    texts = ["whale\r\n> judge jury\r\nship\r\n-- \r\nsignature\r\nlines"]
    corpus = load(texts, strip=["^>.*$", r"(?s)^-- $.*"])
    assert (corpus.terms, corpus.texts) == (("ship", "whale"), texts)


def test_short_and_repeated_documents_keep_their_rows_but_lose_their_counts(load):
    texts = ["whale and ship", "judge", " whale and ship\n", "mast and whale"]
    corpus = load(texts, min_length=3, duplicates="drop")
    assert corpus.excluded.tolist() == [False, True, True, False]
    assert corpus.counts.sum(axis=1).tolist() == [2, 0, 0, 2]
    assert "judge" not in corpus.terms


def test_blank_texts_are_not_copies_of_each_other(load):
    assert not load(["whale and ship", "", "", "mast and whale"], duplicates="drop").excluded.any()


def test_phrases_are_found_or_listed(load):
    rng = np.random.default_rng(0)
    texts = [" ".join(rng.permutation([*rng.choice(FILLER, 12), "prime minister"])) for _ in FILLER]
    found = load(texts, phrases=True, max_share=1)
    assert set(found.terms) - set(FILLER) == {"prime_minister"}
    listed = load(["Bank of England bank", "of England"], phrases=["Bank of England"])
    assert listed.terms == ("bank", "bank_of_england", "england")
    assert listed.counts.toarray().tolist() == [[1, 1, 0], [0, 0, 1]]


@pytest.mark.parametrize(("size", "fewest"), [(50, 2), (600, 3), (2_500, 5)])
def test_the_default_vocabulary_follows_the_corpus_size(load, size, fewest):
    rng = np.random.default_rng(0)
    texts = [" ".join([*rng.choice(FILLER, 8), "everywhere"]) for _ in range(size)]
    for row in range(fewest):
        texts[row] += " enough2" + " rare2" * (row > 0)
    assert set(load(texts).terms) - set(FILLER) == {"enough2"}


def test_a_default_cut_never_takes_most_of_the_words(load):
    assert len(load([f"whale word{n} term{n}" for n in range(50)], max_share=1).terms) == 101
    assert load(["whale ship"] * 50).terms == ("ship", "whale")


def test_named_cuts_are_exact(load):
    texts = ["whale ship mast", "whale ship", "whale", "judge"]
    assert load(texts, min_documents=2, max_share=0.5).terms == ("ship",)
    assert load(texts, max_terms=1).terms == ("whale",)


def test_passages_remember_their_source(load):
    rows = {"id": ["a", "b"], "label": ["sea", "court"], "year": [1990, 2000]}
    rows["text"] = ["Whale ship mast. Tide wave storm.", "Judge jury oath."]
    corpus = load(rows, passages=3, date="year", metadata=["year"])
    assert corpus.texts == ["Whale ship mast.", "Tide wave storm.", "Judge jury oath."]
    assert corpus.ids == ["a#1", "a#2", "b#1"]
    assert corpus.labels.codes.tolist() == [1, 1, 0]
    assert corpus.dates.astype(str).tolist() == ["1990-01-01", "1990-01-01", "2000-01-01"]
    assert corpus.metadata["year"].codes.tolist() == [0, 0, 1]


def test_few_long_documents_become_passages_unless_told_not_to(load):
    texts = ["Whale ship mast tide. " * 1_000, "Judge jury oath law. " * 1_000]
    assert load(texts).lengths.tolist() == [200] * 40
    assert load(texts, passages=0).size == 2


def test_a_book_among_short_texts_stays_one_document(load):
    assert load(["Whale ship mast tide. " * 1_000, "judge jury", "oath law"]).size == 3


@given(st.text("ab .\n", max_size=200), st.integers(1, 12))
def test_cutting_loses_no_word(text, count):
    assert [word for part in cut_text(text, count) for word in part.split()] == text.split()


def dates(load, values, **settings):
    rows = {"text": ["whale"] * len(values), "day": values}
    return load(rows, date="day", **settings).dates.astype(str).tolist()


@pytest.mark.parametrize(
    "spelling",
    [
        *("2024-03-31", "2024/3/31", "2024-03-31T23:30:00-05:00", "31.03.2024", "3/31/24 10:00"),
        *("31 March 2024", "March 31st, 2024", "31. März 2024", "31 de marzo de 2024"),
        *("31-Mar-24", "Sun Mar 31 12:00:00 +0000 2024", "2024年3月31日", "20240331", "45382"),
        *("1711886400", "1711886400000"),
    ],
)
def test_a_day_as_people_spell_it(load, spelling):
    assert dates(load, [spelling, "", "n/a"]) == ["2024-03-31", "NaT", "NaT"]


def test_a_period_stands_for_its_first_day(load):
    assert dates(load, ["1790", "1790.0"]) == ["1790-01-01"] * 2
    assert dates(load, ["2024-04", "4/2024", "April 2024", "Q2 2024"]) == ["2024-04-01"] * 4


def test_the_order_of_day_and_month_is_never_guessed(load):
    assert dates(load, ["01/02/2024", "13/02/2024"])[0] == "2024-02-01"
    assert dates(load, ["01/02/2024", "02/13/2024"])[0] == "2024-01-02"
    assert dates(load, ["01/02/2024"], date_order="month-first") == ["2024-01-02"]
    with pytest.raises(InputError, match=r"row 2: '01/02/2024' could have.*date_order"):
        dates(load, ["2024-01-01", "01/02/2024"])


@pytest.mark.parametrize("value", ["soon", "31 March", "2024-02-30", "02/13/2024"])
def test_what_is_no_date_is_refused(load, value):
    with pytest.raises(InputError, match=f"row 2: '{value}' is not a date"):
        dates(load, ["13/02/2024", value])
