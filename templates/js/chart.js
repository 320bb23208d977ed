/** Fills the Bokeh plots that report/figures.py declares. With plot.js, it alone uses BokehJS. */

import { load } from "./blocks.js";
import { download } from "./download.js";
import { createPlot, embed } from "./plot.js";
import { onThemeChange, token } from "./theme.js";
import { hideTooltip } from "./tooltip.js";

export const FONT_SIZE = 13;
const SIDES = ["below", "left"];

let library;

export function loadBokeh() {
  library ??= globalThis.boot
    .inflate("bokeh")
    .text()
    .then((source) => {
      const script = document.createElement("script");
      script.textContent = source;
      document.head.append(script);
      Bokeh.set_log_level("warn");
    });
  return library;
}

const defaults = () => ({
  fill: token("ink"),
  stroke: null,
  opacity: 1,
  width: 1,
  dash: "solid",
  angle: 0,
  align: "left",
  baseline: "middle",
  font: token("sans"),
  fontSize: `${FONT_SIZE}px`,
  fontStyle: "normal",
});

export class Chart {
  /**
   * @param {HTMLElement} section the view
   * @param {string} name the figure's name in `FIGURES` and in the `chart` macro
   * @param {() => void} redraw called when the width or the theme changes
   */
  static async open(section, name, redraw) {
    const figure = section.querySelector(`[data-chart="${name}"]`);
    const item = (await load(section.id)).figures[name];
    const chart = new Chart();
    chart.element = figure.querySelector(".chart-canvas");
    chart.view = await embed(createPlot(item), chart.element);
    chart.plot = chart.view.model;
    let stale = false;
    const refresh = () => {
      const visible = chart.width > 0;
      if (!visible || !chart.drawn || (!stale && chart.width === chart.plot.width)) return;
      stale = false;
      redraw();
    };
    new ResizeObserver(() => requestAnimationFrame(refresh)).observe(chart.element);
    onThemeChange(() => {
      stale = true;
      refresh();
    });
    for (const button of figure.querySelectorAll("[data-save]")) {
      button.addEventListener("click", () => chart.save(name, button.dataset.save));
    }
    // Lets browser tests read what was drawn.
    figure.chart = chart;
    return chart;
  }

  drawn = false;

  /** In CSS pixels; 0 while the tab is hidden. */
  get width() {
    return this.element.clientWidth;
  }

  /**
   * @param {number} height
   * @param {Record<string, object[]|object>} layers as for `fill`
   * @param {{x: Axis, y: Axis}} [axes] for a plot with axes
   * @typedef {{range: number[], label?: string, format?: string, ticks?: Map<number, string>}} Axis
   *   `format` is a Numbro pattern, such as "0%"
   */
  draw(height, layers, axes) {
    const { plot } = this;
    const [x, y] = axes
      ? [axes.x.range, axes.y.range]
      : [
          [0, this.width],
          [height, 0],
        ];
    const page = token("page");
    this.element.style.height = `${Math.ceil(height)}px`;
    plot.setv({
      width: this.width,
      height: Math.ceil(height),
      background_fill_color: page,
      border_fill_color: page,
    });
    plot.x_range.setv({ start: x[0], end: x[1] });
    plot.y_range.setv({ start: y[0], end: y[1] });
    if (axes) styleAxes(plot, [axes.x, axes.y]);
    this.drawn = true;
    this.fill(layers);
  }

  /**
   * Replaces some layers' marks. A layer is a list of records, or one record of equally long
   * arrays; style columns that are left out get defaults.
   */
  fill(layers) {
    const fallback = defaults();
    for (const [name, marks] of Object.entries(layers)) {
      const source = this.source(name);
      const count = Array.isArray(marks) ? marks.length : Object.values(marks)[0].length;
      const column = (key) =>
        Array.isArray(marks)
          ? marks.map((mark) => (mark[key] === undefined ? fallback[key] : mark[key]))
          : (marks[key] ?? new Array(count).fill(fallback[key]));
      source.data = Object.fromEntries(source.columns().map((key) => [key, column(key)]));
    }
  }

  source(layer) {
    return this.plot.renderers.find(({ data_source }) => data_source.name === layer).data_source;
  }

