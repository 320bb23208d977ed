"""Word classes and lemmas from spaCy, which is an extra."""

from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from functools import cache as remembered
from typing import Any

import numpy as np
from scipy.sparse import csr_array

from ltma_reports.cache import NO_CACHE, Cache
from ltma_reports.corpus.fingerprints import canonical
from ltma_reports.corpus.passages import cut_text
from ltma_reports.corpus.record import Corpus
from ltma_reports.corpus.tokens import PHRASE_JOINER, Tokeniser, without_addresses
from ltma_reports.corpus.vocabulary import Cuts, columns_for, cut_vocabulary, without_rows
from ltma_reports.errors import InputError, import_extra, suggest

# Our names for the open classes of Universal Dependencies, by spaCy's tags.
WORD_CLASSES = {
    "NOUN": "noun",
    "PROPN": "proper noun",
    "VERB": "verb",
    "ADJ": "adjective",
    "ADV": "adverb",
}
OTHER = "other"
# spaCy's memory grows with a text's length, so long texts go in parts.
_PART_CHARACTERS = 100_000

# As written, its lemma, and its class.
_Word = tuple[str, str, str]


@dataclass(frozen=True, eq=False)
class Tagged:
    """Counts with a column for each distinct (word, lemma, word class)."""

    counts: csr_array
    words: tuple[str, ...]
    lemmas: tuple[str, ...]
    classes: tuple[str, ...]


def check_word_classes(names: Sequence[str]) -> list[str]:
    """Our names for the classes, which may be given as spaCy's tags or in the plural."""
    known = list(WORD_CLASSES.values())
    chosen = set()
    for name in names:
        spelled = name.lower().replace("_", " ").replace("-", " ").removesuffix("s")
        chosen.add(found := WORD_CLASSES.get(name.upper(), spelled))
        if found not in known:
            raise InputError(f"word_classes: '{name}' is not a word class. {suggest(name, known)}")
    return [name for name in known if name in chosen]


def count_tagged(
    corpus: Corpus, tokenisation: Mapping[str, Any], cache: Cache
) -> tuple[csr_array, tuple[str, ...], tuple[str, ...]]:
    """The counts, terms and each term's commonest class, under the corpus's vocabulary cuts."""
    counts, words, classes = _chosen_words(corpus, tokenisation, cache)
    if corpus.excluded is not None:
        counts = without_rows(counts, corpus.excluded)
    cuts = Cuts(*(tokenisation.get(key) for key in ("min_documents", "max_share", "max_terms")))
    counts, terms, _ = cut_vocabulary(counts, words, cuts)
    return counts, terms, tuple(classes[term] for term in terms)


def recount_tagged(
    corpus: Corpus, tokenisation: Mapping[str, Any], terms: Sequence[str]
) -> csr_array:
    counts, words, _ = _chosen_words(corpus, tokenisation, NO_CACHE)
    return columns_for(counts, words, terms)


def _chosen_words(
    corpus: Corpus, tokenisation: Mapping[str, Any], cache: Cache
) -> tuple[csr_array, list[str], dict[str, str]]:
    texts = corpus.texts
    if texts is None:
        raise InputError(
            f"{corpus.name}: `word_classes` and `lemmas` need texts, not a bag of words."
        )
    tokeniser = Tokeniser.of(tokenisation)
    pipeline = _pipeline(next(iter(tokeniser.languages), "en"))
    key = [corpus.digest, *(pipeline.meta.get(part) for part in ("lang", "name", "version"))]
    tagged = cache.get("tags", key, lambda: _tag(texts, tokeniser, pipeline))
    wanted = tokenisation.get("word_classes")
    totals = tagged.counts.sum(axis=0)
    index: dict[str, int] = {}
    uses: Counter[tuple[str, str]] = Counter()
    rows, columns = [], []
    for row, word_class in enumerate(tagged.classes):
        word = (tagged.lemmas if tokenisation.get("lemmas") else tagged.words)[row]
        if (not wanted or word_class in wanted) and tokeniser.is_term(word):
            rows.append(row)
            columns.append(index.setdefault(word, len(index)))
            uses[word, word_class] += totals[row]
    places = np.array([rows, columns], dtype=np.int32)
    merge = csr_array((np.ones(len(rows), np.float32), places), shape=(len(totals), len(index)))
    return tagged.counts @ merge, list(index), dict(pair for pair, _ in uses.most_common()[::-1])


@remembered
def _pipeline(language: str) -> Any:
    spacy = import_extra("spacy", "spacy", "`word_classes` or `lemmas`")
    family = f"{language}_core_{'web' if language in ('en', 'zh') else 'news'}"
    for name in (f"{family}_{size}" for size in ("sm", "md", "lg")):
        if spacy.util.is_package(name):
            return spacy.load(name, exclude=["parser", "ner"])
    raise InputError(
        f"`word_classes` or `lemmas` needs a spaCy pipeline for the language '{language}'. "
        f"Run: python -m spacy download {family}_sm"
    )


def _tag(texts: Sequence[str], tokeniser: Tokeniser, pipeline: Any) -> Tagged:
    words_of = remembered(tokeniser.words)
    index: dict[_Word, int] = {}
    places = []
    for document, row in pipeline.pipe(_parts(texts, tokeniser), as_tuples=True, batch_size=32):
        tagged: list[_Word] = []
        for token in document:
            words, lemmas = words_of(token.text), words_of(token.lemma_)
            forms = zip(words, lemmas if len(lemmas) == len(words) else words, strict=True)
            word_class = WORD_CLASSES.get(token.pos_, OTHER)
            tagged += [(word, lemma, word_class) for word, lemma in forms]
        columns = [
            index.setdefault(entry, len(index))
            for entry in _with_phrases(tagged, tokeniser)
            if tokeniser.is_term(entry[0])
        ]
        places.append(np.array([[row] * len(columns), columns], dtype=np.int32))
    cells = np.hstack(places)
    counts = csr_array((np.ones(cells.shape[1], np.float32), cells), shape=(len(texts), len(index)))
    return Tagged(counts, *(tuple(entry[part] for entry in index) for part in range(3)))


def _with_phrases(tagged: list[_Word], tokeniser: Tokeniser) -> Iterator[_Word]:
    """A phrase keeps its spelling, and takes the class of its last word."""
    words = [word for word, _, _ in tagged]
    for span in tokeniser.spans(words):
        word, lemma, word_class = tagged[span.stop - 1]
        joined = PHRASE_JOINER.join(words[span])
        yield joined, lemma if joined == word else joined, word_class


def _parts(texts: Sequence[str], tokeniser: Tokeniser) -> Iterator[tuple[str, int]]:
    for row, text in enumerate(texts):
        text = without_addresses(canonical(tokeniser.stripped(text)))
        for part in cut_text(text, 1 + len(text) // _PART_CHARACTERS):
            yield " ".join(part.split()), row
