"""Each language's stop words: the Stopwords ISO list, less the words that can name a subject."""

from functools import cache

# Stopwords ISO merges lists made for search engines, so it holds words such as "computer",
# "research" and, in Russian, "war". A missed stop word shows in a topic and is easy to add; a
# deleted subject is never seen.
_SUBJECTS = {
    "en": """
        act ad adopted affect affected affecting affects ai amount announce area areas arpa auth
        backed backing beings bill billion biol bottom brief buy call caption case cases cause
        causes changes click computer copy course cry date detail effect empty face faces fact facts
        fill fire fix free front general goods group grouped grouping groups hell help hid high
        higher highest home homepage html ill importance index information inner int interest
        interests invention join keys large length line low lower man member members men microsoft
        mill million mine minus move msie mug name net netscape novel null number numbers old older
        oldest open opened opening opens order ordered ordering orders page pages part parts place
        places pmid point points problem problems proud ran ref refs research reserved results
        right ring room rooms round run sec seconds section self shed shell show shows side sides
        site small state states stop sub system test text thick thin tip top trillion turn uucp
        value web webpage website wed wells width won words work worked working works world young
        younger youngest zero
    """,
    "de": """
        beispiel dasein ehrlich ei ende ernst gott mann mensch menschen mittel ordnung recht rechte
        rechten rechter rechtes sache startseite suche tat zeit
    """,
    "es": """
        acuerdo cuenta embargo empleo emplear estado estados final general lugar medio pais poder
        tiempo trabaja trabajan trabajar trabajo valor verdad
    """,
    "fr": """
        droite effet essai état force gens mine naturel naturelle naturelles parole passé personnes
        pièce retour sein sujet valeur voie
    """,
    "it": """
        caso citta città comprare consiglio forza futuro generale gente gruppo male mondo nome paese
        peccato persone piedi posto registrazione scopo tempo titolo uomo vita
    """,
    "pt": """
        apoio área caminho conselho corrente direita estado final grupo local maioria nível noite
        nome número obra pessoas poder ponto pontos posição povo questão relação sistema tempo
        trabalhar trabalho valor verdade viagem
    """,
    "ru": """
        белый вечер взгляд вода война вопрос время глаз голова голос город дверь дело деньги дом
        дорога друг душа жена женщина жизнь жить земля книга комната лицо любить люди мать машина
        место мир мира москва народ нога ночь окно отец писать плечо правда путь работа работать
        ребенок россия рука русский свет сила слово случай советский старый стол сторона страна
        товарищ улица утро человек час язык
    """,
}
# The English list holds nearly every country's internet suffix, among them uk, tv, pc and ai.
_ENGLISH_PAIRS = """
    ah al am an as at be by co do eg er et ex go he hi id ie if ii im in is it ll me mr ms my nd no
    of oh ok on or pp rd re rt so st th to up us ve vs we ye
"""


def languages() -> list[str]:
    import stopwordsiso

    return sorted(stopwordsiso.langs())


@cache
def stop_words(language: str) -> frozenset[str]:
    import stopwordsiso

    words = stopwordsiso.stopwords(language)
    if language == "en":
        words = {word for word in words if len(word) != 2}.union(_ENGLISH_PAIRS.split())
    return frozenset(words).difference(_SUBJECTS.get(language, "").split())
