"""The sentences that best show a topic's keywords in use (LTMA Fig. 4)."""

import re
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from textwrap import wrap

import numpy as np

from ltma_reports.analysis.keywords import KeywordJudgement
from ltma_reports.arrays import Floats, Integers, top_indices
from ltma_reports.corpus.record import Corpus
from ltma_reports.corpus.tokens import PHRASE_JOINER, tokenise
from ltma_reports.models.record import TopicModel

# Only this much is read, so the cost follows the number of topics and not the corpus.
CONTENDERS_A_TOPIC = 100
DOCUMENTS_A_SENTENCE = 2
TOKENISED_A_SENTENCE = 8
CHARACTERS_A_DOCUMENT = 3_000
MAX_SENTENCE = 300
# A longer sentence must hold more keywords; a shorter one gains nothing.
_PLAIN_SENTENCE = 120
_NON_DESCRIPTIVE_WORTH = 0.25
_REPEAT_WORTH = 0.5
# The lookbehinds spare initials and titles: "U.S. officials", "Mr. Holmes", "Sen. Dole".
_BOUNDARY = re.compile(
    r"""([.!?…।؟](?<!\b[A-Z]\.)(?<!\b[A-Z][a-z]\.)(?<!\b(?:Mrs|Sen|Rep|Gov|Gen)\.)["'”’»)]*
    (?=\s+[^\sa-z])|[。！？]|\n\s*\n)""",
    re.VERBOSE,
)


@dataclass(frozen=True)
class Sentence:
    # The corpus row that it is from.
    document: int
    text: str


def representative_sentences(
    model: TopicModel, judgement: KeywordJudgement, corpus: Corpus, rows: Integers, count: int
) -> list[list[Sentence]]:
    """Up to `count` sentences a topic, best first, from the documents among `rows`."""
    if corpus.texts is None or model.top_topics is None:
        return [[] for _ in model.topics]
    chosen = []
    for topic, words in enumerate(judgement.keywords):
        worth = {
            word: (_NON_DESCRIPTIVE_WORTH if flag is False else 1) / (rank + 2) ** 0.5
            for rank, (word, flag) in enumerate(
                zip(words, judgement.descriptive[topic], strict=True)
            )
        }
        documents = _top_documents(model, topic, worth, corpus, rows, count * DOCUMENTS_A_SENTENCE)
        sentences = [
            Sentence(row, text)
            for row in documents.tolist()
            for text in split_sentences(corpus.texts[row])
        ]
        chosen.append(_pick(sentences, worth, corpus, count))
    return chosen


def split_sentences(text: str) -> Iterator[str]:
    """The sentences at the start of a text. An overlong one comes in pieces."""
    parts = _BOUNDARY.split(text[:CHARACTERS_A_DOCUMENT])
    whole = [body + end for body, end in zip(parts[::2], [*parts[1::2], ""], strict=True)]
    if len(text) > CHARACTERS_A_DOCUMENT and whole[-1].strip():
        whole[-1] = whole[-1].rstrip() + "…"
    for part in whole:
        sentence = " ".join(part.split())
        if len(sentence) > MAX_SENTENCE:
            pieces = wrap(sentence, MAX_SENTENCE - 2)
            for number, piece in enumerate(pieces, 1):
                yield "…" * (number > 1) + piece + "…" * (number < len(pieces))
        elif sentence:
            yield sentence


def _top_documents(
    model: TopicModel,
    topic: int,
    worth: Mapping[str, float],
    corpus: Corpus,
    rows: Integers,
    count: int,
) -> Integers:
    """Of the documents with most weight in the topic, those that hold most of its keywords."""
    assert model.top_topics is not None
    strength: Floats = (model.top_topics[rows] == topic).astype(np.float32)
    if model.mixtures is not None:
        strength += np.maximum(model.mixtures[rows, topic], 0)
    best = top_indices(strength, CONTENDERS_A_TOPIC)
    best = best[strength[best] > 0]
    known = [word for word in worth if word in corpus.term_index]
    if corpus.counts is None or not known:
        return rows[best[:count]]
    present = corpus.counts[rows[best]][:, [corpus.term_index[word] for word in known]].sign()
    held = present @ np.array([worth[word] for word in known])
    return rows[best[top_indices(held * strength[best], count)]]


def _brevity(sentences: Sequence[Sentence]) -> Floats:
    return np.maximum([len(sentence.text) for sentence in sentences], _PLAIN_SENTENCE) ** -0.5


def _promising(
    sentences: Sequence[Sentence], worth: Mapping[str, float], count: int
) -> list[Sentence]:
    """Tokenising is slow, so a search for the keywords' letters makes a shortlist first."""
    stems = [(word.partition(PHRASE_JOINER)[0].lower(), value) for word, value in worth.items()]
    texts = (sentence.text.lower() for sentence in sentences)
    held = np.array([sum(value for stem, value in stems if stem in text) for text in texts])
    return [sentences[i] for i in np.sort(top_indices(held * _brevity(sentences), count))]


def _pick(
    sentences: Sequence[Sentence], worth: Mapping[str, float], corpus: Corpus, count: int
) -> list[Sentence]:
    """Take the best sentence, then favour other keywords and other documents."""
    distinct = list({sentence.text: sentence for sentence in reversed(sentences)}.values())[::-1]
    distinct = _promising(distinct, worth, count * TOKENISED_A_SENTENCE)
    if not distinct:
        return []
    tokens = [set(tokenise(sentence.text, corpus.tokenisation)) for sentence in distinct]
    holds = np.array([[word in own for word in worth] for own in tokens], dtype=bool)
    values = np.array(list(worth.values()))
    documents = np.array([sentence.document for sentence in distinct])
    appeal = _brevity(distinct)
    picked: list[Sentence] = []
    while len(picked) < count and (scores := holds @ values * appeal).any():
        best = int(scores.argmax())
        picked.append(distinct[best])
        values[holds[best]] *= _REPEAT_WORTH
        appeal[documents == documents[best]] *= _REPEAT_WORTH
        appeal[best] = 0
    return picked
