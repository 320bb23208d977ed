/** Builds the empty Bokeh plots that report/figures.py describes. */

/**
 * @typedef {{name: string, glyph: string, columns: Record<string, string>}} Layer
 *   `columns` names the data column behind each of the glyph's properties
 * @param {{axes: boolean, layers: Layer[]}} figure
 */
export function createPlot({ axes, layers }) {
  const { Grid, LinearAxis, NumeralTickFormatter, Plot, Range1d } = Bokeh.Models;
  const axis = () =>
    new LinearAxis({
      formatter: new NumeralTickFormatter(),
      axis_label_text_font_style: "normal",
      axis_line_color: null,
      major_tick_line_color: null,
      minor_tick_line_color: null,
    });
  const both = axes ? [axis(), axis()] : [];
  return new Plot({
    x_range: new Range1d(),
    y_range: new Range1d(),
    width: 10,
    height: 10,
    below: both.slice(0, 1),
    left: both.slice(1),
    center: both.map((own, dimension) => new Grid({ dimension, axis: own })),
    renderers: layers.map(renderer),
    min_border: axes ? 8 : 0,
    toolbar_location: null,
    outline_line_color: null,
    lod_threshold: null,
    context_menu: null,
  });
}

function renderer({ name, glyph, columns }) {
  const { ColumnDataSource, GlyphRenderer } = Bokeh.Models;
  const entries = Object.entries(columns);
  const data = Object.fromEntries(entries.map(([, column]) => [column, []]));
  const fields = Object.fromEntries(entries.map(([key, field]) => [key, { field }]));
  return new GlyphRenderer({
    data_source: new ColumnDataSource({ name, data }),
    glyph: new Bokeh.Models[glyph](fields),
    selection_glyph: null,
    nonselection_glyph: null,
    muted_glyph: null,
  });
}

/** Puts a plot in the page, and gives its view. */
export async function embed(plot, element) {
  const document = new (Bokeh.require("document").Document)({ roots: [plot] });
  const views = await Bokeh.embed.add_document_standalone(document, element);
  return views.roots[0];
}
