/** Two models' topics, side by side, with lines between them. */

import { Chart, fitText, textWidth } from "./chart.js";
import { find, Pager } from "./dom.js";
import { counted } from "./format.js";
import { report, runColour, runName, topicLabel } from "./report.js";
import { isTopicSelected } from "./selection.js";
import { token } from "./theme.js";
import { showTooltip } from "./tooltip.js";

const ROWS_A_PAGE = 40;
/** Partners from other pages that are drawn below a page's own rows. */
const MOST_GUESTS = 15;
const HEAD = 34;
const REACH = 7;

/**
 * @typedef {{a: number, b: number, colour: string, opacity: number, width?: number, dash?: string}} Link
 *   `colour` is the name of a token
 * @typedef {{link: Link} | {side: 0|1, topic: number}} Target
 * @typedef {object} Scene
 * @property {number[]} pair the two runs
 * @property {ArrayLike<number>[]} rows for each side, the row of each topic
 * @property {Link[]} links later ones lie on top
 */

export class TwoColumns {
  /**
   * @param {{hover?: (target: ?Target, event: MouseEvent) => void,
   *   click: (target: ?Target, event: MouseEvent) => void}} handlers
   */
  static async open(section, name, { hover, click }) {
    const self = new TwoColumns();
    const redraw = () => self.draw(self.scene);
    self.pager = new Pager(find(section, `${name}-pager`), ROWS_A_PAGE, redraw);
    self.chart = await Chart.open(section, name, redraw);
    self.chart.onPointer((x, y) => self.hit(x, y), {
      click,
      hover(target, event) {
        if (target && !target.link) self.describe(target, event);
        hover?.(target, event);
        const key = (of) => of?.link ?? (of && `${of.side} ${of.topic}`);
        if (key(target) === key(self.hovered)) return;
        self.hovered = target;
        self.emphasise();
      },
    });
    return self;
  }

  hovered = null;

  /** @param {Scene} scene */
  draw(scene) {
    this.scene = scene;
    const { width } = this.chart;
    const narrow = width < 560;
    const total = Math.max(...scene.rows.map((rows) => Math.max(...rows))) + 1;
    const [start, end] = this.pager.range(total);
    this.pitch = total <= 12 ? 38 : 27;
    this.barRoom = narrow ? 14 : 44;
    const column = Math.min(width * (narrow ? 0.41 : 0.37), 310);
    this.edges = [column, width - column];
    this.places = this.place(start, end);
    const bottom = Math.max(...this.places.flatMap((places) => [...places.values()]));
    this.links = scene.links.filter(({ a, b }) => this.places[0].has(a) && this.places[1].has(b));
    this.chart.draw(bottom + this.pitch / 2 + 2, {
      bars: this.bars(),
      labels: this.labels(narrow),
    });
    this.emphasise();
  }

  /** Turns to the page of the first selected topic, unless a selected one is in sight. */
  revealSelection() {
    const { pair, rows } = this.scene;
    const selected = (side, topics) =>
      [...topics].find((topic) => isTopicSelected(pair[side], topic));
    if (this.places.some((places, side) => selected(side, places.keys()) !== undefined)) return;
    for (const side of [0, 1]) {
      const topic = selected(side, rows[side].keys());
      if (topic === undefined) continue;
      this.pager.reveal(rows[side][topic]);
      return this.draw(this.scene);
    }
  }

  /** @returns {Map<number, number>[]} for each side, the height of each topic in sight */
  place(start, end) {
    const { rows, links } = this.scene;
    const height = (row) => HEAD + (row - start + 0.5) * this.pitch;
    const inPage = (side, topic) => rows[side][topic] >= start && rows[side][topic] < end;
    return rows.map((ownRows, side) => {
      const topics = [...ownRows.keys()].filter((topic) => inPage(side, topic));
      const places = new Map(topics.map((topic) => [topic, height(ownRows[topic])]));
      for (const link of links.toReversed()) {
        const [own, other] = side ? [link.b, link.a] : [link.a, link.b];
        const guests = places.size - topics.length;
        if (guests === MOST_GUESTS) break;
        if (inPage(1 - side, other) && !places.has(own))
          places.set(own, height(end + 0.5 + guests));
      }
      return places;
    });
  }

  /** Calls `mark(side, run, topic, y)` for each topic in sight. */
  eachTopic(mark) {
    return this.places.flatMap((places, side) =>
      [...places].flatMap(([topic, y]) => mark(side, this.scene.pair[side], topic, y)),
    );
  }

  bars() {
    const largest = Math.max(
      1,
      ...this.scene.pair.flatMap((run) => [...(report.runs[run].sizes ?? [])]),
    );
    return this.eachTopic((side, run, topic, y) => {
      const length = Math.max(2, (this.barRoom * (report.runs[run].sizes?.[topic] ?? 0)) / largest);
      const left = side ? this.edges[1] : this.edges[0] - length;
      return { left, right: left + length, top: y - 7, bottom: y + 7, fill: runColour(run) };
    });
  }

