"""The marks file: topic names and judgements that a reader downloads from a report."""

import json
from pathlib import Path
from typing import Annotated, Literal, Self

from pydantic import Field, ValidationError, model_validator

from ltma_reports.config.base import Section
from ltma_reports.errors import InputError

MAX_MARKS_BYTES = 20_000_000


class MarkedTopic(Section):
    """A topic, with enough of its content to know it again when its id has changed."""

    model: str
    topic: str
    keywords: tuple[str, ...] = ()
    # Short hashes of a sample of its documents.
    documents: tuple[Annotated[int, Field(ge=0, lt=2**32)], ...] = ()
    name: str = ""
    descriptive: tuple[str, ...] = ()
    non_descriptive: tuple[str, ...] = ()


class MarkedMatch(Section):
    """Whether the reader holds two topics to be the same."""

    # Positions in `Marks.topics`.
    topics: tuple[int, int]
    accepted: bool


class Marks(Section):
    marks_format: Literal[1] = 1
    topics: tuple[MarkedTopic, ...] = ()
    matches: tuple[MarkedMatch, ...] = ()

    @model_validator(mode="after")
    def _matches_name_listed_topics(self) -> Self:
        for number, match in enumerate(self.matches):
            if not all(0 <= position < len(self.topics) for position in match.topics):
                raise ValueError(f"matches.{number} refers to a topic that the file does not list")
        return self


def read_marks(path: Path | None) -> Marks:
    """The marks in a downloaded file; none without a file."""
    if path is None:
        return Marks()
    try:
        with path.open("rb") as file:
            content = file.read(MAX_MARKS_BYTES + 1)
    except OSError as error:
        raise InputError(
            f"{path.name}: the marks file cannot be read ({error.strerror}). Check `marks:`."
        ) from error
    if len(content) > MAX_MARKS_BYTES:
        raise _refusal(path, f"it is larger than {MAX_MARKS_BYTES // 10**6} MB")
    return _parse(content, path)


def _parse(content: bytes, path: Path) -> Marks:
    try:
        # Given bytes, `json` also reads the BOM or UTF-16 that an editor may have left.
        return Marks.model_validate(json.loads(content))
    except ValidationError as error:
        problem = error.errors()[0]
        place = ".".join(map(str, problem["loc"]))
        if place == "marks_format":
            raise InputError(
                f"{path.name}: this release reads marks of format 1 only. Upgrade ltma-reports."
            ) from error
        message = problem["msg"].removeprefix("Value error, ")
        raise _refusal(path, f"{place}: {message}" if place else message) from error
    except (ValueError, RecursionError) as error:
        raise _refusal(path, f"it is not JSON: {error}") from error


def _refusal(path: Path, reason: str) -> InputError:
    return InputError(
        f"{path.name} is not a usable marks file ({reason}). "
        'Use the file that "Download marks" in a report gives.'
    )