  /** Where an event lies, in the chart's own units. @returns {{x: number, y: number}} */
  locate(event) {
    const box = this.element.getBoundingClientRect();
    const { x_scale, y_scale } = this.view.frame;
    return {
      x: x_scale.invert(event.clientX - box.left),
      y: y_scale.invert(event.clientY - box.top),
    };
  }

  /**
   * @template T
   * @param {(x: number, y: number) => ?T} hit the thing at a place, or null
   * @param {{hover?: (thing: ?T, event: MouseEvent) => void,
   *   click?: (thing: ?T, event: MouseEvent) => void}} handlers `hover` may show a tooltip
   */
  onPointer(hit, { hover, click }) {
    const at = (event) => {
      const { x, y } = this.locate(event);
      return this.drawn ? (hit(x, y) ?? null) : null;
    };
    const over = (thing, event) => {
      this.element.style.cursor = thing !== null && click ? "pointer" : "";
      hideTooltip();
      hover?.(thing, event);
    };
    this.element.addEventListener("pointermove", (event) => over(at(event), event));
    this.element.addEventListener("pointerleave", (event) => over(null, event));
    this.element.addEventListener("click", (event) => click?.(at(event), event));
  }

  async save(name, format) {
    if (format === "png") return download(`${name}.png`, await this.view.export("png").to_blob());
    // A second view of the same plot draws it as SVG, out of sight.
    this.plot.setv({ output_backend: "svg" }, { silent: true });
    const view = await Bokeh.require("core/build_views").build_view(this.plot, { parent: null });
    const offstage = document.body.appendChild(document.createElement("div"));
    offstage.style.cssText = "position:fixed;left:0;top:0;visibility:hidden";
    view.build(offstage);
    await view.ready;
    await new Promise(requestAnimationFrame);
    const blob = await view.export("svg").to_blob();
    view.remove();
    offstage.remove();
    this.plot.setv({ output_backend: "canvas" }, { silent: true });
    download(`${name}.svg`, blob);
  }
}

function styleAxes(plot, axes) {
  for (const [i, { label, format, ticks }] of axes.entries()) {
    const axis = plot[SIDES[i]][0];
    for (const part of ["axis_label", "major_label"]) {
      axis.setv({
        [`${part}_text_color`]: token("muted"),
        [`${part}_text_font`]: token("sans"),
        [`${part}_text_font_size`]: "12px",
      });
    }
    axis.axis_label = label ?? null;
    axis.formatter.format = format ?? "0,0.[00]";
    axis.major_label_overrides = ticks ?? new Map();
    axis.ticker = ticks
      ? new Bokeh.Models.FixedTicker({ ticks: [...ticks.keys()] })
      : new Bokeh.Models.BasicTicker({ desired_num_ticks: 5 });
  }
  for (const grid of plot.center) grid.grid_line_color = token("rule");
}

/**
 * A mark for an "image" layer.
 * @param {Uint8ClampedArray} pixels RGBA, row by row from the top
 * @param {{left: number, top: number, width: number, height: number}} box in a diagram's pixels
 */
export function imageMark(pixels, columns, rows, box) {
  const { Uint32NDArray } = Bokeh.require("core/util/ndarray");
  const image = new Uint32NDArray(pixels.buffer, [rows, columns]);
  return { image, x: box.left, y: box.top, dw: box.width, dh: box.height };
}

const ruler = document.createElement("canvas").getContext("2d");

export function textWidth(text, { size = FONT_SIZE, bold = false } = {}) {
  ruler.font = `${bold ? "bold " : ""}${size}px ${token("sans")}`;
  return ruler.measureText(text).width;
}

/** The text on one line, cut with an ellipsis to fit `room` pixels. */
export function fitText(text, room, font) {
  const line = text.replace(/\s+/g, " ");
  if (textWidth(line, font) <= room) return line;
  const letters = [...line];
  let kept = Math.ceil((letters.length * room) / textWidth(line, font));
  const cut = () =>
    `${letters
      .slice(0, kept)
      .join("")
      .replace(/[\s,·]+$/, "")}…`;
  while (kept > 1 && textWidth(cut(), font) > room) kept--;
  return cut();
}