  labels(narrow) {
    const size = narrow ? 11 : 13;
    const at = (side, inset) => ({
      x: side ? this.edges[1] + inset : this.edges[0] - inset,
      align: side ? "left" : "right",
    });
    const headings = this.scene.pair.map((run, side) => ({
      ...at(side, 0),
      y: 14,
      text: fitText(report.runs[run].name, this.edges[0], { size: 15, bold: true }),
      fill: runColour(run),
      fontSize: "15px",
      fontStyle: "bold",
    }));
    const topics = this.eachTopic((side, run, topic, y) => {
      const inset = (report.runs[run].sizes ? this.barRoom : 2) + (narrow ? 4 : 8);
      const room = this.edges[0] - inset - 2;
      const options = [4, 3, 2].map((count) => topicLabel(run, topic, count));
      const text = options.find((label) => textWidth(label, { size }) <= room) ?? options[2];
      return { ...at(side, inset), y, text: fitText(text, room, { size }), fontSize: `${size}px` };
    });
    return [...headings, ...topics];
  }

  /** Brings out what is hovered or selected, and fades the other lines. */
  emphasise() {
    const { pair } = this.scene;
    const { hovered } = this;
    const chosen = this.places.map(
      (places, side) =>
        new Set([...places.keys()].filter((topic) => isTopicSelected(pair[side], topic))),
    );
    const bothSides = chosen[0].size > 0 && chosen[1].size > 0;
    const isChosen = ({ a, b }) =>
      bothSides ? chosen[0].has(a) && chosen[1].has(b) : chosen[0].has(a) || chosen[1].has(b);
    const isHovered = (link) =>
      hovered &&
      (hovered.link ? hovered.link === link : (hovered.side ? link.b : link.a) === hovered.topic);
    const focused = hovered || chosen[0].size + chosen[1].size > 0;
    const [x0, x1] = [this.edges[0] + 3, this.edges[1] - 3];
    const links = this.links.map((link) => {
      const [y0, y1] = [this.places[0].get(link.a), this.places[1].get(link.b)];
      const lit = isHovered(link) || isChosen(link);
      return {
        x0,
        y0,
        x1,
        y1,
        cx0: (x0 + x1) / 2,
        cy0: y0,
        cx1: (x0 + x1) / 2,
        cy1: y1,
        stroke: token(link.colour),
        opacity: lit ? 1 : link.opacity * (focused ? 0.35 : 1),
        width: (link.width ?? 2) + (lit ? 1.5 : 0),
        dash: link.dash,
      };
    });
    const bands = this.eachTopic((side, _run, topic, y) => {
      const over = hovered?.link
        ? hovered.link[side ? "b" : "a"] === topic
        : hovered?.side === side && hovered.topic === topic;
      if (!over && !chosen[side].has(topic)) return [];
      const [left, right] = side ? [this.edges[1], this.chart.width] : [0, this.edges[0]];
      const fill = token(chosen[side].has(topic) ? "selected" : "panel");
      return { left, right, top: y - 12, bottom: y + 12, fill };
    });
    this.chart.fill({ links, bands });
  }

  /** @returns {?Target} */
  hit(x, y) {
    if (x <= this.edges[0] || x >= this.edges[1]) {
      const side = x <= this.edges[0] ? 0 : 1;
      const found = [...this.places[side]].find(([, at]) => Math.abs(at - y) <= this.pitch / 2);
      return found ? { side, topic: found[0] } : null;
    }
    const span = this.edges[1] - this.edges[0];
    const [risen, slope] = curveAt((x - this.edges[0]) / span);
    let [nearest, reach] = [null, REACH];
    for (const link of this.links) {
      const [y0, y1] = [this.places[0].get(link.a), this.places[1].get(link.b)];
      const distance =
        Math.abs(y0 + (y1 - y0) * risen - y) / Math.hypot(1, (slope * (y1 - y0)) / span);
      if (distance <= reach) [nearest, reach] = [link, distance];
    }
    return nearest && { link: nearest };
  }

  describe({ side, topic }, event) {
    const run = this.scene.pair[side];
    const { sizes, keywords } = report.runs[run];
    const words = keywords[topic].slice(0, 12).join(", ");
    showTooltip(
      event,
      [runName(run), " ", topicLabel(run, topic)],
      sizes && counted(sizes[topic], "document"),
      words,
    );
  }
}

/** How far a line has risen, and its slope, at this share of the way across. */
function curveAt(across) {
  let t = across;
  const speed = () => 1.5 - 3 * t + 3 * t * t;
  for (let step = 0; step < 4; step++) t -= (1.5 * t - 1.5 * t * t + t ** 3 - across) / speed();
  return [t * t * (3 - 2 * t), (6 * t * (1 - t)) / speed()];
}
