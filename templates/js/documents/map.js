/** Draws one map of documents: its links and dots as a picture, with names on top. */

import { Chart, fitText, imageMark, textWidth } from "../chart.js";
import { range } from "../format.js";
import { documentName, report } from "../report.js";
import { selectedDocuments, selectedMask } from "../selection.js";
import { channels, token } from "../theme.js";
import { clamp, extent, overlap } from "./geometry.js";
import { Picture } from "./picture.js";

/**
 * @typedef {object} Scene
 * @property {Float32Array} x by document, in any unit; NaN for one that is not drawn
 * @property {Float32Array} y
 * @property {number} dot a dot's radius, in that unit
 * @property {{a: ArrayLike<number>, b: ArrayLike<number>, hundredths: ArrayLike<number>}} links
 * @property {number[]} shades the similarities, in hundredths, of the faintest and boldest link
 * @property {Caption[]} captions the most important first
 * @property {number[]} [rings] documents to ring
 * @property {number[][]} [bonds] pairs of documents to join boldly
 *
 * @typedef {{x: number, y: number, texts: string[], pick: Function, below?: boolean}} Caption
 *   The first of its `texts` that finds room is drawn.
 */

export const WHOLE = { zoom: 1, x: 0, y: 0 };
const TALLEST = 560;
const MARGIN = 20;
const FONT = { size: 11 };
const LINE_HEIGHT = 16;
const MOST_IDS = 150;
/** Up to this many selected documents, the links that leave them are lit too. */
const FEW = 12;
/** Scattered, so that a corpus sorted by label does not paint its last label over the others. */
const ORDER = range(report.documents.count).sort(
  (one, other) => Math.imul(one, 0x9e3779b1) - Math.imul(other, 0x9e3779b1),
);

export class DocumentMap {
  /** The zoom, and the middle's offset from the scene's, in the scene's unit. */
  view = WHOLE;
  /** @type {?Scene} */
  scene = null;
  /** @type {(doc: number) => string} */
  colourOf;

  static async open(section, name) {
    const map = new DocumentMap();
    map.chart = await Chart.open(section, name, () => map.draw());
    // Lets browser tests find the dots.
    map.chart.map = map;
    return map;
  }

  /** After a change of scene, view, size or theme. */
  draw() {
    const { scene, view, chart } = this;
    if (!scene || chart.width === 0) return;
    const box = extent(scene, ORDER);
    const [wide, tall] = [box.right - box.left, box.bottom - box.top].map((side) =>
      Math.max(side, 8 * scene.dot),
    );
    this.width = chart.width;
    this.height = Math.min(this.width, TALLEST);
    const edge = scene.captions[0]?.below ? LINE_HEIGHT + 12 : MARGIN;
    const whole = Math.min((this.width - 2 * MARGIN) / wide, (this.height - 2 * edge) / tall);
    this.scale = whole * view.zoom;
    this.reach = { x: wide / 2, y: tall / 2 };
    this.radius = clamp(scene.dot * whole * view.zoom ** 0.6, 0.8, 5.5);
    const [left, top] = [
      this.width / 2 - ((box.left + box.right) / 2 + view.x) * this.scale,
      this.height / 2 - ((box.top + box.bottom) / 2 + view.y) * this.scale,
    ];
    this.toPixels = ({ x, y }) => ({ x: left + x * this.scale, y: top + y * this.scale });
    this.places = {
      x: scene.x.map((x) => left + x * this.scale),
      y: scene.y.map((y) => top + y * this.scale),
    };
    this.density = Math.min(devicePixelRatio, 2);
    this.ink = this.inkFor(wide * tall * this.scale ** 2);
    const [width, height] = [this.width, this.height].map((n) => Math.round(n * this.density));
    this.links = new Picture(width, height, channels(token("page")));
    this.strokeLinks(this.links, channels(token("muted")), this.ink, () => true);
    this.plain = null;
    chart.draw(this.height, { ...this.names(), ...this.centres() });
    this.paint();
  }

  /** After a change of colours or selection, which leaves the links' picture as it is. */
  paint() {
    if (!this.scene || !this.places) return;
    if (this.plain?.colourOf !== this.colourOf) {
      const picture = this.links.copy();
      this.dots(picture, ORDER, this.radius, this.colourOf);
      this.plain = { picture, colourOf: this.colourOf };
    }
    const picture = selectedDocuments().length ? this.selection() : this.plain.picture;
    const box = { left: 0, top: 0, width: this.width, height: this.height };
    this.chart.fill({ picture: [imageMark(picture.pixels, picture.width, picture.height, box)] });
  }

