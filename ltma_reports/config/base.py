"""What all config sections share."""

import os
from pathlib import Path
from typing import Annotated, Any

from pydantic import (
    AfterValidator,
    BaseModel,
    BeforeValidator,
    ConfigDict,
    Field,
    PlainSerializer,
    ValidationInfo,
    model_validator,
)


class Section(BaseModel):
    model_config = ConfigDict(extra="forbid", frozen=True, allow_inf_nan=False, defer_build=True)

    @model_validator(mode="before")
    @classmethod
    def _blank_means_default(cls, given: Any) -> Any:
        if not isinstance(given, dict):
            return given
        return {
            key: value
            for key, value in given.items()
            if value is not None or key not in cls.model_fields
        }


def _beside_config(path: Path, info: ValidationInfo) -> Path:
    folder: Path = (info.context or {}).get("folder", Path())
    if "\0" in str(path):
        raise ValueError("a path cannot hold a null character. Put it in single quotes.")
    # Unlike the method of Path, this leaves a name such as `~draft.csv` as it is.
    return folder / os.path.expanduser(path)  # noqa: PTH111


def _folder_or_name(value: Any, info: ValidationInfo) -> Any:
    if not value or not isinstance(value, str | Path):
        raise ValueError("give a name or a folder")
    folder = _beside_config(Path(value), info)
    return folder.resolve() if folder.is_dir() else str(value)


def _as_tuple(value: Any) -> Any:
    return value if isinstance(value, list | tuple | range) else [value]


# Relative to the config file when read, and only a base name in JSON, so no output holds a path.
ConfigPath = Annotated[
    Path,
    AfterValidator(_beside_config),
    PlainSerializer(lambda path: path.resolve().name, when_used="json"),
]
# A folder's path where there is such a folder, and otherwise a name.
NameOrFolder = Annotated[
    str | Path,
    BeforeValidator(_folder_or_name),
    PlainSerializer(lambda value: getattr(value, "name", value), when_used="json"),
]
Share = Annotated[float, Field(ge=0, le=1)]
# Lets a list of one be written as its only item.
OneOrMore = BeforeValidator(_as_tuple)
Words = Annotated[tuple[str, ...], OneOrMore]
