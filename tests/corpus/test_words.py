import sys
import unicodedata

import pytest
from hypothesis import given
from hypothesis import strategies as st

from ltma_reports.corpus import segmenters, streams
from ltma_reports.corpus.phrases import join_phrases
from ltma_reports.corpus.tokens import Tokeniser
from ltma_reports.errors import InputError

ENGLISH = "The whale and the ship are in the harbour, but they have not been there for long."
GERMAN = "Der Wal und das Schiff sind nicht im Hafen, aber sie waren auch schon einmal dort."
CHINESE = ["我们的银行今天宣布降低利率", "球队在比赛中赢得了冠军"]
JAPANESE = ["猫が公園で遊んでいました", "銀行は金利を下げると発表した"]


@pytest.mark.parametrize(
    ("language", "text", "terms"),
    [
        ("en", "The Whale’s jaws don't", ["whale", "jaws"]),
        ("en", "covid19 in 2020, the UK's TV", ["covid19", "uk", "tv"]),
        ("en", "computer research world", ["computer", "research", "world"]),
        ("en", "RT @ann: #whale http://t.co/x ann@sea.org &amp; bit.ly/a", ["whale"]),
        ("en", '<p class="big">whale<br />ship&rsquo;</p> <a href="/x">mast</a>', None),
        ("en", "whale <ship and mast>", None),
        ("en", "ｗｈａｌｅ sh\u00adip\u00a0mast\0", None),
        ("fr", "L'été qu’Hélène aime", ["hélène", "aime"]),
        ("de", unicodedata.normalize("NFD", "Die Größe der Häuser"), ["größe", "häuser"]),
        ("tr", "İstanbul'da deniz", ["istanbul", "deniz"]),
        ("hi", "किताबें और विद्यालय।", ["किताबें", "विद्यालय"]),
        ("ru", "Война и мир", ["война", "мир"]),
    ],
)
def test_terms_of_a_text(language, text, terms):
    assert Tokeniser((language,)).terms(text) == (terms or ["whale", "ship", "mast"])


PIECES = ["Whale", "ship", "the", "é", "e\u0301", "’s", "'", "_", "7", "http://a.b", "@", "<b>"]
PIECES += [" ", " ", "\n", ".", "\u00a0", "\ud800", "銀行", "<a href=", ">", "\0"]


@given(
    st.lists(st.lists(st.sampled_from(PIECES), max_size=20).map("".join), min_size=1),
    st.booleans(),
)
def test_the_fast_path_finds_the_words_of_the_plain_one(texts, tokenised):
    tokeniser = Tokeniser(("en",), (), ("7+",), ("whale ship",), tokenised)
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(streams, "_BLOCK_CHARACTERS", 40)
        stream = join_phrases(streams.stream_words(texts, tokeniser), tokeniser)
    found = [
        [stream.words[code] for code in block.codes[start:end]]
        for block in stream.blocks
        for start, end in zip(block.offsets, block.offsets[1:], strict=False)
    ]
    assert [list(filter(tokeniser.is_term, words)) for words in found] == [
        tokeniser.terms(text) for text in texts
    ]


@pytest.mark.parametrize(
    ("texts", "language", "term"),
    [
        ([ENGLISH], "en", "whale"),
        ([GERMAN], "de", "schiff"),
        (["La baleine et le navire ne sont pas dans le port, mais ils y étaient."], "fr", "navire"),
        (["La ballena y el barco no están en el puerto, pero ellos sí."], "es", "ballena"),
        (["Кит и корабль были в гавани, но они уже не там."], "ru", "корабль"),
        (CHINESE, "zh", "银行"),
        (JAPANESE, "ja", "遊ぶ"),
    ],
)
def test_the_language_is_detected(load, texts, language, term):
    corpus = load(texts)
    assert corpus.tokenisation["languages"] == [language]
    assert term in corpus.terms
    assert max(map(len, corpus.terms)) < 9


def test_a_language_that_a_few_texts_are_in_is_found_too(load):
    german = (
        "aber auch auf aus bei das dass dem den der des doch durch ein eine einen für haben ich "
        "ist mit nach nicht noch oder sich sie sind und von wenn wird"
    )
    english = " ".join((ENGLISH.split() * 100)[:30])
    assert load([english] * 30 + [german]).tokenisation["languages"] == ["en", "de"]


def test_a_named_language_wins(load):
    assert "the" in load([ENGLISH], language="none").terms
    assert {"the", "und"}.isdisjoint(load([ENGLISH, GERMAN], language=["en-GB", "DE"]).terms)
    with pytest.raises(InputError, match=r"no stop words for 'eng'.*Did you mean 'en'"):
        load([ENGLISH], language="eng")


@pytest.mark.parametrize("language", [(), "en", "none"])
def test_chinese_is_split_whatever_language_is_named(load, language):
    assert {"银行", "冠军"} <= set(load(CHINESE, language=language).terms)


@pytest.mark.parametrize(
    ("texts", "module", "extra"),
    [(CHINESE, "rjieba", "chinese"), (JAPANESE, "janome.tokenizer", "japanese")],
)
def test_a_missing_segmenter_names_its_extra(load, monkeypatch, texts, module, extra):
    for make in segmenters.SEGMENTERS.values():
        make.cache_clear()
    monkeypatch.setitem(sys.modules, module, None)
    with pytest.raises(InputError, match=rf'pip install "\.\[{extra}\]"'):
        load(texts)


def test_a_script_that_cannot_be_split_is_refused(load):
    with pytest.raises(InputError, match="tokenised: true"):
        load(["ภาษาไทยเป็นภาษาที่ไม่มีการเว้นวรรคระหว่างคำ"])


def test_ready_tokens_stay_as_they_are(load):
    tokens = ["null", "nan", "na", "true", "007", "1e5", "new york", "c++", "the"]
    assert load([tokens]).terms == tuple(sorted(tokens))
    assert load(["007 c++ the"], tokenised=True, language="en").terms == ("007", "c++")
