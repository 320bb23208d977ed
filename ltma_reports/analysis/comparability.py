"""Whether two models can be compared fairly, and on what."""

from dataclasses import dataclass

import numpy as np

from ltma_reports.analysis.matching import Layers, PairMatching
from ltma_reports.analysis.row_order import looks_misaligned
from ltma_reports.analysis.word_forms import find_capitals, find_lost_accents, find_stems
from ltma_reports.corpus.record import Corpus
from ltma_reports.models.record import MAX_KEYWORDS, TopicModel
from ltma_reports.models.runs import Run
from ltma_reports.wording import counted, percent

# How many of each topic's keywords are examined for their spelling.
_KEYWORDS = 20
_JOINS = {
    "fitted": "fitted on the corpus",
    "id": "by id",
    "fingerprint": "by text",
    "position": "by row order",
    "none": "no documents saved",
}
_LAYERS = {
    "both": "Keywords and documents",
    "keywords": "Keywords only",
    "documents": "Documents only",
}


@dataclass(frozen=True)
class Side:
    """One model of a pair. The examples are (its keyword, the other model's word)."""

    name: str
    join: str
    # In the model as it was given, or as it was applied to new texts; None without documents.
    documents: int | None
    unassigned: int
    terms: int
    # The share of its keywords that the other model knows; None if that saved no vocabulary.
    keywords_known: float | None
    stems: tuple[tuple[str, str], ...]
    lost_accents: tuple[tuple[str, str], ...]
    capitals: tuple[tuple[str, str], ...]

    @property
    def unassigned_share(self) -> float:
        return self.unassigned / self.documents if self.documents else 0.0


@dataclass(frozen=True)
class Comparability:
    sides: tuple[Side, Side]
    # Those that both models assign; None if one has no documents.
    common_documents: int | None
    common_terms: int
    layers: Layers
    misaligned: bool
    # Why a layer could not be used; "" where both were.
    reason: str

    def rows(self) -> list[tuple[str, str]]:
        """Plain text labels and values for the page."""
        a, b = self.sides
        rows = [("Compared on", f"{_LAYERS[self.layers]}. {self.reason}".removesuffix(". "))]
        if self.common_documents is not None:
            shared = self._in_common(self.common_documents, a.documents or 0, b.documents or 0)
            rows += [
                ("Documents in common", shared),
                ("Documents paired", self._each(_JOINS[a.join], _JOINS[b.join])),
            ]
            if a.unassigned or b.unassigned:
                shares = (percent(side.unassigned_share) for side in self.sides)
                rows.append(("Documents without a topic", self._each(*shares)))
        if a.terms and b.terms:
            rows.append(("Words in common", self._in_common(self.common_terms, a.terms, b.terms)))
            known = [None if (k := s.keywords_known) is None else percent(k) for s in self.sides]
            if any(known):
                rows.append(("Keywords that the other model knows", self._each(*known)))
            rows.append(("Word forms", self._word_forms()))
        return rows

    def _in_common(self, common: int, of_a: int, of_b: int) -> str:
        if of_a == of_b:
            return f"All {common:,}" if common == of_a else f"{common:,} of {of_a:,}"
        a, b = self.sides
        return f"{common:,} ({a.name} has {of_a:,}, {b.name} has {of_b:,})"

    def _each(self, *values: str | None) -> str:
        if values[0] and values[0] == values[1]:
            return f"{values[0][0].upper()}{values[0][1:]} in both"
        named = zip(self.sides, values, strict=True)
        return "; ".join(f"{side.name}: {value}" for side, value in named if value)

    def _word_forms(self) -> str:
        found = [
            f"{side.name} {trait} (“{examples[0][0]}” for “{examples[0][1]}”)"
            for side in self.sides
            for trait, examples in (
                ("uses stems", side.stems),
                ("has lost its accents", side.lost_accents),
                ("keeps capitals", side.capitals),
            )
            if examples
        ]
        return "; ".join(found) or "No difference found"


def assess_comparability(
    run_a: Run, run_b: Run, matching: PairMatching, corpus: Corpus
) -> Comparability:
    terms_a, terms_b = _vocabulary(run_a.model), _vocabulary(run_b.model)
    topics_a, topics_b = run_a.model.top_topics, run_b.model.top_topics
    common = None
    if topics_a is not None and topics_b is not None:
        common = int(np.count_nonzero((topics_a >= 0) & (topics_b >= 0)))
    misaligned = looks_misaligned(run_a, run_b, matching)
    return Comparability(
        sides=(_side(run_a, run_b, corpus), _side(run_b, run_a, corpus)),
        common_documents=common,
        common_terms=len(terms_a & terms_b),
        layers="keywords" if misaligned else matching.layers,
        misaligned=misaligned,
        reason=_reason(run_a, run_b, matching, common, misaligned),
    )


def _reason(a: Run, b: Run, matching: PairMatching, common: int | None, misaligned: bool) -> str:
    if misaligned:
        return "The rows were joined by their order, and seem to be different documents."
    if matching.layers == "both":
        return ""
    if matching.layers == "documents":
        lacking, part = [run.name for run in (a, b) if run.model.empty.all()], "keywords"
    elif common is None:
        lacking, part = [run.name for run in (a, b) if run.model.top_topics is None], "documents"
    elif common:
        return f"The models have only {counted(common, 'document')} in common."
    else:
        return "The models have no documents in common."
    return f"{' and '.join(lacking)} came without {part}."


def _side(run: Run, other: Run, corpus: Corpus) -> Side:
    topics, given, joined = run.original.top_topics, run.original.sizes, run.model.sizes
    if given is not None and joined is not None and joined.sum() > given.sum():
        topics = run.model.top_topics
    own, others = _vocabulary(run.model), _vocabulary(other.model)
    keywords, their_keywords = _keywords(run.model), _keywords(other.model)
    unknown = [word for word in keywords if word not in others]
    # A keyword of the other model that this one never saw shows a real difference in spelling.
    unseen = [word for word in their_keywords if word not in own]
    has_vocabulary = len(others) > other.model.topic_count * _KEYWORDS or other.join == "fitted"
    known = 1 - len(unknown) / len(keywords) if keywords and has_vocabulary else None
    real_words = corpus.term_index if run.join != "fitted" else {}
    return Side(
        name=run.name,
        join=run.join,
        documents=None if topics is None else len(topics),
        unassigned=0 if topics is None else int(np.count_nonzero(topics < 0)),
        terms=len(own),
        keywords_known=known,
        stems=find_stems([w for w in unknown if w not in real_words], unseen, len(keywords)),
        lost_accents=find_lost_accents(own, unseen),
        capitals=find_capitals(unknown, others, len(keywords)),
    )


def _keywords(model: TopicModel, count: int = _KEYWORDS) -> list[str]:
    return list(dict.fromkeys(word for words in model.keywords(count) for word in words))


def _vocabulary(model: TopicModel) -> set[str]:
    return {*model.terms, *_keywords(model, MAX_KEYWORDS)}
