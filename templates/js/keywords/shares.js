/** The paper's Fig. 6: a column for each topic and match, dark where it is non-descriptive. */

import { Chart, fitText, textWidth } from "../chart.js";
import { counted, percent, range } from "../format.js";
import { report, runColour, runName, topicLabel } from "../report.js";
import { isTopicSelected } from "../selection.js";
import { state } from "../state.js";
import { mix, token } from "../theme.js";
import { showTooltip } from "../tooltip.js";
import { keywordList, nonDescriptiveShare } from "./judgements.js";

const HEAD = 62;
const FOOT = 14;
const GAP = 40;

/** @param {(topics: [number, number][]) => void} pick @returns {Promise<() => void>} redraws */
export async function openShares(section, judgements, pick) {
  let columns = [];
  const chart = await Chart.open(section, "non-descriptive", draw);
  const hit = (x, y) =>
    columns.find(
      ({ left, right, top, bottom }) => x >= left && x < right && y >= top && y <= bottom,
    );
  chart.onPointer(hit, {
    click: (column) => column && pick(column.topics),
    hover(column, event) {
      if (!column) return;
      const names = column.topics.map(([run, topic]) => [
        runName(run),
        " ",
        topicLabel(run, topic),
      ]);
      showTooltip(event, ...names, `${percent(column.share)} generic`, keywordList(column.words));
    },
  });

  function draw() {
    const shown = groups(judgements);
    const stacked = chart.width < 600;
    const width = stacked ? chart.width : (chart.width - GAP * (shown.length - 1)) / shown.length;
    const height = HEAD + (stacked ? 64 : 110) + FOOT;
    const frames = shown.map((_, i) => ({
      left: stacked ? 0 : i * (width + GAP),
      top: stacked ? i * height : 0,
      width,
      height,
    }));
    columns = shown.flatMap((group, i) => place(group, frames[i]));
    chart.draw(height * (stacked ? shown.length : 1), {
      bars: columns.flatMap(bars),
      labels: shown.flatMap((group, i) => labels(group, frames[i])),
    });
  }
  return draw;
}

/** Each model of the pair, then their matches, where any keyword could be judged. */
function groups(judgements) {
  const models = state.pair
    .filter((run) => judgements.isMeasured(run))
    .map((run) => ({
      title: report.runs[run].name,
      colour: runColour(run),
      nouns: ["topic"],
      items: range(report.runs[run].topics.length).map((topic) => ({
        topics: [[run, topic]],
        words: judgements.ofTopic(run, topic),
      })),
    }));
  const matches = {
    title: "Keywords that matches share",
    colour: token("complete"),
    nouns: ["match", "matches"],
    items: judgements.ofMatches(state.pair),
  };
  return [...models, matches]
    .map((group) => ({
      ...group,
      items: group.items
        .map((item) => ({ ...item, share: nonDescriptiveShare(item.words) }))
        .filter(({ share }) => share !== null)
        .sort((one, other) => other.share - one.share),
    }))
    .filter(({ items }) => items.length);
}

function place({ items, colour }, { left, top, width, height }) {
  const pitch = Math.min(width / items.length, 64);
  const fills = { plain: mix(token("page"), colour, 0.25), dark: token("ink"), colour };
  return items.map((item, i) => ({
    ...item,
    fills,
    left: left + i * pitch,
    right: left + (i + 1) * pitch,
    top: top + HEAD,
    bottom: top + height - FOOT,
  }));
}

function bars({ topics, share, fills, left, right, top, bottom }) {
  // Thin columns overlap a little, or the page would show through as stripes.
  const gap = right - left > 5 ? Math.min(3, (right - left) / 6) : -0.6;
  const box = { left, right: right - gap, bottom };
  const marks = [
    { ...box, top, fill: fills.plain },
    { ...box, top: bottom - share * (bottom - top), fill: fills.dark },
  ];
  const pointer = {
    left,
    right: Math.max(box.right, left + 3),
    top: bottom + 3,
    bottom: bottom + 7,
    fill: fills.colour,
  };
  return topics.every((topic) => isTopicSelected(...topic)) ? [...marks, pointer] : marks;
}

function labels({ title, colour, nouns, items }, { left, top, width }) {
  const share = nonDescriptiveShare(items.flatMap(({ words }) => words));
  const figure = percent(share);
  const caption = `generic, in ${counted(items.length, ...nouns)}`;
  const indent = textWidth(figure, { size: 26, bold: true }) + 8;
  return [
    {
      x: left,
      y: top + 14,
      text: fitText(title, width, { size: 15, bold: true }),
      fill: colour,
      fontSize: "15px",
      fontStyle: "bold",
    },
    {
      x: left,
      y: top + 42,
      text: figure,
      fontSize: "26px",
      fontStyle: "bold",
    },
    {
      x: left + indent,
      y: top + 45,
      text: fitText(caption, width - indent),
      fill: token("muted"),
    },
  ];
}
