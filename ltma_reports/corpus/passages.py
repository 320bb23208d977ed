"""Long documents cut into passages that keep their source's label, date and metadata."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import replace

import numpy as np

from ltma_reports.config.corpus import PASSAGE_WORDS
from ltma_reports.corpus.documents import check_document_count
from ltma_reports.corpus.fingerprints import canonical
from ltma_reports.corpus.record import Categories, Corpus
from ltma_reports.wording import counted

# Few and very long documents each hold most subjects, so their topics say little.
_FEW_DOCUMENTS = 1_000
_LONG_WORDS = 2_500
_UNSPACED_CHARACTERS_A_WORD = 1.7
# Where to cut, best first: after a paragraph, a sentence, a line, a word.
_BREAKS = (
    re.compile(r"\n\s*\n"),
    # One class of characters comes first, which lets the search skip ahead.
    re.compile(r"[.!?।؟。！？](?:(?<=[。！？])」?|(?<![A-Z]\w.)[\"'”’»)]*\s)"),
    re.compile(r"\n"),
)
_WORD_BREAK = re.compile(r"[ \t，、]")
_LONGEST_WORD = 25


def _word_count(text: str, unspaced: bool) -> int:
    return round(len(text) / _UNSPACED_CHARACTERS_A_WORD) if unspaced else len(text.split())


def default_passage_words(texts: Sequence[str], unspaced: bool) -> int:
    """The passage length for a config that names none; 0 leaves the documents whole."""
    if len(texts) >= _FEW_DOCUMENTS:
        return 0
    median = np.median([_word_count(text, unspaced) for text in texts])
    return PASSAGE_WORDS if median >= _LONG_WORDS else 0


def split_passages(corpus: Corpus, words: int, unspaced: bool) -> Corpus:
    assert corpus.texts is not None
    sizes = [max(1, round(_word_count(text, unspaced) / words)) for text in corpus.texts]
    check_document_count(f"{corpus.name}, as passages", sum(sizes))
    cut = [list(cut_text(canonical(text), n)) for text, n in zip(corpus.texts, sizes, strict=True)]
    rows = np.repeat(np.arange(corpus.size, dtype=np.int32), [len(parts) for parts in cut])
    sources = Categories(rows, tuple(map(corpus.document_name, range(corpus.size))))
    note = (
        f"The {counted(corpus.size, 'document')} became {counted(len(rows), 'passage')} of about "
        f"{words:,} words, which this report calls documents. `passages: 0` keeps them whole."
    )

    def repeated(values: Categories) -> Categories:
        return Categories(values.codes[rows], values.names)

    return replace(
        corpus,
        size=len(rows),
        texts=[passage for parts in cut for passage in parts],
        ids=None if corpus.ids is None else list(map(sources.numbered, range(len(rows)))),
        sources=sources,
        labels=corpus.labels and repeated(corpus.labels),
        dates=None if corpus.dates is None else corpus.dates[rows],
        metadata={name: repeated(values) for name, values in corpus.metadata.items()},
        notes=(*corpus.notes, note),
    )


def cut_text(text: str, count: int) -> Iterator[str]:
    """About `count` passages of like length, cut at the best break near each even division."""
    start, reach = 0, len(text) // (3 * count)
    searches = [(pattern, reach) for pattern in _BREAKS]
    searches += [(_WORD_BREAK, min(reach, _LONGEST_WORD)), (_WORD_BREAK, reach)]
    for division in range(1, count):
        ideal = division * len(text) // count
        for pattern, near in searches:
            ends = [found.end() for found in pattern.finditer(text, ideal - near, ideal + near)]
            if ends:
                end = min(ends, key=lambda end: abs(end - ideal))
                yield text[start:end].strip()
                start = end
                break
    yield text[start:].strip()
