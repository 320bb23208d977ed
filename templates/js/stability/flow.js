/** How documents flow from topic to topic as the number of topics grows. */

import { Chart, fitText, textWidth } from "../chart.js";
import { find } from "../dom.js";
import { counted, range } from "../format.js";
import { report, runName, topicLabel } from "../report.js";
import { isTopicSelected, selectTopics } from "../selection.js";
import { categoryColour, token } from "../theme.js";
import { showTooltip } from "../tooltip.js";

const HEAD = 28;
const BLOCK = 9;
const LINE = 15;
const CURVE_POINTS = 13;
const LABEL = { size: 12 };

/** @returns {Promise<() => void>} redraws */
export async function openFlow(section, flows) {
  const choice = find(section, "flow-entry");
  const chart = await Chart.open(section, "flow", draw);
  let [nodes, links, hovered] = [[], [], null];
  choice?.addEventListener("change", draw);

  const hit = (x, y) =>
    nodes.find(
      (node) => x >= node.x - 4 && x < node.x + node.reach && Math.abs(y - node.y) <= node.slot / 2,
    );
  chart.onPointer(hit, {
    click: (node) => selectTopics(node ? [[node.run, node.topic]] : []),
    hover(node, event) {
      if (node !== hovered) {
        hovered = node;
        paint();
      }
      if (!node) return;
      const label = topicLabel(node.run, node.topic, 8);
      showTooltip(event, runName(node.run), label, counted(node.size, "document"));
    },
  });

  function paint() {
    const followed = hovered ? [hovered] : nodes.filter((n) => isTopicSelected(n.run, n.topic));
    const lit = new Set([
      ...follow(followed, links, "from", "to"),
      ...follow(followed, links.toReversed(), "to", "from"),
    ]);
    const opacity = (link) => (lit.has(link) ? 0.6 : followed.length ? 0.08 : 0.28);
    chart.fill({
      ribbons: links.map((link) => ({
        ...ribbon(link),
        fill: categoryColour(link.from.hue),
        opacity: opacity(link),
      })),
    });
  }

  function draw() {
    const flow = flows[choice?.selectedIndex ?? 0];
    const most = Math.max(...flow.orders.map((order) => order.length));
    const height = Math.max(300, most * (LINE + 9));
    const lastRoom = Math.min(170, chart.width / 3.5);
    const step = (chart.width - lastRoom) / (flow.runs.length - 1);
    const scale = (height - most * 9) / total(report.runs[flow.runs[0]].sizes);
    const columns = flow.runs.map((run, i) => placeColumn(run, flow.orders[i], i * step, scale));
    const tallest = Math.max(height, ...columns.map((column) => total(column.map((n) => n.slot))));
    for (const column of columns) spread(column, tallest);
    links = connect(columns, flow.links, scale);
    nodes = columns.flat();
    hovered = null;
    const names = nodes.flatMap((node) =>
      name(node, (node.run === flow.runs.at(-1) ? lastRoom : step) - BLOCK - 12),
    );
    const title = (run, i) => {
      const count = report.runs[run].topics.length;
      const text = step > 75 || i === flow.runs.length - 1 ? counted(count, "topic") : `${count}`;
      return { x: i * step, y: 10, text, fontStyle: "bold" };
    };
    chart.draw(HEAD + tallest, {
      nodes: nodes.map(({ x, y, length, hue }) => ({
        left: x,
        right: x + BLOCK,
        top: y - length / 2,
        bottom: y + length / 2,
        fill: categoryColour(hue),
      })),
      labels: [...flow.runs.map(title), ...names],
    });
    paint();
  }
  return draw;
}

const total = (values) => values.reduce((sum, value) => sum + value, 0);

function placeColumn(run, order, x, scale) {
  return order.map((topic, hue) => {
    const size = report.runs[run].sizes[topic];
    const length = Math.max(1, size * scale);
    return { run, topic, size, x, length, hue, slot: Math.max(LINE, length + 4), reach: BLOCK + 4 };
  });
}

function spread(column, height) {
  const gap = (height - total(column.map(({ slot }) => slot))) / column.length;
  let y = HEAD + gap / 2;
  for (const node of column) {
    node.y = y + node.slot / 2;
    y += node.slot + gap;
  }
}

/** The links from left to right. Each topic takes the hue of its main source. */
function connect(columns, steps, scale) {
  return steps.flatMap((step, i) => {
    const nodeOf = (column, topic) => columns[column].find((node) => node.topic === topic);
    const links = step.map(([a, b, count]) => ({
      from: nodeOf(i, a),
      to: nodeOf(i + 1, b),
      width: count * scale,
    }));
    for (const [end, other] of [
      ["from", "to"],
      ["to", "from"],
    ]) {
      const used = new Map();
      for (const link of links.toSorted((a, b) => a[other].y - b[other].y)) {
        const node = link[end];
        link[`${end}Top`] = node.y - node.length / 2 + (used.get(node) ?? 0);
        used.set(node, (used.get(node) ?? 0) + link.width);
      }
    }
    for (const node of columns[i + 1]) node.hue = -1;
    for (const link of links.toSorted((a, b) => a.width - b.width)) link.to.hue = link.from.hue;
    return links;
  });
}

/** The links that lead on from these nodes, given in the order of travel. */
function follow(nodes, links, near, far) {
  const reached = new Set(nodes);
  return links.filter((link) => reached.has(link[near]) && reached.add(link[far]));
}

function ribbon({ from, to, fromTop, toTop, width }) {
  const shares = range(CURVE_POINTS).map((i) => i / (CURVE_POINTS - 1));
  const xs = shares.map((t) => from.x + BLOCK + t * (to.x - from.x - BLOCK));
  const ys = shares.map((t) => fromTop + (toTop - fromTop) * t * t * (3 - 2 * t));
  return { xs: [...xs, ...xs.toReversed()], ys: [...ys, ...ys.map((y) => y + width).reverse()] };
}

/** A block's label, where there is room for a word; it also widens the block's target. */
function name(node, room) {
  if (room < 45) return [];
  const text = fitText(topicLabel(node.run, node.topic, 2).replace(/^.*? · /, ""), room, LABEL);
  node.reach += textWidth(text, LABEL);
  return [{ x: node.x + BLOCK + 4, y: node.y, text, fontSize: "12px", fill: token("ink") }];
}
