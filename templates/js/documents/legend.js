/** The legend of a colouring, whose entries select their documents, and bars of labels. */

import { button, el, fill, swatch } from "../dom.js";
import { percent, whole } from "../format.js";
import { report } from "../report.js";
import { categoryColour } from "../theme.js";

const MOST_ENTRIES = 24;

/** @param {?import("./colourings.js").Colouring} colouring */
export function drawLegend(list, colouring, most = MOST_ENTRIES) {
  list.hidden = !colouring;
  if (!colouring) return;
  const { title, entries } = colouring;
  const entry = ({ css, name, pick }) => el("li", {}, button([swatch(css), name], pick));
  const showAll = () => {
    drawLegend(list, colouring, Infinity);
    list.querySelectorAll("button")[most].focus();
  };
  const more = entries.length - most;
  fill(
    list,
    title && el("li", {}, el("b", {}, title)),
    entries.slice(0, most).map(entry),
    more > 0 && el("li", {}, button(`and ${whole(more)} more`, showAll, { class: "link" })),
  );
}

/**
 * A table column of each group's labels, as a bar and the commonest one.
 * @param {number[][][]} mixes by group, its main labels, each as [label, documents]
 * @returns {import("../table.js").Column}
 */
export function mixColumn(mixes, sizes) {
  const said = (group) =>
    mixes[group].map(
      ([label, count]) => `${percent(count / sizes[group])} ${report.documents.labelNames[label]}`,
    );
  const bar = (group) =>
    mixes[group].map(([label, count]) =>
      el("span", {
        style: `width:${(100 * count) / sizes[group]}%;--colour:${categoryColour(label)}`,
      }),
    );
  return {
    title: "Labels",
    value: (group) => said(group).join(", "),
    show: (group) =>
      el(
        "div.mix",
        { title: said(group).join(", ") },
        el("div.mix-bar", {}, bar(group)),
        said(group)[0],
      ),
  };
}
