"""The list of models to fit."""

from collections.abc import Callable, Mapping
from typing import Any

import panel as pn

from ltma_reports.config.models import ALGORITHMS, ModelSettings
from ltma_reports.config.names import distinct
from ltma_reports.config.root import DEFAULT_ALGORITHMS
from ltma_reports.errors import InputError
from ltma_reports.workbench.fields import Fields, folded, grid, styled

_MAIN = ("topics", "seeds")
_OWN_CONTROL = ("algorithm", "path", "model")


class ModelList:
    def __init__(self, given: Mapping[str, Mapping[str, Any]] | None) -> None:
        self._entries: list[_Entry] = []
        self._cards = styled(pn.Column, css_classes=["stack"])
        for name, entry in (given or {a: {"algorithm": a} for a in DEFAULT_ALGORITHMS}).items():
            self._add(name, entry)
        add = styled(pn.widgets.Button, label="Add a model")
        add.on_click(lambda _: self._add("", {"algorithm": ALGORITHMS[0]}))
        self.view = styled(pn.Column, self._cards, add, css_classes=["stack"])

    def values(self) -> dict[str, Any]:
        if not self._entries:
            raise InputError("There is no model to fit. Add one.")
        named = [entry.name.value.strip() for entry in self._entries]
        for name in filter(None, named):
            if named.count(name) > 1:
                raise InputError(f"Two models are named '{name}'. Give one another name.")
        pairs = list(zip(named, self._entries, strict=True))
        spare = iter(distinct((e.name.placeholder for name, e in pairs if not name), taken=named))
        return {name or next(spare): entry.values() for name, entry in pairs}

    def _add(self, name: str, given: Mapping[str, Any]) -> None:
        self._entries.append(_Entry(name, given, self._remove))
        self._cards.append(self._entries[-1].view)

    def _remove(self, entry: "_Entry") -> None:
        self._entries.remove(entry)
        self._cards.remove(entry.view)


class _Entry:
    """One model. It shows only the options that its algorithm takes."""

    def __init__(
        self, name: str, given: Mapping[str, Any], remove: Callable[["_Entry"], None]
    ) -> None:
        algorithm = (given.get("algorithm") or "").lower()
        options = [option for option in ModelSettings.model_fields if option not in _OWN_CONTROL]
        self._fields = Fields(ModelSettings, options if algorithm else (), given)
        # A model that is named after its algorithm follows it.
        self.name = styled(
            pn.widgets.TextInput,
            label="Name",
            value="" if name == algorithm else name,
            placeholder="saved",
        )
        self._algorithm = styled(
            pn.widgets.Select,
            label="Algorithm",
            options=list(ALGORITHMS) if algorithm else {"Saved model": ""},
            value=algorithm,
            disabled=not algorithm,
        )
        button = styled(pn.widgets.Button, label="Remove", css_classes=["remove"], sizing_mode=None)
        button.on_click(lambda _: remove(self))
        controls = self._fields.controls
        parts = [grid(self._algorithm, self.name, *(controls[o] for o in _MAIN if o in controls))]
        if algorithm:
            further = (control for option, control in controls.items() if option not in _MAIN)
            parts.append(folded("Parameters and features", *further))
            for control in (self._algorithm, controls["inference"]):
                control.param.watch(lambda _: self._show_options(), "value")
            self._show_options()
        self.view = styled(pn.Column, *parts, button, css_classes=["model"])

    def values(self) -> dict[str, Any]:
        values = self._fields.values()
        values.pop("algorithm", None)
        return ({"algorithm": self._algorithm.value} if self._algorithm.value else {}) | values

    def _show_options(self) -> None:
        controls = self._fields.controls
        chosen = ModelSettings(
            algorithm=self._algorithm.value,
            inference=controls["inference"].value if self._algorithm.value == "lda" else "em",
        )
        self.name.placeholder = self._algorithm.value
        for option, control in controls.items():
            control.visible = option in chosen.options
