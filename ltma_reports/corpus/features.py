"""A model's own terms, where it narrows the corpus's: more stop words, word classes, lemmas."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from typing import Any

from scipy.sparse import csr_array

from ltma_reports.cache import NO_CACHE, Cache
from ltma_reports.config.models import ModelSettings
from ltma_reports.corpus.counting import count_terms, digest_of
from ltma_reports.corpus.record import Corpus
from ltma_reports.corpus.tagging import check_word_classes, count_tagged, recount_tagged
from ltma_reports.corpus.tokens import Tokeniser
from ltma_reports.corpus.vocabulary import columns_for, select_columns, without_rows
from ltma_reports.errors import InputError
from ltma_reports.wording import counted, listed


@dataclass(frozen=True, eq=False)
class Features:
    # The same documents, with this model's terms, counts and tokenisation.
    corpus: Corpus
    # Each term's commonest word class, where the texts were tagged.
    term_classes: tuple[str, ...] | None = None
    notes: tuple[str, ...] = ()


def narrow(corpus: Corpus, settings: ModelSettings, cache: Cache = NO_CACHE) -> Features:
    """What a model with these settings is fitted on: the corpus itself, unless they narrow it."""
    features = Features(corpus)
    if settings.word_classes or settings.lemmas:
        features = _tagged(corpus, settings, cache)
    if settings.stop_words:
        features = _without_words(features, settings.stop_words)
    return features


def recount(corpus: Corpus, tokenisation: Mapping[str, Any], terms: Sequence[str]) -> csr_array:
    """The corpus's documents counted as a saved model's were: (documents, `terms`)."""
    if corpus.texts is None:
        assert corpus.counts is not None
        return columns_for(corpus.counts, corpus.terms, terms)
    if tokenisation.get("word_classes") or tokenisation.get("lemmas"):
        counts = recount_tagged(corpus, tokenisation, terms)
    else:
        counts = count_terms(corpus.texts, Tokeniser.of(tokenisation), terms)
    return counts if corpus.excluded is None else without_rows(counts, corpus.excluded)


def _tagged(corpus: Corpus, settings: ModelSettings, cache: Cache) -> Features:
    classes = check_word_classes(settings.word_classes)
    tokenisation = {**corpus.tokenisation, "word_classes": classes, "lemmas": settings.lemmas}
    counts, terms, term_classes = count_tagged(corpus, tokenisation, cache)
    kept = listed([f"{name}s" for name in classes], most=20) if classes else "words"
    forms = ", in their dictionary forms" if settings.lemmas else ""
    note = f"Its terms are the {kept} that spaCy found{forms}."
    return Features(_with_terms(corpus, counts, terms, tokenisation), term_classes, (note,))


def _without_words(features: Features, words: tuple[str, ...]) -> Features:
    corpus, classes = features.corpus, features.term_classes
    assert corpus.counts is not None
    stop_words = [*corpus.tokenisation.get("stop_words", ()), *words]
    tokenisation = {**corpus.tokenisation, "stop_words": stop_words}
    tokeniser = Tokeniser.of(tokenisation)
    kept = [column for column, term in enumerate(corpus.terms) if tokeniser.is_term(term)]
    terms = tuple(corpus.terms[column] for column in kept)
    dropped = counted(len(corpus.terms) - len(kept), "term")
    return Features(
        _with_terms(corpus, select_columns(corpus.counts, kept), terms, tokenisation),
        classes and tuple(classes[column] for column in kept),
        (*features.notes, f"Its own stop words take {dropped} out of the shared vocabulary."),
    )


def _with_terms(
    corpus: Corpus, counts: csr_array, terms: tuple[str, ...], tokenisation: Mapping[str, Any]
) -> Corpus:
    if not terms:
        raise InputError(
            f"{corpus.name}: a model's `stop_words` or `word_classes` leave it no words. Ease them."
        )
    digest = digest_of(corpus.digest.encode(), counts, terms, tokenisation)
    return replace(corpus, counts=counts, terms=terms, tokenisation=tokenisation, digest=digest)
