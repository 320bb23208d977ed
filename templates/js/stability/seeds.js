/** What changes with the seed alone: each topic's stability, and the documents that move. */

import { Chart, fitText } from "../chart.js";
import { find, offer, shareBar } from "../dom.js";
import { counted, percent, range, whole } from "../format.js";
import { report, topicLabel } from "../report.js";
import { isTopicSelected, selectTopics } from "../selection.js";
import { watch } from "../state.js";
import { Table } from "../table.js";
import { token } from "../theme.js";
import { entryColour } from "./entries.js";

const AXIS = 24;

export function startTopicStability(section, { families, stable }) {
  const seeded = families.filter(({ stability }) => stability);
  const choice = find(section, "family");
  offer(
    choice,
    seeded.map(({ entry, topics }, i) => [`${i}`, `${entry}, ${counted(topics, "topic")}`]),
  );
  choice.selectedIndex = Math.max(
    0,
    seeded.findIndex(({ leading }) => leading),
  );
  const run = () => seeded[choice.selectedIndex].typical;
  const table = new Table(find(section, "topics"), {
    name: "Topic stability",
    pageSize: 12,
    onPick: (topic) => selectTopics([[run(), topic]]),
    isPicked: (topic) => isTopicSelected(run(), topic),
  });

  function show() {
    const { stability, recurrences, runs } = seeded[choice.selectedIndex];
    const { sizes } = report.runs[run()];
    const columns = [
      { title: "Topic", value: (topic) => topicLabel(run(), topic, 7) },
      {
        title: "Stability",
        number: true,
        value: (topic) => stability[topic],
        show: (topic) => shareBar(stability[topic], percent(stability[topic])),
      },
      {
        title: "Verdict",
        value: (topic) => (stability[topic] >= stable ? "Stable" : "Depends on the seed"),
        style: (topic) => `color:var(--${stability[topic] >= stable ? "passed" : "caution"})`,
      },
      {
        title: "Found in",
        number: true,
        value: (topic) => recurrences[topic] + 1,
        show: (topic) => `${recurrences[topic] + 1} of ${runs.length}`,
      },
      sizes && {
        title: "Documents",
        number: true,
        value: (topic) => sizes[topic],
        show: (topic) => whole(sizes[topic]),
      },
    ];
    const topics = range(stability.length).sort((a, b) => stability[b] - stability[a]);
    table.show(columns.filter(Boolean), topics);
  }
  choice.addEventListener("change", show);
  watch(section, ["edits"], show);
  watch(section, ["selection"], () => table.drawRows());
}

/** @param {{runs: number[], moved: number[]}[]} rows one run stands for its model's seeds */
export async function startDifferences(section, rows) {
  const chart = await Chart.open(section, "seeds", draw);
  const title = ({ runs }) => {
    const [one, other] = runs.map((run) => report.runs[run]);
    const sized = ({ entry, topics }) => `${entry} (${counted(topics.length, "topic")})`;
    return other ? `${sized(one)} against ${sized(other)}` : `Seeds of ${sized(one)}`;
  };

  function draw() {
    const narrow = chart.width < 600;
    const left = narrow ? 12 : 310;
    const pitch = narrow ? 44 : 30;
    const last = Math.max(1, Math.ceil(10 * Math.max(...rows.flatMap(({ moved }) => moved))));
    const x = (share) => left + ((chart.width - left - 50) * share * 10) / last;
    const y = (row) => AXIS + (row + 1) * pitch - 14;
    const height = AXIS + rows.length * pitch;
    const noise = rows.filter(({ runs }) => runs.length === 1).flatMap(({ moved }) => moved);
    const ticks = range(last + 1).filter((tenth) => !narrow || last < 6 || tenth % 2 === 0);
    const muted = token("muted");
    chart.draw(height, {
      bands: [
        {
          left: x(Math.min(...noise)) - 1,
          right: x(Math.max(...noise)) + 1,
          top: AXIS,
          bottom: height,
          fill: token("selected"),
        },
      ],
      grid: rows.map((_, i) => ({
        x0: x(0),
        x1: x(last / 10),
        y0: y(i),
        y1: y(i),
        stroke: token("faint"),
      })),
      dots: rows.flatMap(({ runs, moved }, i) =>
        moved.map((share) => ({
          x: x(share),
          y: y(i),
          size: 10,
          fill: runs.length === 1 ? entryColour(report.runs[runs[0]].entry) : token("ink"),
          stroke: token("page"),
        })),
      ),
      labels: [
        ...ticks.map((n) => ({
          x: x(n / 10),
          y: 9,
          text: `${10 * n}%`,
          align: "center",
          fill: muted,
        })),
        ...rows.flatMap((row, i) => [
          {
            x: 0,
            y: y(i) - (narrow ? 17 : 0),
            text: fitText(title(row), narrow ? chart.width : left - 16),
          },
          {
            x: chart.width,
            y: y(i),
            text: percent(row.moved.reduce((sum, share) => sum + share) / row.moved.length),
            align: "right",
          },
        ]),
      ],
    });
  }
  draw();
}
