/** The grid of topic groups against runs. */

import { Chart, fitText, textWidth } from "../chart.js";
import { find, Pager } from "../dom.js";
import { counted, percent } from "../format.js";
import { report, runName, topicLabel } from "../report.js";
import { isTopicSelected, selectTopics } from "../selection.js";
import { mix, token } from "../theme.js";
import { showTooltip } from "../tooltip.js";
import { entryColour } from "./entries.js";

const ROWS_A_PAGE = 25;
const HEAD = 46;
const COUNT_WIDTH = 64;

const membersOf = ({ topics }) =>
  topics.map((topic, run) => [run, topic]).filter(([, topic]) => topic >= 0);
const labelOf = ({ centre }) => topicLabel(...centre, 4).replace(/^.*? · /, "");

/** @returns {Promise<() => void>} redraws */
export async function openAlignment(section, { families, groups }) {
  const chart = await Chart.open(section, "alignment", draw);
  const pager = new Pager(find(section, "alignment-pager"), ROWS_A_PAGE, draw);
  let [rows, columns] = [[], []];

  function hit(x, y) {
    const row = rows.find(({ top, bottom }) => y >= top && y < bottom);
    const column = columns.find(({ left, right }) => x >= left && x < right);
    return row && { group: row.group, run: column?.run };
  }
  chart.onPointer(hit, {
    click(target) {
      const members = target ? membersOf(target.group) : [];
      // Only featured runs bring their documents.
      const readable = members.filter(([run]) => report.runs[run].topTopics);
      selectTopics(readable.length ? readable : target ? [target.group.centre] : []);
    },
    hover(target, event) {
      if (!target) return;
      const { group, run = group.centre[0] } = target;
      const topic = group.topics[run];
      if (topic < 0) return showTooltip(event, runName(run), "does not have this topic");
      const closeness =
        run === group.centre[0]
          ? "The typical version"
          : `${percent(group.closeness[run])} like the typical version`;
      showTooltip(event, runName(run), topicLabel(run, topic, 8), closeness);
    },
  });

  function draw() {
    const narrow = chart.width < 600;
    const left = narrow ? 0 : Math.min(290, chart.width / 3);
    const pitch = narrow ? 36 : 22;
    columns = placeRuns(families, left, chart.width - left - (narrow ? 0 : COUNT_WIDTH));
    const right = narrow ? chart.width : columns.at(-1).right + COUNT_WIDTH;
    rows = groups.slice(...pager.range(groups.length)).map((group, i) => ({
      group,
      top: HEAD + i * pitch,
      bottom: HEAD + (i + 1) * pitch,
    }));
    const lit = ({ group }) => membersOf(group).some((member) => isTopicSelected(...member));
    chart.draw(HEAD + rows.length * pitch, {
      bands: rows
        .filter(lit)
        .map(({ top, bottom }) => ({ left: 0, right, top, bottom, fill: token("selected") })),
      cells: rows.flatMap((row) => columns.map((column) => cell(row, column, narrow))),
      labels: [
        ...headings(families, columns, narrow ? 0 : left),
        ...rows.flatMap(({ group, top }) => [
          {
            x: 0,
            y: top + 11,
            text: fitText(labelOf(group), narrow ? right - COUNT_WIDTH : left - 12),
          },
          {
            x: right,
            y: top + 11,
            text: `${membersOf(group).length} of ${columns.length}`,
            align: "right",
            fill: token("muted"),
          },
        ]),
      ],
    });
  }
  return draw;
}

/** The runs from left to right, with a gap after each family and a wider one after each entry. */
function placeRuns(families, left, width) {
  let at = 0;
  const places = families.flatMap((family, i) => {
    if (i) at += family.entry === families[i - 1].entry ? 0.25 : 0.8;
    return family.runs.map((run) => ({ run, family, start: at++ }));
  });
  const pitch = Math.min(width / at, 44);
  return places.map(({ start, ...place }) => ({
    ...place,
    left: left + start * pitch,
    right: left + (start + 1) * pitch,
  }));
}

function cell({ group, top, bottom }, { run, family, left, right }, narrow) {
  const shade = 0.25 + 0.75 * group.closeness[run];
  return {
    left,
    right: right - (right - left > 6 ? 1.5 : 0),
    top: top + (narrow ? 21 : 2),
    bottom: bottom - 2,
    fill:
      group.topics[run] < 0 ? token("panel") : mix(token("page"), entryColour(family.entry), shade),
  };
}

function headings(families, columns, labelWidth) {
  const span = (holds) => {
    const own = columns.filter(({ family }) => holds(family));
    return [own[0].left, own.at(-1).right];
  };
  const entries = [...new Set(families.map(({ entry }) => entry))].map((entry) => {
    const [x, end] = span((family) => family.entry === entry);
    const text = fitText(entry, end - x + 6, { bold: true });
    return { x, y: 12, text, fill: entryColour(entry), fontStyle: "bold" };
  });
  const fits = (own, text, spare) => {
    const [start, end] = span((family) => family === own);
    return textWidth(text) + spare <= end - start;
  };
  const inWords = families.every((own) => fits(own, counted(own.topics, "topic"), 10));
  const counts = families.map((own) => {
    const text = inWords ? counted(own.topics, "topic") : `${own.topics}`;
    const [x] = span((family) => family === own);
    return { x, y: 33, text: fits(own, text, -2) ? text : "", fill: token("muted") };
  });
  const key = { x: labelWidth - 12, y: 33, text: "Number of topics", align: "right" };
  const bare = labelWidth && !inWords;
  return [...entries, ...counts, ...(bare ? [{ ...key, fill: token("muted") }] : [])];
}
