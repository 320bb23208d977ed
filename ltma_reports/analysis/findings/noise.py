"""A corpus that cannot have topics. It leads the report, since all else then describes chance."""

from collections.abc import Iterator

import numpy as np

from ltma_reports.analysis.findings.record import Evidence, Finding
from ltma_reports.analysis.study import Study
from ltma_reports.wording import counted

FEWEST_DOCUMENTS, FEWEST_A_TOPIC = 20, 3
FEWEST_WORDS = 3


def find(study: Study) -> Iterator[Finding]:
    opening = (study.runs[name] for name in study.featured.pair or study.featured.names)
    topics = max((run.model.topic_count for run in opening if run.join == "fitted"), default=0)
    documents = len(study.corpus.rows_with_words) if topics else 0
    lengths = study.corpus.lengths
    if topics and documents < max(FEWEST_DOCUMENTS, FEWEST_A_TOPIC * topics):
        yield Finding(
            "too-few-documents",
            "caution",
            f"With {counted(documents, 'document')} for {counted(topics, 'topic')}, these results "
            "mean little.",
            "Models this small just repeat their documents, so they agree without finding "
            "anything. Use more texts or fewer topics, or cut long texts with `corpus.passages`.",
        )
    elif topics and lengths is not None and np.median(lengths[lengths > 0]) < FEWEST_WORDS:
        yield Finding(
            "too-short",
            "caution",
            "Most of these texts are a word or two long. Is it the right column?",
            "Topics come from words that occur together, so the models below only sort the texts "
            "by their few words.",
        )
    elif study.consensus and study.consensus.like_noise:
        yield Finding(
            "noise",
            "caution",
            "No topic is reliable: these texts look like random words. Is it the right column?",
            "Their words keep each other company no more than chance would have it, so the topics "
            "and matches below are accidents. If the right column was read as the text, "
            "it takes more or longer documents.",
            Evidence("consensus"),
        )
