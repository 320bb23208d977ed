"""The `corpus` section."""

from typing import Literal

from pydantic import Field

from ltma_reports.config.base import ConfigPath, Section, Words


class CorpusSettings(Section):
    """Where the texts are, and how they become the terms that all fitted models share."""

    path: ConfigPath | None = Field(None, description="A table, a text file or a folder of texts.")
    example: Literal["docstrings", "alphabet"] | None = Field(
        None, description="A built-in corpus, in place of `path`."
    )
    text: str | None = Field(None, description="The column of texts. Default: `text`.")
    id: str | None = Field(None, description="The column of unique ids. Default: `id`, if any.")
    label: str | None = Field(
        None, description="The column of known groups. Default: `label`, if any."
    )
    date: str | None = Field(None, description="A column of dates, for the timeline.")
    metadata: Words = Field((), description="Columns to break the topics down by.")
    language: str | None = Field(None, description="An ISO 639-1 code. Default: detected.")
    encoding: str | None = Field(None, description="The file's encoding. Default: detected.")
    stop_words: Words = Field((), description="Words to ignore, besides the language's own.")
    strip: Words = Field((), description="Regular expressions to cut from every text.")
    min_length: int = Field(0, ge=0, description="Leave out documents with fewer words.")
    duplicates: Literal["keep", "drop"] = Field(
        "keep", description="`drop` models only the first of identical texts."
    )
