"""Controls for config options, made from their declarations, and the look that they share."""

import re
from collections.abc import Iterable, Mapping
from typing import Any, Literal, get_args, get_origin

import panel as pn
from pydantic import TypeAdapter
from pydantic.fields import FieldInfo

from ltma_reports.config.base import Section
from ltma_reports.report.assets import read_asset

# A regular expression may hold commas, so these lists have an item a line.
_BY_LINE = ("strip",)
_LABELS = {
    "strip": "Patterns to strip, one a line",
    "min_length": "Shortest document",
    "min_documents": "Fewest documents",
    "max_share": "Largest share",
    "max_terms": "Most terms",
    "text": "Document text",
    "passages": "Words in a passage",
    "min_absolute_similarity": "Least similarity",
    "min_overlap": "Least overlap",
    "seed": "First seed",
    "tokenised": "Already tokenised",
    "optimize_alpha": "Learn alpha",
}


def styled(kind: Any, *content: Any, **options: Any) -> Any:
    """A Panel component in the report's colours and type."""
    defaults = {"margin": 0, "sizing_mode": "stretch_width"}
    return kind(*content, stylesheets=[read_asset("workbench/controls.css")], **defaults | options)


def message(css_class: str, text: str = "", **options: Any) -> pn.pane.Str:
    """A pane that shows its text literally."""
    return styled(pn.pane.Str, text, css_classes=["message", css_class], **options)


def grid(*controls: Any) -> pn.Column:
    return styled(pn.Column, *controls, css_classes=["fields"])


def folded(title: str, *controls: Any) -> pn.Card:
    # A card hides its children by their `display`, which a grid has set for itself.
    inside = styled(pn.Column, grid(*controls), css_classes=["inside"])
    return styled(pn.Card, inside, header=message("summary", title), collapsed=True)


class Fields:
    """A control for each named option of a section. One left at its default writes nothing."""

    def __init__(
        self, section: type[Section], names: Iterable[str], given: Mapping[str, Any]
    ) -> None:
        self._declared = {name: section.model_fields[name] for name in names}
        self.controls = {name: _control(name, field) for name, field in self._declared.items()}
        self._defaults = {name: control.value for name, control in self.controls.items()}
        self.show(given)

    def show(self, given: Mapping[str, Any]) -> None:
        """Start again from a section as read. Options without a control are kept."""
        self._given = {name: value for name, value in given.items() if value is not None}
        for name, control in self.controls.items():
            value = self._given.get(name, self._defaults[name])
            if isinstance(control, pn.widgets.Checkbox):
                value = TypeAdapter(bool).validate_python(value)
            elif isinstance(control, pn.widgets.Select):
                value = value.lower()
            elif isinstance(value, list):
                value = ("\n" if name in _BY_LINE else ", ").join(value)
            control.value = value
        self._shown = {name: control.value for name, control in self.controls.items()}

    def values(self) -> dict[str, Any]:
        values = dict(self._given)
        for name, control in self.controls.items():
            if control.value == self._shown[name] and control.visible:
                continue
            values.pop(name, None)
            if control.visible and control.value != self._defaults[name]:
                values[name] = _written(name, self._declared[name], control.value)
        return {name: value for name, value in values.items() if value not in ("", [])}


def _control(name: str, field: FieldInfo) -> Any:
    label = _LABELS.get(name, name.replace("_", " ").capitalize())
    if field.annotation is bool:
        return styled(pn.widgets.Checkbox, label=label, value=field.default, align="center")
    shared = {"label": label, "description": field.description}
    for kind in (field.annotation, *get_args(field.annotation)):
        if get_origin(kind) is Literal:
            blank = {"Default": ""} if field.default is None else {}
            options = blank | {choice: choice for choice in get_args(kind)}
            return styled(pn.widgets.Select, options=options, value=field.default or "", **shared)
    if name in _BY_LINE:
        return styled(pn.widgets.TextAreaInput, rows=2, css_classes=["wide"], **shared)
    automatic = field.default is None or "Default:" in (field.description or "")
    default = "Default" if automatic else "None" if field.default == () else str(field.default)
    return styled(pn.widgets.TextInput, placeholder=default.replace("False", "false"), **shared)


def _written(name: str, field: FieldInfo, value: str | bool) -> str | list[str]:
    if isinstance(value, bool):
        return str(value).lower()
    kinds = (field.annotation, *get_args(field.annotation))
    if not any(get_origin(kind) is tuple for kind in kinds):
        return value.strip()
    items = value.split("\n") if name in _BY_LINE else map(str.strip, re.split("[,;]", value))
    listed = [item for item in items if item.strip()]
    return listed[0] if len(listed) == 1 else listed
