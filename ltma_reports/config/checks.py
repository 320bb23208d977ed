"""The `checks` section."""

from pydantic import Field

from ltma_reports.config.base import Section, Share


class CheckSettings(Section):
    """Limits on how far a candidate model may drift from a baseline."""

    baseline: str | None = Field(None, description="The model to compare with.")
    candidate: str | None = Field(None, description="The model under test.")
    min_topics_kept: Share | None = Field(None, description="The share of baseline topics kept.")
    max_documents_moved: Share | None = Field(None, description="The share that changed topic.")
