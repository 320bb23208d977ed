"""One entry of the `models` section."""

from typing import Annotated, Any, Literal, Self

from pydantic import Field, field_validator, model_validator

from ltma_reports.config.base import ConfigPath, NameOrFolder, OneOrMore, Section, Words
from ltma_reports.limits import MAX_RUNS, MAX_TOPICS
from ltma_reports.wording import listed

TopicCounts = Annotated[tuple[Annotated[int, Field(ge=1, le=MAX_TOPICS)], ...], OneOrMore]
# Outside this range, single precision loses either the prior or the data.
Prior = Annotated[float, Field(ge=1e-6, le=1e4)]

# Each way to fit, with its own options. Its code is the module of that name in models/fit/.
METHOD_OPTIONS = {
    "lda_em": ("topics", "seeds", "inference", "iterations", "alpha", "beta"),
    "lda_gibbs": ("topics", "seeds", "inference", "iterations", "alpha", "beta", "optimize_alpha"),
    "nmf": ("topics", "seeds", "iterations"),
    "lsa": ("topics",),
    "hdp": ("seeds", "iterations", "alpha", "beta", "gamma"),
    "pam": ("topics", "seeds", "iterations", "alpha", "beta", "optimize_alpha", "super_topics"),
    "birch": ("topics", "seeds"),
    "bertopic": ("topics", "seeds", "embedding_model", "min_topic_size"),
}
ALGORITHMS = tuple(dict.fromkeys(method.partition("_")[0] for method in METHOD_OPTIONS))
_FITTING_OPTIONS = ("algorithm", "seed", "stop_words", "word_classes", "lemmas")
_READING_OPTIONS = ("path", "model")
_REASONS = {
    ("lsa", "seeds"): "LSA has one solution, so its seeds would look perfectly stable",
    ("hdp", "topics"): "HDP finds the number of topics itself; a higher `gamma` gives more",
    ("lda_em", "optimize_alpha"): "only `inference: gibbs` learns alpha",
}


def method_name(algorithm: str | None, inference: str | None) -> str:
    return f"lda_{inference}" if algorithm == "lda" else str(algorithm)


class ModelSettings(Section):
    """A model to fit (`algorithm`) or to read (`path`)."""

    algorithm: Literal[ALGORITHMS] | None = Field(None, description="What to fit.")  # type: ignore[valid-type]
    path: ConfigPath | None = Field(None, description="A saved model's file or folder.")
    model: str | None = Field(None, description="Which model to take where `path` holds several.")
    topics: TopicCounts = Field(
        (), description="The number of topics, or a list to try. Default: from the corpus's size."
    )
    seed: int = Field(1, ge=0, lt=2**31, description="The first random seed.")
    seeds: int = Field(1, ge=1, le=MAX_RUNS, description="How many seeds to run.")
    inference: Literal["em", "gibbs"] = Field("em", description="How LDA is fitted.")
    iterations: int | None = Field(None, ge=1, description="The most iterations or sweeps.")
    alpha: Prior | None = Field(None, description="The prior on a document's topics.")
    beta: Prior | None = Field(None, description="The prior on a topic's terms.")
    optimize_alpha: bool = Field(True, description="Let Gibbs sampling learn `alpha`.")
    gamma: Prior | None = Field(None, description="How readily HDP opens a new topic.")
    super_topics: int | None = Field(
        None, ge=1, le=MAX_TOPICS, description="PAM's groups of topics. Default: one for every 4."
    )
    embedding_model: NameOrFolder | None = Field(
        None,
        description="BERTopic's sentence-transformers model: a Hugging Face name or a folder.",
    )
    min_topic_size: int | None = Field(
        None, ge=2, description="The fewest documents in one of BERTopic's topics."
    )
    stop_words: Words = Field((), description="Words that this model alone ignores.")
    word_classes: Words = Field(
        (), description="Keep only these word classes, such as `noun` and `verb` (spaCy extra)."
    )
    lemmas: bool = Field(False, description="Use dictionary forms of words (spaCy extra).")

    @property
    def method(self) -> str:
        """The key in METHOD_OPTIONS of a model to fit."""
        return method_name(self.algorithm, self.inference)

    @property
    def options(self) -> tuple[str, ...]:
        """The names of the options that apply to this entry."""
        if self.algorithm is None:
            return _READING_OPTIONS
        return (*_FITTING_OPTIONS, *METHOD_OPTIONS[self.method])

    @field_validator("algorithm", "inference", mode="before")
    @classmethod
    def _any_case(cls, value: Any) -> Any:
        return value.lower() if isinstance(value, str) else value

    @field_validator("topics")
    @classmethod
    def _each_count_once(cls, counts: tuple[int, ...]) -> tuple[int, ...]:
        return tuple(dict.fromkeys(counts))

    @model_validator(mode="after")
    def _options_apply(self) -> Self:
        if (self.algorithm is None) == (self.path is None):
            raise ValueError(
                "give either `algorithm`, to fit a model, or `path`, to read a saved one"
            )
        # Defaults pass, so that settings written out in full can be read again.
        for name, field in type(self).model_fields.items():
            if name not in self.options and getattr(self, name) != field.default:
                subject = self.algorithm or "a saved model"
                takes = listed([f"`{option}`" for option in self.options], most=20)
                reason = _REASONS.get((self.method, name), f"it takes {takes}")
                raise ValueError(f"remove `{name}`, which does not apply to {subject}: {reason}")
        return self
