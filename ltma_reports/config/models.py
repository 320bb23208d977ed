"""One entry of the `models` section."""

from typing import Annotated, Literal

from pydantic import Field

from ltma_reports.config.base import ConfigPath, OneOrMore, Section, Words
from ltma_reports.limits import MAX_RUNS, MAX_TOPICS

TopicCounts = Annotated[tuple[Annotated[int, Field(ge=1, le=MAX_TOPICS)], ...], OneOrMore]


class ModelSettings(Section):
    """A model to fit (`algorithm`) or to read (`path`)."""

    algorithm: Literal["lda", "nmf", "lsa", "hdp", "pam", "birch", "bertopic"] | None = Field(
        None, description="What to fit."
    )
    path: ConfigPath | None = Field(None, description="A saved model's file or folder.")
    model: str | None = Field(None, description="Which model to take where `path` holds several.")
    topics: TopicCounts = Field(
        (), description="The number of topics, or a list to try. Default: from the corpus's size."
    )
    seed: int = Field(1, ge=0, lt=2**31, description="The first random seed.")
    seeds: int = Field(1, ge=1, le=MAX_RUNS, description="How many seeds to run.")
    inference: Literal["em", "gibbs"] = Field("em", description="How LDA is fitted.")
    iterations: int | None = Field(None, ge=1, description="The most iterations or sweeps.")
    alpha: float | None = Field(None, gt=0, description="The prior on a document's topics.")
    beta: float | None = Field(None, gt=0, description="The prior on a topic's terms.")
    optimize_alpha: bool = Field(True, description="Let Gibbs sampling learn `alpha`.")
    stop_words: Words = Field((), description="Words that this model alone ignores.")
    word_classes: Words = Field(
        (), description="Keep only these word classes, such as `noun` and `verb` (spaCy extra)."
    )
    lemmas: bool = Field(False, description="Use dictionary forms of words (spaCy extra).")
