/** One model's topics as a tree: labels on the left, and joins further right as they weaken. */

import { Chart, fitText } from "../chart.js";
import { fill, find, Pager } from "../dom.js";
import { counted, decimal } from "../format.js";
import { report, runColour, runName, topicLabel } from "../report.js";
import { isTopicSelected } from "../selection.js";
import { state, watch } from "../state.js";
import { token } from "../theme.js";
import { showTooltip } from "../tooltip.js";
import { pickTopics } from "./picking.js";

const ROWS_A_PAGE = 40;
const PITCH = 22;
const HEAD = 30;
const REACH = 8;

/** @typedef {{x: number, y: number, topics: number[], cosine?: number, parts?: Node[]}} Node */

export async function startTree(section, name, side, runs) {
  const pager = new Pager(find(section, `${name}-pager`), ROWS_A_PAGE, draw);
  const chart = await Chart.open(section, name, draw);
  const run = () => state.pair[side];
  let leaves = [];
  let forks = [];

  const hit = (x, y) =>
    forks.find((fork) => Math.hypot(fork.x - x, fork.y - y) <= REACH) ??
    leaves.find((leaf) => x <= leaf.x && Math.abs(leaf.y - y) <= PITCH / 2);
  chart.onPointer(hit, {
    click: (node, event) => pickTopics(node?.topics.map((topic) => [run(), topic]) ?? [], event),
    hover(node, event) {
      if (node?.parts)
        showTooltip(
          event,
          counted(node.topics.length, "topic"),
          `Mean cosine between the two branches: ${decimal(node.cosine)}`,
        );
      else if (node)
        showTooltip(event, [runName(run()), " ", topicLabel(run(), node.topics[0], 12)]);
    },
  });

  function draw() {
    const tree = runs[run()]?.tree;
    const flat = tree?.cosines.every((cosine) => cosine === 0);
    find(section, name).hidden = !tree;
    chart.element.parentElement.hidden = Boolean(flat);
    const note = flat && [
      "No two topics of ",
      runName(run()),
      " share words, so they form no tree.",
    ];
    const signed = report.runs[run()]?.signed && "By the concepts’ positive weights only.";
    fill(find(section, `${name}-note`), note || signed);
    if (!tree || flat) return;

    const [start, end] = pager.range(tree.order.length);
    const [left, right] = [Math.min(chart.width * 0.55, 250), chart.width - 12];
    const weakest = Math.min(0, ...tree.cosines) / 100;
    // Most joins are weak, so a scale from 1 would crowd them together.
    const first = Math.min(1, (Math.floor(Math.max(0, tree.cosines[0]) / 20) + 1) / 5);
    const across = (cosine) => left + ((right - left) * (first - cosine)) / (first - weakest);
    const bottom = HEAD + (end - start) * PITCH;
    const nodes = layOut(tree, left, across, (row) => HEAD + (row - start + 0.5) * PITCH);
    const inSight = nodes.filter(({ y }) => y > HEAD && y < bottom);
    leaves = inSight.filter(({ parts }) => !parts);
    forks = inSight.filter(({ parts }) => parts);
    const ticks = [first, first / 2, 0];
    const grid = ticks.map((tick) => ({
      x0: across(tick),
      x1: across(tick),
      y0: HEAD,
      y1: bottom,
      stroke: token("rule"),
    }));
    const small = { y: bottom + 12, fill: token("muted"), fontSize: "12px" };
    const title = fitText(report.runs[run()].name, left, { size: 15, bold: true });
    chart.draw(bottom + 24, {
      bands: leaves
        .filter(({ topics }) => isTopicSelected(run(), topics[0]))
        .map(({ y }) => ({
          left: 0,
          right: left,
          top: y - PITCH / 2,
          bottom: y + PITCH / 2,
          fill: token("selected"),
        })),
      branches: [...grid, ...branches(nodes, HEAD, bottom, runColour(run()))],
      joins: forks.map(({ x, y }) => ({ x, y, size: 6, fill: runColour(run()) })),
      labels: [
        {
          x: left - 6,
          y: 14,
          text: title,
          align: "right",
          fill: runColour(run()),
          fontSize: "15px",
          fontStyle: "bold",
        },
        { ...small, x: left - 16, text: "mean cosine", align: "right" },
        ...ticks.map((tick) => ({ ...small, x: across(tick), text: `${tick}`, align: "center" })),
        ...leaves.map(({ y, topics }) => ({
          x: left - 6,
          y,
          text: fitText(topicLabel(run(), topics[0]), left - 8),
          align: "right",
        })),
      ],
    });
  }

  watch(section, ["pair", "selection", "edits"], (changed) => {
    const rows = [...(runs[run()]?.tree?.order.entries() ?? [])].filter(([, topic]) =>
      isTopicSelected(run(), topic),
    );
    const inSight = rows.some(([row]) => Math.floor(row / ROWS_A_PAGE) === pager.page);
    if (changed.has("selection") && rows.length && !inSight) pager.reveal(rows[0][0]);
    draw();
  });
}

/** @returns {Node[]} the topics, then the joins */
function layOut({ joins, cosines, order }, left, across, down) {
  const nodes = [];
  for (const [row, topic] of order.entries())
    nodes[topic] = { x: left, y: down(row), topics: [topic] };
  for (const [i, hundredths] of cosines.entries()) {
    const [one, other] = [nodes[joins[2 * i]], nodes[joins[2 * i + 1]]];
    const cosine = hundredths / 100;
    nodes.push({
      x: across(cosine),
      y: (one.y + other.y) / 2,
      topics: one.topics.concat(other.topics),
      cosine,
      parts: [one, other],
    });
  }
  return nodes;
}

/** The tree's lines, cut to the rows between `top` and `bottom`. */
function branches(nodes, top, bottom, stroke) {
  const cut = (y) => Math.max(top, Math.min(bottom, y));
  return nodes.flatMap(({ x, parts }) => {
    if (!parts) return [];
    const upright = { x0: x, x1: x, y0: cut(parts[0].y), y1: cut(parts[1].y), stroke };
    const arms = parts
      .filter(({ y }) => cut(y) === y)
      .map((part) => ({ x0: part.x, x1: x, y0: part.y, y1: part.y, stroke }));
    return upright.y0 === upright.y1 ? arms : [upright, ...arms];
  });
}