  /** The selected documents and their links, on a faded copy of the whole. */
  selection() {
    const count = selectedDocuments().length;
    const mask = selectedMask();
    this.plain.faded ??= this.plain.picture.faded(channels(token("page")), 0.77);
    const picture = this.plain.faded.copy();
    const lit = count <= FEW ? (a, b) => mask[a] | mask[b] : (a, b) => mask[a] & mask[b];
    const ink = clamp((this.ink * ORDER.length) / count / 4, this.ink, 1);
    this.strokeLinks(picture, channels(token("accent")), ink, lit);
    const chosen = ORDER.filter((doc) => mask[doc]);
    const radius = Math.max(this.radius, clamp(16 / count ** 0.4, 0, 4.5));
    if (radius > 2) this.dots(picture, chosen, radius + 0.9, () => token("ink"));
    this.dots(picture, chosen, radius, this.colourOf);
    return picture;
  }

  dots(picture, documents, radius, colourOf) {
    const { x, y } = this.places;
    const { density } = this;
    const known = new Map();
    for (const doc of documents) {
      if (Number.isNaN(x[doc])) continue;
      const colour = colourOf(doc);
      if (!known.has(colour)) known.set(colour, channels(colour));
      picture.dot(x[doc] * density, y[doc] * density, radius * density, known.get(colour));
    }
  }

  /** The more line there is to the area, the fainter each is drawn. */
  inkFor(area) {
    const { x, y } = this.places;
    const { a, b } = this.scene.links;
    let length = 0;
    for (let link = 0; link < a.length; link++)
      length += Math.abs(x[a[link]] - x[b[link]]) + Math.abs(y[a[link]] - y[b[link]]) || 0;
    return clamp(((0.2 * area) / length) * this.density, 0.04, 0.7);
  }

  strokeLinks(picture, colour, ink, wanted) {
    const { x, y } = this.places;
    const { a, b, hundredths } = this.scene.links;
    const [faintest, boldest] = this.scene.shades;
    const d = this.density;
    for (let link = 0; link < a.length; link++) {
      const from = a[link];
      const to = b[link];
      if (!wanted(from, to) || Number.isNaN(x[from] + x[to])) continue;
      const strength = clamp((hundredths[link] - faintest) / (boldest - faintest), 0, 1);
      const alpha = ink * (0.3 + 0.7 * strength);
      picture.line(x[from] * d, y[from] * d, x[to] * d, y[to] * d, colour, alpha);
    }
  }

  centres() {
    const { x, y } = this.places;
    const stroke = token("ink");
    const size = 2 * this.radius + 4;
    return {
      rings: (this.scene.rings ?? []).map((doc) => ({
        x: x[doc],
        y: y[doc],
        size,
        fill: null,
        stroke,
      })),
      bonds: (this.scene.bonds ?? []).map(([a, b]) => {
        return { x0: x[a], y0: y[a], x1: x[b], y1: y[b], stroke, width: 2.5, opacity: 0.55 };
      }),
    };
  }

  /** The captions that find room and, once few documents are in sight, their ids. */
  names() {
    const placed = [];
    const place = (text, x, y, more) => {
      const half = textWidth(text, FONT) / 2 + 3;
      if (x < 0 || x > this.width || y < LINE_HEIGHT / 2 || y > this.height - LINE_HEIGHT / 2)
        return false;
      const middle = clamp(x, half, this.width - half);
      const [top, bottom] = [y - LINE_HEIGHT / 2, y + LINE_HEIGHT / 2];
      const box = { left: middle - half, right: middle + half, top, bottom };
      if (placed.some((other) => overlap(box, other))) return false;
      return placed.push({ ...box, text, x: middle, y, ...more });
    };
    const { x, y } = this.places;
    const seen = ORDER.filter(
      (doc) => x[doc] >= 0 && x[doc] <= this.width && y[doc] >= 0 && y[doc] <= this.height,
    );
    const withIds = this.view.zoom > 1 && seen.length <= MOST_IDS;
    for (const doc of withIds ? seen : [])
      place(fitText(documentName(doc), 120, FONT), x[doc], y[doc] - this.radius - 8, {});
    const most = (this.width * this.height) / 6000;
    for (const caption of this.scene.captions) {
      if (placed.length >= most) break;
      const at = this.toPixels(caption);
      const down = caption.below ? this.radius + LINE_HEIGHT / 2 + 1 : 0;
      caption.texts.some((text) => place(fitText(text, 150, FONT), at.x, at.y + down, { caption }));
    }
    this.captions = placed.filter(({ caption }) => caption);
    return {
      pills: this.captions.map((box) => ({ ...box, fill: token("page"), opacity: 0.78 })),
      labels: placed.map((box) => ({
        ...box,
        align: "center",
        fontSize: `${FONT.size}px`,
        fill: token(box.caption ? "ink" : "muted"),
      })),
    };
  }
}
