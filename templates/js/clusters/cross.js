/** The cross-table of two clusterings. */

import { pickDocuments } from "../documents/picking.js";
import { button, el } from "../dom.js";
import { counted, range, whole } from "../format.js";
import { runName } from "../report.js";

export const MOST_ROWS = 24;

/**
 * @param {import("./clustering.js").Clustering[]} sides
 * @param {Int32Array} cells all first clusters, then all second ones, then all counts
 */
export function crossTable([first, second], cells) {
  const length = cells.length / 3;
  const rows = range(Math.min(first.sizes.length, MOST_ROWS));
  const listed = range(length)
    .map((i) => ({ a: cells[i], b: cells[length + i], count: cells[2 * length + i] }))
    .filter(({ a }) => a < MOST_ROWS)
    .sort((one, other) => other.count - one.count);
  const counts = new Map(listed.map(({ a, b, count }) => [`${a} ${b}`, count]));
  // Each column stands under the row that it shares most with, so agreement is a diagonal.
  const homes = new Map();
  for (const { a, b } of listed) if (!homes.has(b) && homes.size < MOST_ROWS) homes.set(b, a);
  const columns = [...homes.keys()].sort((one, other) => homes.get(one) - homes.get(other));

  const cell = (a, b, reachable) => {
    const count = counts.get(`${a} ${b}`);
    if (!count) return el("td");
    const said = `in ${first.said(a)} and ${second.said(b)}`;
    const pick = (event) =>
      pickDocuments(
        first.members[a].filter((doc) => second.assignments[doc] === b),
        said,
        event,
      );
    const share = count / Math.max(first.sizes[a], second.sizes[b]);
    const title = `${counted(count, "document")} ${said}`;
    return el(
      "td",
      { style: `--share:${Math.round(48 * Math.sqrt(share))}%` },
      button(whole(count), pick, {
        title,
        "aria-label": title,
        tabindex: reachable ? 0 : -1,
        "data-cell": `${a} ${b}`,
      }),
    );
  };
  const row = (a) => {
    const start = columns.find((b) => counts.has(`${a} ${b}`));
    return el(
      "tr",
      { onkeydown: moveAlongRow },
      el("th", { scope: "row" }, el("span.clipped", {}, first.label(a, 2))),
      columns.map((b) => cell(a, b, b === start)),
    );
  };
  const heading = (b) =>
    el(
      "th",
      { scope: "col", title: second.label(b) },
      el("b", {}, b + 1),
      el("span", {}, second.keywords[b][0]),
    );
  const corner = el("td", {}, runName(first.run), " ↓ ", runName(second.run), " →");
  return el(
    columns.length > 10 ? "table.crowded" : "table",
    {},
    el("thead", {}, el("tr", {}, corner, columns.map(heading))),
    el("tbody", {}, rows.map(row)),
  );
}

/** Tab stops once in a row, and the arrow keys reach its other cells. */
function moveAlongRow({ key, target, currentTarget }) {
  const buttons = [...currentTarget.querySelectorAll("button")];
  buttons[buttons.indexOf(target) + { ArrowLeft: -1, ArrowRight: 1 }[key]]?.focus();
}
