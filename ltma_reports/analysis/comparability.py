"""Whether two models can be compared fairly, and on what."""

import unicodedata
from bisect import bisect_left
from collections.abc import Collection
from dataclasses import dataclass

import numpy as np
from scipy.sparse import csr_array

from ltma_reports.analysis.matching import Layers, PairMatching
from ltma_reports.arrays import cross_table, divide
from ltma_reports.corpus.record import Corpus
from ltma_reports.models.record import MAX_KEYWORDS, TopicModel
from ltma_reports.models.runs import Run
from ltma_reports.wording import counted, percent

# How many of each topic's keywords are examined for their spelling.
_KEYWORDS = 20
_SAMPLE = 2_000
_FEWEST_ROWS = 50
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
    # In the model as it was given; None without documents.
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


def looks_misaligned(run_a: Run, run_b: Run, matching: PairMatching) -> bool:
    """Whether rows joined by position are probably different documents.

    They are when topics with like keywords share hardly more documents than chance would give.
    """
    a, b = run_a.model, run_b.model
    if "position" not in (run_a.join, run_b.join) or a.top_topics is None or b.top_topics is None:
        return False
    counts = cross_table(a.top_topics, b.top_topics, (a.topic_count, b.topic_count))
    sizes_a, sizes_b = counts.sum(axis=1), counts.sum(axis=0)
    best = matching.absolute == matching.absolute.max(axis=1, keepdims=True)
    alike = matching.similar & best & (matching.absolute == matching.absolute.max(axis=0))
    chance = divide(np.outer(sizes_a, sizes_b), float(counts.sum()))[alike].sum()
    room = np.minimum.outer(sizes_a, sizes_b)[alike].sum() - chance
    noise = float(np.sqrt(chance))
    # With too few documents, agreement cannot be told from chance.
    if room < max(10, 4 * noise):
        return False
    return bool(counts[alike].sum() - chance < min(0.25 * room, max(0.05 * room, 3 * noise)))


def strays_from_texts(run: Run, corpus: Corpus) -> bool:
    """Whether rows joined to the corpus by position probably stand for other texts.

    They do when documents use their own topic's keywords no more than they use other topics'.
    """
    topics = run.model.top_topics
    if run.join != "position" or corpus.counts is None or topics is None:
        return False
    rows = np.flatnonzero(topics >= 0)
    rows = rows[:: 1 + len(rows) // _SAMPLE]
    index = corpus.term_index
    lists = run.model.keywords(_KEYWORDS)
    known = [(index[w], topic) for topic, words in enumerate(lists) for w in words if w in index]
    if len(rows) < _FEWEST_ROWS or 3 * len(known) <= sum(map(len, lists)):
        return False
    listed = csr_array((np.ones(len(known)), tuple(np.transpose(known))), (len(index), len(lists)))
    used = divide(
        (corpus.counts[rows] @ listed).toarray(), corpus.counts[rows].sum(axis=1)[:, None]
    )
    # Hoeffding's mean and variance of the total over all orders of the rows.
    shares = np.bincount(topics[rows], minlength=len(lists)) / len(rows)
    used -= used.mean(axis=0)
    used -= (used @ shares)[:, None]
    spread = np.sqrt((used**2 @ shares).sum())
    # Where nearly all documents have one topic, their order hardly shows.
    telling = (1 - shares.max()) * len(rows) >= _FEWEST_ROWS / 2
    return bool(telling and used[np.arange(len(rows)), topics[rows]].sum() < 3 * spread)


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
    topics = run.original.top_topics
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
        stems=_stems([w for w in unknown if w not in real_words], unseen, len(keywords)),
        lost_accents=_lost_accents(own, unseen),
        capitals=_capitals(unknown, others, len(keywords)),
    )


def _keywords(model: TopicModel, count: int = _KEYWORDS) -> list[str]:
    return list(dict.fromkeys(word for words in model.keywords(count) for word in words))


def _vocabulary(model: TopicModel) -> set[str]:
    return {*model.terms, *_keywords(model, MAX_KEYWORDS)}


def _stems(unknown: list[str], unseen: list[str], total: int) -> tuple[tuple[str, str], ...]:
    """Keywords that are the other model's keywords cut short, if there are many."""
    words = sorted(word for word in unseen if word.isalpha())
    examples = []
    for stem in (word for word in unknown if len(word) > 3):
        # Porter's stemmer also turns a final y into i.
        for start in (stem, stem[:-1] + "y") if stem.endswith("i") else (stem,):
            word = next(iter(words[(at := bisect_left(words, start)) : at + 1]), "")
            # Short lists often hold a word on one side and its plural on the other.
            if word.startswith(start) and word not in (stem + "s", stem + "ed", stem + "ing"):
                examples.append((stem, word))
                break
    return tuple(examples) if len(examples) >= max(3, 0.08 * total) else ()


def _lost_accents(own: Collection[str], unseen: list[str]) -> tuple[tuple[str, str], ...]:
    """The other model's accented keywords that this one has without their marks."""
    examples = []
    accented = [word for word in unseen if not word.isascii()]
    for word in accented:
        letters = unicodedata.normalize("NFKD", word)
        unmarked = "".join(c for c in letters if not unicodedata.category(c).startswith("M"))
        spellings = (unmarked, word.encode("ascii", "ignore").decode())
        examples += [(bare, word) for bare in spellings if len(bare) > 1 and bare in own][:1]
    return tuple(examples) if len(examples) >= max(2, len(accented) / 3) else ()


def _capitals(unknown: list[str], others: set[str], total: int) -> tuple[tuple[str, str], ...]:
    examples = tuple((word, word.lower()) for word in unknown if word.lower() in others)
    return examples if len(examples) >= max(3, 0.05 * total) else ()
