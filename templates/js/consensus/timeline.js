/** The paper's Fig. 3: a row for each topic, with its documents as bars. */

import { Chart, fitText } from "../chart.js";
import { find, Pager } from "../dom.js";
import { counted, range } from "../format.js";
import { documentName, report } from "../report.js";
import { selectedDocuments, selectedMask } from "../selection.js";
import { categoryColour, token } from "../theme.js";
import { showTooltip } from "../tooltip.js";
import { dateAxis, orderAxis } from "./axes.js";

const ROWS_A_PAGE = 24;
const AXIS = 24;
const NARROWEST_BAR = 3;

const words = (doc) => report.documents.lengths?.[doc] ?? 1;

/** @param {import("./topics.js").Topics} topics @returns {Promise<() => void>} redraws */
export async function openTimeline(section, topics) {
  const order = find(section, "order");
  const chart = await Chart.open(section, "timeline", draw);
  const pager = new Pager(find(section, "timeline-pager"), ROWS_A_PAGE, draw);
  let axis;
  let rows = [];

  function choose() {
    axis = order?.value === "date" ? dateAxis(topics.documents.dates) : orderAxis();
    const undated = report.documents.count - axis.documents.length;
    find(section, "undated").hidden = !undated;
    find(section, "undated").textContent =
      `Left out: ${counted(undated, "document")} without a date.`;
  }
  choose();
  order?.addEventListener("change", () => {
    choose();
    draw();
  });

  function hit(x, y) {
    const row = rows.find(({ top, bottom }) => y >= top && y < bottom);
    const distance = (bar) => Math.max(bar.left - x, x - bar.right, 0);
    const near = row?.bars.filter((bar) => distance(bar) < 4 && y >= row.base - row.room);
    return row && { topic: row.topic, bar: near.sort((a, b) => distance(a) - distance(b))[0] };
  }
  chart.onPointer(hit, {
    click: (target) => target && topics.pick(target.topic, target.bar?.documents),
    hover(target, event) {
      if (!target) return;
      showTooltip(event, topics.label(target.topic, 6), target.bar && describe(target.bar, axis));
    },
  });

  function draw() {
    const narrow = chart.width < 600;
    const left = narrow ? 0 : Math.min(250, chart.width / 4);
    const width = chart.width - left;
    const [start, end] = pager.range(topics.list.length);
    const room = end - start > 10 ? 26 : 38;
    const pitch = room + (narrow ? 24 : 6);
    const piles = pile(axis, topics.documents.topics, width, start, end);
    rows = range(end - start).map((i) => {
      const top = AXIS + i * pitch;
      const bars = piles[i].map((bar) => ({
        ...bar,
        left: left + bar.left,
        right: left + bar.right,
      }));
      return { topic: start + i, top, bottom: top + pitch, base: top + pitch - 2, room, bars };
    });
    const height = AXIS + rows.length * pitch;
    const ticks = axis
      .ticks(width / 90)
      .map(([place, text]) => ({ x: left + place * width, text }))
      .filter(({ x }) => x > 24 && x < chart.width - 24);
    chart.draw(height, {
      bands: rows.map(({ base }) => ({
        left,
        right: chart.width,
        top: base,
        bottom: base + 1,
        fill: token("rule"),
      })),
      grid: ticks.map(({ x }) => ({
        x0: x,
        x1: x,
        y0: AXIS - 4,
        y1: narrow ? AXIS : height,
        stroke: token("rule"),
      })),
      bars: barMarks(rows),
      labels: [
        ...ticks.map((tick) => ({ ...tick, y: 9, align: "center", fill: token("muted") })),
        ...rows.map(({ topic, top, base }) => ({
          x: 0,
          y: narrow ? top + 13 : base - 8,
          text: fitText(topics.label(topic), narrow ? width : left - 12),
        })),
      ],
    });
  }
  return draw;
}

/** For each topic from `start` to `end`, its documents in bars of at least a few pixels. */
function pile({ documents, place, slots }, topicOf, width, start, end) {
  const count = Math.min(slots, Math.floor(width / NARROWEST_BAR));
  const pitch = width / count;
  const piles = range(end - start).map(() => new Map());
  for (const doc of documents) {
    const own = piles[topicOf[doc] - start];
    if (!own) continue;
    const slot = Math.floor(place(doc) * count);
    const left = slot * pitch;
    if (!own.has(slot)) own.set(slot, { left, right: left + pitch, documents: [], words: 0 });
    own.get(slot).documents.push(doc);
    own.get(slot).words += words(doc);
  }
  return piles.map((own) => [...own.values()]);
}

function barMarks(rows) {
  // One very long document would flatten all the others, so the tallest few are cut.
  const sizes = Float64Array.from(rows.flatMap(({ bars }) => bars.map((bar) => bar.words))).sort();
  const full = sizes[Math.floor(sizes.length * 0.98)] || 1;
  const mask = selectedDocuments().length ? selectedMask() : null;
  return rows.flatMap(({ topic, base, room, bars }) =>
    bars.map((bar) => ({
      left: bar.left,
      right: bar.right - Math.min(2, (bar.right - bar.left) / 5),
      top: base - Math.max(1.5, room * Math.min(1, bar.words / full)),
      bottom: base,
      fill: categoryColour(topic),
      opacity: !mask || bar.documents.some((doc) => mask[doc]) ? 1 : 0.2,
    })),
  );
}

function describe(bar, axis) {
  const [first] = bar.documents;
  const single = bar.documents.length === 1;
  const what = single ? documentName(first) : counted(bar.documents.length, "document");
  const length = report.documents.lengths ? `, ${counted(bar.words, "word")}` : "";
  return `${what}${length}, ${single ? "" : "around "}${axis.describe(first)}`;
}
