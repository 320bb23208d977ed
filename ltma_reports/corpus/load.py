"""The corpus stage: read, choose columns, cut passages, count."""

import hashlib
from contextlib import suppress
from dataclasses import replace
from typing import TYPE_CHECKING, Any

import numpy as np

from ltma_reports import limits
from ltma_reports.cache import NO_CACHE, Cache
from ltma_reports.config.corpus import CorpusSettings
from ltma_reports.corpus.counting import Counted, count_texts, digest_of, finish_counts
from ltma_reports.corpus.documents import Documents, select_documents
from ltma_reports.corpus.examples import example_table
from ltma_reports.corpus.fingerprints import fingerprints
from ltma_reports.corpus.language import (
    check_languages,
    detect_languages,
    sample_of,
    unspaced_language,
)
from ltma_reports.corpus.passages import default_passage_words, split_passages
from ltma_reports.corpus.readers import read_path
from ltma_reports.corpus.readers.bag_of_words import Bag
from ltma_reports.corpus.readers.objects import read_object
from ltma_reports.corpus.record import Corpus
from ltma_reports.corpus.segmenters import SEGMENTERS
from ltma_reports.corpus.tables import Table
from ltma_reports.corpus.tokens import Tokeniser
from ltma_reports.corpus.vocabulary import Cuts, select_columns
from ltma_reports.errors import InputError
from ltma_reports.progress import SILENT, Progress
from ltma_reports.wording import counted, listed

if TYPE_CHECKING:
    from collections.abc import Sequence

    from pandas import DataFrame


def load_corpus(
    settings: CorpusSettings,
    data: "DataFrame | Sequence[Any] | None" = None,
    *,
    cache: Cache = NO_CACHE,
    progress: Progress = SILENT,
    cache_texts: bool = False,
) -> Corpus:
    """The corpus in `data` (a DataFrame, texts or lists of tokens), or else in the settings.

    The counts are always cached, but the texts only with `cache_texts`.
    """
    with progress.task("Reading the texts"):
        key = _file_key(settings) if data is None and cache.folder else None
        stored: list[Corpus] = cache.find("corpus", key) if key else []
        if stored:
            return stored[0]
        source = _read(settings, data)
        if isinstance(source, Bag):
            return _from_bag(source, settings)
        documents = select_documents(source, settings)
    with progress.task("Counting words"):
        corpus = _from_texts(documents, settings, cache)
        # The file may have changed while it was read.
        if cache_texts and key and key == _file_key(settings):
            cache.put("corpus", key, corpus)
        return corpus


def _file_key(settings: CorpusSettings) -> tuple[str, CorpusSettings] | None:
    """None for anything but one readable file within the size limit."""
    path = settings.path
    with suppress(OSError):
        if path and path.is_file() and path.stat().st_size <= limits.MAX_FILE_BYTES:
            with path.open("rb") as file:
                return hashlib.file_digest(file, "sha256").hexdigest(), settings
    return None


def _read(settings: CorpusSettings, data: object) -> Table | Bag:
    if data is not None:
        return read_object(data)
    if settings.example is not None:
        return example_table(settings.example)
    if settings.path is None:
        raise InputError("corpus: names no texts. Give it a `path` or an `example`.")
    return read_path(settings.path, settings)


def _from_texts(documents: Documents, settings: CorpusSettings, cache: Cache) -> Corpus:
    tokenised = settings.tokenised or documents.tokenised
    corpus, languages = _with_languages(documents.corpus, settings, tokenised)
    assert corpus.texts is not None
    unspaced = not tokenised and any(code in SEGMENTERS for code in languages[:1])
    passage_words = settings.passages
    if passage_words is None:
        passage_words = default_passage_words(corpus.texts, unspaced)
    if passage_words:
        corpus = split_passages(corpus, passage_words, unspaced)
    texts = corpus.texts or ()
    hashes = fingerprints(texts)
    phrases = () if isinstance(settings.phrases, bool) else settings.phrases
    tokeniser = Tokeniser(languages, settings.stop_words, settings.strip, phrases, tokenised)
    rules = settings.model_dump_json(exclude={"path", "id", "label", "date", "metadata"})
    result = cache.get(
        "counts",
        [hashes, rules, repr(tokeniser), " ".join(sorted(tokeniser.ignored))],
        lambda: count_texts(texts, hashes, tokeniser, settings),
    )
    result = replace(result, tokenisation=result.tokenisation | {"passages": passage_words})
    return _with_counts(replace(corpus, fingerprints=hashes), result)


def _with_languages(
    corpus: Corpus, settings: CorpusSettings, tokenised: bool
) -> tuple[Corpus, tuple[str, ...]]:
    named = check_languages(settings.language)
    if tokenised:
        return corpus, named
    sample = sample_of(corpus.texts or ())
    unspaced = unspaced_language(corpus.name, sample)
    if settings.language:
        lacks_segmenter = unspaced and SEGMENTERS.keys().isdisjoint(named)
        return corpus, (*named, unspaced) if unspaced and lacks_segmenter else named
    found = detect_languages(sample, [unspaced] if unspaced else [])
    note = (
        f"The language was detected as {listed([f'“{code}”' for code in found])}. Models "
        "fitted here ignore its commonest words (stop words)."
        if found
        else "No language was recognised, so no stop words were removed; `language` names one."
    )
    return replace(corpus, notes=(*corpus.notes, note)), found


def _from_bag(bag: Bag, settings: CorpusSettings) -> Corpus:
    """A bag's vocabulary was chosen by its maker, so only the config's own cuts apply."""
    languages = check_languages(settings.language)
    tokeniser = Tokeniser(languages, settings.stop_words, tokenised=True)
    columns = [column for column, word in enumerate(bag.words) if tokeniser.is_term(word)]
    result = finish_counts(
        select_columns(bag.counts, columns),
        [bag.words[column] for column in columns],
        bag.counts.sum(axis=1).astype(np.int32),
        bag.identities,
        tokeniser,
        Cuts(
            settings.min_documents or 1,
            settings.max_share or 1.0,
            settings.max_terms or len(bag.words),
        ),
        settings,
    )
    return _with_counts(Corpus(bag.name, bag.counts.shape[0]), result)


def _with_counts(corpus: Corpus, result: Counted) -> Corpus:
    if not result.terms:
        raise InputError(
            f"{corpus.name}: no words are left to model. Check that `corpus.text` names the "
            "column of texts, and ease any `stop_words`, `strip`, `min_length`, `min_documents` "
            "or `max_share`."
        )
    left_out = np.count_nonzero(result.excluded)
    empty = np.count_nonzero(np.diff(result.counts.indptr) == 0) - left_out
    reasons = ((left_out, "left out as short or repeated"), (empty, "with no word to model"))
    notes = [f"{counted(int(n), 'document')} {reason} got no topic." for n, reason in reasons if n]
    origin = b"" if corpus.fingerprints is None else corpus.fingerprints.tobytes()
    return replace(
        corpus,
        digest=digest_of(origin, result.counts, result.terms, result.tokenisation),
        counts=result.counts,
        terms=result.terms,
        lengths=result.lengths,
        excluded=result.excluded,
        tokenisation=result.tokenisation,
        notes=(*corpus.notes, *notes),
    )
