"""The `corpus` section."""

import re
from typing import Any, Literal, Self

from pydantic import Field, field_validator, model_validator

from ltma_reports.config.base import ConfigPath, Section, Words

PASSAGE_WORDS = 200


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
    date_order: Literal["day-first", "month-first"] | None = Field(
        None, description="How to read 01/02/2024, where the column does not show it."
    )
    metadata: Words = Field((), description="Columns to break the topics down by.")
    sheet: str | None = Field(
        None, description="A workbook's sheet. Default: the one with the text column."
    )
    vocabulary: ConfigPath | None = Field(
        None, description="The words of a bag of words. Default: the `vocab` file beside it."
    )
    language: Words = Field(
        (), description="An ISO 639-1 code, a list of them, or `none`. Default: detected."
    )
    tokenised: bool = Field(False, description="The texts are finished tokens between spaces.")
    encoding: str | None = Field(None, description="The file's encoding. Default: detected.")
    stop_words: Words = Field((), description="Words to ignore, besides the language's own.")
    strip: Words = Field((), description="Regular expressions to cut from every text.")
    min_length: int = Field(0, ge=0, description="Leave out documents with fewer words.")
    duplicates: Literal["keep", "drop"] = Field(
        "keep", description="`drop` models only the first of identical texts."
    )
    phrases: bool | Words = Field(
        False, description="`true` joins common word pairs into terms; or list the phrases."
    )
    passages: int | None = Field(
        None,
        ge=0,
        description="Cut documents into passages of about this many words; 0 keeps them whole. "
        "Default: 200 for few and very long documents.",
    )
    min_documents: int | None = Field(
        None, ge=1, description="Ignore words in fewer documents. Default: 1 to 5, by the corpus."
    )
    max_share: float | None = Field(
        None, gt=0, le=1, description="Ignore words in a larger share of documents. Default: 0.5."
    )
    max_terms: int | None = Field(
        None, ge=1, description="Keep the most widespread words only. Default: 20,000."
    )

    @property
    def columns(self) -> tuple[str, ...]:
        """The names of all the columns that may be used."""
        names = (self.text or "text", self.id or "id", self.label or "label", self.date)
        return (*filter(None, names), *self.metadata)

    @field_validator("language")
    @classmethod
    def _bare_codes(cls, codes: tuple[str, ...]) -> tuple[str, ...]:
        return tuple(re.split("[-_]", code.strip().lower())[0] for code in codes)

    @field_validator("encoding")
    @classmethod
    def _known_encoding(cls, encoding: str | None) -> str | None:
        try:
            "a".encode(encoding or "utf-8")
        except LookupError:
            raise ValueError(f"'{encoding}' is not an encoding; try utf-8 or cp1252") from None
        return encoding

    @field_validator("strip")
    @classmethod
    def _valid_patterns(cls, patterns: tuple[str, ...]) -> tuple[str, ...]:
        for pattern in patterns:
            try:
                re.compile(pattern)
            except (re.error, OverflowError) as error:
                raise ValueError(
                    f"'{pattern}' is not a regular expression ({error}); "
                    "put \\ before a character that is meant literally"
                ) from None
        return patterns

    @field_validator("passages", mode="before")
    @classmethod
    def _passages_switch(cls, value: Any) -> Any:
        return {"true": PASSAGE_WORDS, "false": 0}.get(str(value).lower(), value)

    @model_validator(mode="after")
    def _one_source(self) -> Self:
        if self.path is not None and self.example is not None:
            raise ValueError("give `path` or `example`, not both")
        return self
