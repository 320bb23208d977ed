"""What all config sections share."""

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
)


class Section(BaseModel):
    model_config = ConfigDict(extra="forbid", frozen=True, allow_inf_nan=False, defer_build=True)


def _beside_config(path: Path, info: ValidationInfo) -> Path:
    folder: Path = (info.context or {}).get("folder", Path())
    return folder / path.expanduser()


def _as_tuple(value: Any) -> Any:
    return value if isinstance(value, list | tuple | range) else [value]


# Relative to the config file when read, and only a base name in JSON, so no output holds a path.
ConfigPath = Annotated[
    Path,
    AfterValidator(_beside_config),
    PlainSerializer(lambda path: path.resolve().name, when_used="json"),
]
Share = Annotated[float, Field(ge=0, le=1)]
# Lets a list of one be written as its only item.
OneOrMore = BeforeValidator(_as_tuple)
Words = Annotated[tuple[str, ...], OneOrMore]
