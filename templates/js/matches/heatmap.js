/** The keyword similarity of every two topics. */

import { Chart, fitText, imageMark, textWidth } from "../chart.js";
import { decimal } from "../format.js";
import { report, runColour, runName, topicLabel } from "../report.js";
import { isTopicSelected, selectTopics } from "../selection.js";
import { channels, mix, token } from "../theme.js";
import { showTooltip } from "../tooltip.js";
import { topicsOf } from "./rules.js";
import { typeBadge } from "./types.js";

/** Height and width, like every pair of sizes here. */
const LARGEST_CELL = [32, 130];
const SMALLEST_LABELLED_CELL = 11;
/** Room for a model's name beside its topics. */
const NAME_ROOM = 26;
const SHADES = 64;

export class Heatmap {
  static async open(section) {
    const self = new Heatmap();
    self.chart = await Chart.open(section, "heatmap", () => self.draw(self.matching));
    self.chart.onPointer((x, y) => self.hit(x, y), {
      click: (match) => selectTopics(match ? topicsOf(self.matching, match) : [], "all"),
      hover: (match, event) =>
        match &&
        showTooltip(
          event,
          [typeBadge(match.type), `, similarity ${decimal(match.similarity)}`],
          ...topicsOf(self.matching, match).map(([run, topic]) => [
            runName(run),
            " ",
            topicLabel(run, topic),
          ]),
        ),
    });
    return self;
  }

  /** @param {import("./rules.js").Matching} matching */
  draw(matching) {
    const { width } = this.chart;
    const unchanged =
      this.matching?.absolutes === matching.absolutes && this.look === `${width} ${token("ink")}`;
    this.matching = matching;
    this.look = `${width} ${token("ink")}`;
    if (!unchanged) this.drawGrid(width);
    const size = Math.max(2, Math.min(11, Math.min(...this.cell) * 0.5));
    const marks = matching.matches.map(({ a, b, type }) => ({
      x: this.centre(1, b),
      y: this.centre(0, a),
      size,
      fill: token(type),
      stroke: size > 4 ? token("page") : null,
    }));
    this.chart.fill({ marks });
    this.outline();
  }

  drawGrid(width) {
    const { rows } = this.matching.pair;
    // The topics in the order of the diagram above, so that the matches run down the diagonal.
    this.orders = rows.map((own) => [...own.keys()].sort((one, other) => own[one] - own[other]));
    this.ranks = this.orders.map((order) =>
      order.reduce(
        (ranks, topic, rank) => ranks.fill(rank, topic, topic + 1),
        new Int32Array(order.length),
      ),
    );
    const [down, across] = rows.map((own) => own.length);
    const room = (side) => {
      const label = (topic) => topicLabel(this.matching.pair.runs[side], topic, 2);
      const widths = this.orders[side].slice(0, 130).map((t) => textWidth(label(t), { size: 12 }));
      return Math.min(200, width * 0.33, Math.max(...widths) + NAME_ROOM + 8);
    };
    const labelled = Math.min((width - room(0)) / across, 1400 / down) >= SMALLEST_LABELLED_CELL;
    const left = labelled ? room(0) : NAME_ROOM;
    this.cell = [
      Math.min(
        LARGEST_CELL[0],
        labelled ? Math.max(SMALLEST_LABELLED_CELL + 4, 520 / down) : 760 / down,
      ),
      Math.min(LARGEST_CELL[1], (width - left) / across),
    ];
    this.level = this.cell[1] >= 90;
    this.origin = [labelled ? (this.level ? NAME_ROOM + 20 : room(1)) : NAME_ROOM, left];
    const box = {
      left,
      top: this.origin[0],
      width: across * this.cell[1],
      height: down * this.cell[0],
    };
    const cells = [imageMark(this.pixels(down, across), across, down, box)];
    this.chart.draw(box.top + box.height + 2, { cells, labels: this.labels(labelled, box) });
  }

  pixels(down, across) {
    const { absolutes, scale } = this.matching;
    const shades = Uint32Array.from({ length: SHADES + 1 }, (_, step) => {
      const [red, green, blue] = channels(
        mix(token("panel"), token("ink"), (0.85 * step) / SHADES),
      );
      return (255 << 24) | (blue << 16) | (green << 8) | red;
    });
    const pixels = new Uint32Array(down * across).fill(shades[0]);
    for (const [cell, absolute] of absolutes) {
      const place =
        this.ranks[0][Math.floor(cell / across)] * across + this.ranks[1][cell % across];
      pixels[place] = shades[Math.round(scale(absolute) * SHADES)];
    }
    return new Uint8ClampedArray(pixels.buffer);
  }

  labels(labelled, box) {
    const { runs } = this.matching.pair;
    const size = Math.min(12, Math.floor(Math.min(...this.cell) - 1));
    const upright = Math.PI / 2;
    const name = (side, room) => ({
      text: fitText(report.runs[runs[side]].name, room, { bold: true }),
      fill: runColour(runs[side]),
      fontStyle: "bold",
      align: "center",
    });
    const names = [
      { ...name(0, box.height), x: 9, y: box.top + box.height / 2, angle: upright },
      { ...name(1, box.width), x: box.left + box.width / 2, y: 9 },
    ];
    if (!labelled) return names;
    const rooms = [box.left - NAME_ROOM - 6, (this.level ? this.cell[1] : box.top - NAME_ROOM) - 6];
    const heading = this.level
      ? { y: box.top - 12, align: "center" }
      : { y: box.top - 6, angle: upright };
    const topics = this.orders.flatMap((order, side) =>
      order.map((topic) => ({
        text: fitText(topicLabel(runs[side], topic, 2), rooms[side], { size }),
        fontSize: `${size}px`,
        ...(side
          ? { x: this.centre(1, topic), ...heading }
          : { x: box.left - 6, y: this.centre(0, topic), align: "right" }),
      })),
    );
    return [...names, ...topics];
  }

  /** Side 0 runs down, side 1 across. */
  centre(side, topic) {
    return this.origin[side] + (this.ranks[side][topic] + 0.5) * this.cell[side];
  }

  outline() {
    const [first, second] = this.orders.map((order, side) =>
      order.filter((topic) => isTopicSelected(this.matching.pair.runs[side], topic)),
    );
    const half = this.cell.map((size) => Math.max(size / 2, 3));
    const outlines = first.flatMap((a) =>
      second.map((b) => {
        const [x, y] = [this.centre(1, b), this.centre(0, a)];
        return {
          left: x - half[1],
          right: x + half[1],
          top: y - half[0],
          bottom: y + half[0],
          fill: null,
          stroke: token("accent"),
          width: 2,
        };
      }),
    );
    this.chart.fill({ outlines });
  }

  hit(x, y) {
    const [a, b] = [y, x].map(
      (at, side) => this.orders[side][Math.floor((at - this.origin[side]) / this.cell[side])],
    );
    return a === undefined || b === undefined ? null : this.matching.at(a, b);
  }
}
