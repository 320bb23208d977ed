/** Topic shares by a label or metadata column, model above model. */

import { el, find } from "../dom.js";
import { counted, range, whole } from "../format.js";
import { report, runName, topicLabel } from "../report.js";
import { isTopicSelected, selectTopics } from "../selection.js";
import { state, watch } from "../state.js";
import { Table } from "../table.js";

export function startShares(section, { runs, topics, columns }) {
  const choice = find(section, "column");
  const table = new Table(find(section, "shares"), {
    name: "Topic shares",
    pageSize: 10 * Math.max(2, runs.length),
    onPick: ({ run, topic }) => selectTopics([[run, topic]]),
    isPicked: ({ run, topic }) => !state.selection.documents && isTopicSelected(run, topic),
  });

  function show() {
    const column = columns[choice?.selectedIndex ?? 0];
    find(section, "shares-note").textContent = column.others
      ? `${counted(column.others, "rarer value")} left out.`
      : "";
    table.show(tableColumns(column), rowsOf(topics, runs, column.shares));
  }
  choice?.addEventListener("change", show);
  watch(section, ["edits"], show);
  watch(section, ["selection"], () => table.drawRows());
}

/** The members of each consensus topic, then each model's other topics. */
function rowsOf(topics, runs, shares) {
  const grouped = topics.flatMap(({ members }) =>
    members.map(([run, topic], i) => ({ run, topic, first: i === 0 })),
  );
  const taken = new Set(grouped.map(({ run, topic }) => `${run} ${topic}`));
  const others = runs.flatMap((run) =>
    range(report.runs[run].topics.length)
      .filter((topic) => !taken.has(`${run} ${topic}`))
      .map((topic) => ({ run, topic, first: true })),
  );
  return [...grouped, ...others].filter(({ run }) => shares[run]);
}

/** @returns {import("../table.js").Column[]} */
function tableColumns({ values, sizes, shares }) {
  const rule = ({ first }) => (first ? "border-top:1px solid var(--faint);" : "");
  const largest = Object.values(shares).reduce(
    (most, own) => own.reduce((a, b) => Math.max(a, b), most),
    1,
  );
  const valueColumn = (name, position) => {
    const share = ({ run, topic }) => shares[run][topic * values.length + position];
    return {
      title: name,
      hint: `${name}: ${counted(sizes[position], "document")}`,
      heading: () => el(values.length > 8 ? "span.upright" : "span.clipped", {}, name),
      number: true,
      value: (row) => share(row) / 10,
      show: (row) => (share(row) >= 5 ? whole(share(row) / 10) : ""),
      style: (row) =>
        `${rule(row)}background:color-mix(in srgb,var(--model-${report.runs[row.run].colour}) ` +
        `${Math.round((42 * share(row)) / largest)}%,transparent)`,
    };
  };
  return [
    {
      title: "Model",
      value: ({ run }) => report.runs[run].name,
      show: ({ run }) => runName(run),
      style: rule,
    },
    {
      title: "Topic",
      value: ({ run, topic }) => topicLabel(run, topic),
      show: ({ run, topic }) => el("span.clipped", {}, topicLabel(run, topic)),
      style: rule,
    },
    ...values.map(valueColumn),
  ];
}
