"""The settings and software behind a report, for the page and for data/summary.json."""

from collections.abc import Mapping
from importlib.metadata import version
from platform import python_version
from typing import Any

import yaml

from ltma_reports.analysis.study import Study
from ltma_reports.version import __version__

_LIBRARIES = ("numpy", "scipy", "scikit-learn", "tomotopy", "bokeh")


def settings_used(study: Study) -> dict[str, Any]:
    """The config with its defaults filled in, also those from the corpus; paths as base names."""
    settings = study.config.model_dump(mode="json", exclude_none=True)
    if study.config.corpus:
        used = study.corpus.tokenisation
        found = {"language": used.get("languages") or ["none"], **used} if used else {}
        for key in ("language", "passages", "min_documents", "max_share", "max_terms"):
            if not settings["corpus"].get(key) and found.get(key) is not None:
                settings["corpus"][key] = found[key]
    for name, entry in study.config.models.items():
        own = {
            key: value for key, value in settings["models"][name].items() if key in entry.options
        }
        if own.get("topics") == []:
            runs = (run for run in study.runs.values() if run.entry == name)
            own["topics"] = sorted({run.model.topic_count for run in runs})
        settings["models"][name] = own
    return settings


class _ConfigDumper(yaml.SafeDumper):
    """Writes sections as blocks and lists on one line, as people write configs."""

    def represent_sequence(self, tag: str, sequence: Any, flow_style: bool | None = None) -> Any:
        return super().represent_sequence(tag, sequence, flow_style=True)

    def ignore_aliases(self, data: Any) -> bool:
        return True


def config_lines(settings: Mapping[str, Any]) -> str:
    """Settings as YAML that can be pasted into a config."""
    options: dict[str, Any] = {"allow_unicode": True, "sort_keys": False, "width": 10_000}
    return yaml.dump(dict(settings), Dumper=_ConfigDumper, **options).strip()


def software_versions() -> dict[str, str]:
    libraries = {name: version(name) for name in _LIBRARIES}
    return {"ltma-reports": __version__, "Python": python_version(), **libraries}
