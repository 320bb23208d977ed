"""Models from elsewhere that were made without a stop list, as BERTopic's are by default."""

from dataclasses import replace

import numpy as np

from ltma_reports.corpus.language import detect_languages
from ltma_reports.corpus.stop_words import stop_words
from ltma_reports.models.record import MAX_KEYWORDS, TopicModel
from ltma_reports.models.runs import Run
from ltma_reports.wording import listed

_KEYWORDS = 10
# Stop lists differ in their longer words, so only those as short as "the" show that none was used.
_LONGEST = 3
_LEAST_SHARE = 0.15


def leading_stop_words(model: TopicModel) -> list[str]:
    """The short stop words among the keywords, in order of appearance, if there are many."""
    if model.origin.algorithm:
        return []
    words, ignored = _keywords(model), _stop_list(model)
    short = [word for word in words if len(word) <= _LONGEST and word in ignored]
    return list(dict.fromkeys(short)) if len(short) >= _LEAST_SHARE * len(words) else []


def skip_stop_words(run: Run) -> Run:
    """The run with its next strongest words in their place, where it saved enough of them."""
    model = run.model
    if model.term_weights is None or model.signed or not (found := leading_stop_words(model)):
        return run
    ignored = _stop_list(model)

    def is_kept(term: str) -> bool:
        return not ignored.issuperset(term.lower().split())

    kept = np.array(list(map(is_kept, model.terms)))
    if np.median(np.count_nonzero(model.term_weights[:, kept], axis=1)) < _KEYWORDS:
        return run
    narrowed = replace(
        model,
        terms=tuple(filter(is_kept, model.terms)),
        term_weights=np.ascontiguousarray(model.term_weights[:, kept]),
        ranked_terms=None,
    )
    if model.ranked_terms is not None:
        lists = zip(model.ranked_terms, narrowed.keywords(MAX_KEYWORDS), strict=True)
        ranked = (dict.fromkeys([*filter(is_kept, own), *more]) for own, more in lists)
        narrowed = replace(narrowed, ranked_terms=tuple(tuple(r)[:MAX_KEYWORDS] for r in ranked))
    note = (
        f"Its keywords were led by stop words such as {quoted_examples(found)}, which the report "
        "skips. `matching.stop_words: keep` shows them."
    )
    return replace(run, model=narrowed, notes=(*run.notes, note))


def quoted_examples(words: list[str]) -> str:
    return listed([f"“{word}”" for word in words[:3]])


def _keywords(model: TopicModel) -> list[str]:
    return [word.lower() for words in model.keywords(_KEYWORDS) for word in words]


def _stop_list(model: TopicModel) -> frozenset[str]:
    return frozenset().union(*map(stop_words, detect_languages(" ".join(_keywords(model)))))
