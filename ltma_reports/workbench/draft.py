"""The config as the workbench writes it. The report is built from that very text."""

import re
from collections.abc import Mapping
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import yaml

from ltma_reports.config.document import parse_document
from ltma_reports.config.load import parse_config
from ltma_reports.config.root import Config
from ltma_reports.pipeline import Job


class _Dumper(yaml.SafeDumper):
    """Our configs' scalars are all text but for null, so `10` and `true` need no quotes."""

    yaml_implicit_resolvers = {}  # noqa: RUF012

    def represent_str(self, text: str) -> yaml.ScalarNode:
        # Outside double quotes, PyYAML writes some line breaks in a way that reads back as spaces.
        style = None if text.isprintable() else '"'
        return self.represent_scalar("tag:yaml.org,2002:str", text, style)


_Dumper.add_representer(str, _Dumper.represent_str)

_Dumper.add_implicit_resolver("tag:yaml.org,2002:null", re.compile("(~|null|Null|NULL|)$"), None)


@dataclass(frozen=True)
class Draft:
    name: str
    settings: Mapping[str, Any]
    # Where the settings' paths start.
    folder: Path
    # Where an uploaded corpus is kept; the settings hold only its name.
    upload: Path | None = None

    @property
    def text(self) -> str:
        return yaml.dump(
            dict(self.settings),
            Dumper=_Dumper,
            sort_keys=False,
            allow_unicode=True,
            default_flow_style=None,
            width=100,
        )

    def config(self) -> Config:
        settings = parse_document(self.text, "Settings").value
        if self.upload:
            settings["corpus"]["path"] = self.upload
        return parse_config(settings, "Settings", self.folder)

    def job(self) -> Job:
        return Job(self.config(), self.name)
