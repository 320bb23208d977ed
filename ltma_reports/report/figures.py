"""Empty Bokeh plots with named layers, which the page's scripts fill (chart.js)."""

import json
import re
from collections.abc import Callable
from functools import partial
from typing import TYPE_CHECKING, Any, Literal

if TYPE_CHECKING:
    from bokeh.models import Plot

Figure = Callable[[], "Plot"]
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
    return partial(_plot, layers, axes=False)


def plot_with_axes(**layers: Mark) -> Figure:
    """A plot with two linear axes, in the data's units."""
    return partial(_plot, layers, axes=True)


def two_columns() -> Figure:
    """The diagram of two-columns.js."""
    return diagram(bands="box", links="curve", bars="box", labels="text")


def json_item(figure: Figure) -> str:
    """Bokeh's JSON for the plot, with ids renumbered so that the same plot gives the same text."""
    from bokeh.embed import json_item as bokeh_item

    numbers: dict[str, int] = {}
    return re.sub(
        r'"p\d+"',
        lambda found: f'"m{numbers.setdefault(found[0], len(numbers))}"',
        json.dumps(bokeh_item(figure()), separators=(",", ":")),
    )


def _plot(layers: dict[str, Mark], axes: bool) -> "Plot":
    from bokeh import models

    plot = models.Plot(
        x_range=models.Range1d(),
        y_range=models.Range1d(),
        min_border=8 if axes else 0,
        toolbar_location=None,
        outline_line_color=None,
        lod_threshold=None,
        context_menu=None,
    )
    if axes:
        for dimension, side in ((0, "below"), (1, "left")):
            axis = models.LinearAxis(
                formatter=models.NumeralTickFormatter(),  # type: ignore[arg-type]
                axis_label_text_font_style="normal",
                axis_line_color=None,
                major_tick_line_color=None,
                minor_tick_line_color=None,
            )
            plot.add_layout(axis, side)  # type: ignore[arg-type]
            plot.add_layout(models.Grid(dimension=dimension, axis=axis))  # type: ignore[arg-type]
    for name, mark in layers.items():
        glyph, geometry, style = _MARKS[mark]
        columns = {column: column for column in geometry.split()} | style
        source = models.ColumnDataSource({column: [] for column in columns.values()}, name=name)
        fields: dict[str, Any] = {key: {"field": column} for key, column in columns.items()}
        renderer = models.GlyphRenderer(  # type: ignore[attr-defined]
            data_source=source,
            glyph=getattr(models, glyph)(**fields),
            selection_glyph=None,
            nonselection_glyph=None,
            muted_glyph=None,
        )
        plot.renderers.append(renderer)
    return plot
