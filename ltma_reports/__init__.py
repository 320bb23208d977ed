"""Compare topic models and export one self-contained HTML report."""

from importlib import import_module
from typing import TYPE_CHECKING

from ltma_reports.errors import InputError
from ltma_reports.version import __version__

if TYPE_CHECKING:
    from ltma_reports.api import build, compare
    from ltma_reports.models.record import TopicModel
    from ltma_reports.result import Result

__all__ = ["InputError", "Result", "TopicModel", "__version__", "build", "compare"]


def __getattr__(name: str) -> object:
    # Loaded on first use, so that `--help` and config errors need no NumPy.
    if name not in __all__:
        raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
    module = {"TopicModel": "models.record", "Result": "result"}.get(name, "api")
    return getattr(import_module(f"ltma_reports.{module}"), name)
