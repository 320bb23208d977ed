"""The `report` section."""

from typing import Annotated, Literal

from pydantic import ByteSize, Field

from ltma_reports.config.base import OneOrMore, Section, Words

Tab = Literal[
    "overview",
    "matches",
    "keywords",
    "concepts",
    "documents",
    "clusters",
    "consensus",
    "stability",
    "about",
]
MAX_FEATURED = 4


class ReportSettings(Section):
    """What the outputs hold."""

    text: Literal["full", "excerpts", "none"] = Field(
        "full", description="How much document text the page holds. A site defaults to `none`."
    )
    max_size: ByteSize = Field(
        ByteSize(7_000_000), description="The page's largest size, such as `7MB` (10^6 bytes each)."
    )
    tabs: Annotated[tuple[Tab, ...], OneOrMore] = Field(
        (), description="The tabs to include beside the overview. Default: all that have content."
    )
    featured: Words = Field(
        (),
        max_length=MAX_FEATURED,
        description="The runs that get every view. Default: chosen from the results.",
    )
    save_models: bool = Field(True, description="Write `models/`. A site defaults to false.")
