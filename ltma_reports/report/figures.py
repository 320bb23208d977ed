"""Empty Bokeh plots with named layers, which the page's scripts build and fill (chart.js).

They are plain descriptions, because importing Bokeh to serialise them would take a second.
"""

from typing import Any, Literal

Figure = dict[str, Any]
Mark = Literal["box", "line", "curve", "path", "area", "dot", "text", "image"]

_STROKE = {"line_color": "stroke", "line_alpha": "opacity", "line_width": "width"}
_FILL = {"fill_color": "fill", "fill_alpha": "opacity", **_STROKE}
_TEXT = {
    "text_color": "fill",
    "text_alpha": "opacity",
    "text_align": "align",
    "text_font": "font",
    "text_font_size": "fontSize",
    "text_font_style": "fontStyle",
    "text_baseline": "baseline",
}
# Each mark's Bokeh glyph, its columns of geometry, and the columns behind its style.
_MARKS: dict[Mark, tuple[str, str, dict[str, str]]] = {
    "box": ("Quad", "left right top bottom", _FILL),
    "line": ("Segment", "x0 y0 x1 y1", _STROKE),
    "curve": ("Bezier", "x0 y0 x1 y1 cx0 cy0 cx1 cy1", {**_STROKE, "line_dash": "dash"}),
    "path": ("MultiLine", "xs ys", {**_STROKE, "line_dash": "dash"}),
    "area": ("Patches", "xs ys", _FILL),
    "dot": ("Scatter", "x y size", _FILL),
    "text": ("Text", "x y text angle", _TEXT),
    "image": ("ImageRGBA", "image x y dw dh", {}),
}


def diagram(**layers: Mark) -> Figure:
    """A plot without axes, in pixels from its top left corner. Later layers lie on top."""
    return {"axes": False, "layers": [_layer(name, mark) for name, mark in layers.items()]}


def plot_with_axes(**layers: Mark) -> Figure:
    """A plot with two linear axes, in the data's units."""
    return diagram(**layers) | {"axes": True}


def two_columns() -> Figure:
    """The diagram of two-columns.js."""
    return diagram(bands="box", links="curve", bars="box", labels="text")


def _layer(name: str, mark: Mark) -> dict[str, Any]:
    glyph, geometry, style = _MARKS[mark]
    columns = {column: column for column in geometry.split()} | style
    return {"name": name, "glyph": glyph, "columns": columns}
