"""The `checks` section."""

from typing import Annotated, Final, Literal

from pydantic import Field

from ltma_reports.config.base import Section, Share

SEED_NOISE: Final = "seed-noise"
Noise = Literal["seed-noise"]
Count = Annotated[int, Field(ge=0)]


class CheckSettings(Section):
    """Limits on a candidate model, and on how far it may drift from a baseline."""

    baseline: str | None = Field(None, description="The model or run to compare with.")
    candidate: str | None = Field(
        None,
        description="The model or run under test; of several seeds, the first. "
        "Default: the only model besides the baseline.",
    )
    max_changed_subjects: Count | None = Field(
        None,
        description="How many subjects may become much commoner or rarer in the texts. "
        "A refit alone changes none.",
    )
    min_topics_kept: Share | Noise | None = Field(
        None, description="The share of the baseline's topics that the candidate must keep."
    )
    max_documents_moved: Share | Noise | None = Field(
        None, description="The share of documents that may change topic."
    )
    max_documents_drop: Share | None = Field(
        None, description="How far the number of documents with a topic may fall, as a share."
    )
    max_lost_topics: Count | Noise | None = Field(
        None, description="How many baseline topics may lack a counterpart in the candidate."
    )
    max_new_topics: Count | Noise | None = Field(
        None, description="How many candidate topics may lack a counterpart in the baseline."
    )
    max_coherence_drop: Annotated[float, Field(ge=0, le=2)] | Noise | None = Field(
        None, description="How far the NPMI coherence may fall below the baseline's."
    )
    max_non_descriptive_share: Share | None = Field(
        None, description="The share of the candidate's keywords that may be non-descriptive."
    )
    min_stability: Share | None = Field(
        None,
        description="The candidate's mean topic stability over its seeds, as on the Stability tab.",
    )

    @property
    def limits(self) -> dict[str, float | Noise]:
        """The limits that are set, by option name."""
        return self.model_dump(exclude={"baseline", "candidate"}, exclude_none=True)


# The limits that are measured on the candidate alone.
WITHOUT_BASELINE = ("max_non_descriptive_share", "min_stability")
