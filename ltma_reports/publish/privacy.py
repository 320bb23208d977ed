"""Text can hide in ids, labels, metadata and `strip` patterns. Only `text: full` shows those.

Mail addresses count as text: the columns `id` and `label` are read without being named.
"""

import re
import unicodedata
from dataclasses import replace

import numpy as np

from ltma_reports.analysis.study import Study
from ltma_reports.corpus.record import Categories, Corpus
from ltma_reports.models.record import TopicModel
from ltma_reports.models.withheld import hashed, withhold_patterns
from ltma_reports.wording import counted

_WORD = re.compile(r"[^\W\d_]+")
_ACCENT = re.compile("[\u0300-\u036f]")
_MAIL_ADDRESS = re.compile(r"[\w.+-]@[\w-]+\.[^\W\d_]{2}")
# An id quotes its text from this many words in a row, or this many letters of an unspaced script.
_QUOTED_WORDS = 3
_QUOTED_LETTERS = 6
_UNSPACED = re.compile(rf"[\u0e00-\u0eff\u3040-\u9fff]{{{_QUOTED_LETTERS}}}")
# A group's name may well occur in its documents, so only a longer one counts as quoting.
_LONGEST_NAME = 4
_UNSPACED_SENTENCE = re.compile(f"(?:{_UNSPACED.pattern}.*?){{2}}")


def withhold_text_ids(study: Study) -> Study:
    """The study with row numbers for ids that quote their text, and hashes for `strip` patterns."""
    if study.config.report.text == "full":
        return study
    config, corpus = study.config, study.corpus
    if config.corpus:
        settings = config.corpus.model_copy(update={"strip": hashed(config.corpus.strip)})
        config = config.model_copy(update={"corpus": settings})
    public = _with_public_groups(public_corpus(corpus))
    runs = {
        name: replace(
            run,
            model=public_model(run.model, corpus, public),
            original=public_model(run.original, corpus, public),
        )
        for name, run in study.runs.items()
    }
    consensus = study.consensus and replace(
        study.consensus, model=public_model(study.consensus.model, corpus, public)
    )
    return replace(study, config=config, corpus=public, runs=runs, consensus=consensus)


def public_corpus(corpus: Corpus) -> Corpus:
    if corpus.tokenisation.get("strip"):
        corpus = replace(corpus, tokenisation=withhold_patterns(corpus.tokenisation))
    if corpus.ids is None:
        return corpus
    if corpus.texts is None:
        quoting = list(map(_reads_like_text, corpus.ids))
    else:
        quoting = list(map(_is_private, corpus.ids, corpus.texts))
    if not any(quoting):
        return corpus
    sources = corpus.sources
    if sources is not None:
        # A document's passages share its id, though only one of them holds the quoted words.
        quoting = (np.bincount(sources.codes, quoting) > 0).tolist()
    # Where most ids quote, the others were made in the same way.
    every = sum(quoting) > len(quoting) / 2
    names = [
        str(row + 1) if every else f"row {row + 1}" if quoting[row] else name
        for row, name in enumerate(corpus.ids if sources is None else sources.names)
    ]
    if sources is not None:
        sources = replace(sources, names=tuple(names))
        names = list(map(sources.numbered, range(corpus.size)))
    which = "the ids, which are" if every else counted(sum(quoting), "id")
    note = f"Row numbers stand for {which} made from document text or mail addresses."
    return replace(
        corpus, ids=None if every else names, sources=sources, notes=(*corpus.notes, note)
    )


def _with_public_groups(corpus: Corpus) -> Corpus:
    """Numbers stand for the labels and metadata values that are sentences of their documents."""
    texts = corpus.texts
    if texts is None:
        return corpus
    withheld = []

    def public(column: Categories) -> Categories:
        names = list(column.names)
        for code, row in np.transpose(np.unique(column.codes, return_index=True)).tolist():
            name = names[code] if code >= 0 else ""
            is_long = len(_words(name)) > _LONGEST_NAME or _UNSPACED_SENTENCE.search(name)
            if (is_long or _MAIL_ADDRESS.search(name)) and _is_private(name, texts[row]):
                withheld.append(code)
                names[code] = f"value {code + 1}"
        return Categories(column.codes, tuple(names))

    labels = public(corpus.labels) if corpus.labels else None
    metadata = {name: public(column) for name, column in corpus.metadata.items()}
    if not withheld:
        return corpus
    values = counted(len(withheld), "label or metadata value")
    notes = (
        *corpus.notes,
        f"Numbers stand for {values} made from document text or mail addresses.",
    )
    return replace(corpus, labels=labels, metadata=metadata, notes=notes)


def public_model(model: TopicModel, corpus: Corpus, public: Corpus) -> TopicModel:
    """Without its ids, a saved model still finds its documents by their fingerprints."""
    ids = model.document_ids
    if ids is not None and public.ids is not corpus.ids:
        ids = None
    elif ids is not None and ids is not corpus.ids:
        # A model from elsewhere may know documents whose texts are not here to compare.
        ids = None if any(map(_reads_like_text, set(ids).difference(corpus.ids or ()))) else ids
    origin = replace(model.origin, tokenisation=withhold_patterns(model.origin.tokenisation))
    if ids is not model.document_ids and model.fingerprints is None:
        note = "Its ids were withheld as document text, so only row order identifies its documents."
        origin = replace(origin, notes=(*origin.notes, note))
    unchanged = ids is model.document_ids and origin == model.origin
    return model if unchanged else replace(model, document_ids=ids, origin=origin)


def _words(text: str) -> list[str]:
    """As a slug would have them: without case or accents."""
    if not text.isascii():
        text = _ACCENT.sub("", unicodedata.normalize("NFKD", text))
    return _WORD.findall(text.casefold())


def _is_private(name: str, text: str) -> bool:
    """Whether a name quotes its text or holds a mail address."""
    if _MAIL_ADDRESS.search(name) or any(piece in text for piece in _UNSPACED.findall(name)):
        return True
    words = _words(name)
    if not words or (len(words) == 1 and len(words[0]) < 12):
        return bool(words) and name.strip() == text.strip()
    # Spaces are left out on both sides, since slugs differ in where they put their separators.
    own = _words(text)
    letters = "".join(own)
    is_digest = len(words) > _QUOTED_WORDS and _reads_like_text(name) and set(words) <= set(own)
    if is_digest or letters.startswith("".join(words)):
        return True
    starts = range(len(words) - _QUOTED_WORDS + 1)
    pieces = ("".join(words[start : start + _QUOTED_WORDS]) for start in starts)
    # Shorter pieces, such as the letters of a hexadecimal id, turn up in any text by chance.
    return any(len(piece) >= 10 and piece in letters for piece in pieces)


def _reads_like_text(name: str) -> bool:
    """For an id whose text is not at hand."""
    words = [word for word in _words(name) if len(word) > 2 and word.strip("abcdef")]
    return len(words) > _QUOTED_WORDS or bool(_UNSPACED.search(name) or _MAIL_ADDRESS.search(name))
