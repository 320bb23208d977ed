/** A graph's connected components, set against the labels (TopicView 6.2.1). */

import { el } from "../dom.js";
import { counted, range, whole } from "../format.js";
import { report, runName } from "../report.js";
import { Table } from "../table.js";
import { mixColumn } from "./legend.js";
import { documentsWhere, pickDocuments } from "./picking.js";

export function islandsOf(run, { islands, components }) {
  const { sizes, mixes, purity } = islands;
  if (sizes.length === 1)
    return el("p", {}, runName(run), " links all its documents into one piece.");
  const place = el("div");
  const { name } = report.runs[run];
  const table = new Table(place, {
    name: `Islands of ${name}`,
    pageSize: 5,
    onPick(island, event) {
      const documents = documentsWhere((doc) => components[doc] === island);
      pickDocuments(documents, `on island ${island + 1} of ${name}`, event);
    },
  });
  const columns = [
    { title: "Island", value: (island) => island + 1 },
    { title: "Documents", number: true, value: (i) => sizes[i], show: (i) => whole(sizes[i]) },
    mixes && mixColumn(mixes, sizes),
  ];
  table.show(columns.filter(Boolean), range(sizes.length));
  const summary = [
    runName(run),
    ` makes ${counted(sizes.length, "island")}.`,
    purity && against(...purity),
  ];
  return el("div", {}, el("p", {}, summary), place);
}

function against(pure, exact) {
  if (pure === 0) return " Each mixes several labels.";
  const holds = (count) => `${count ? whole(count) : "none"} ${count > 1 ? "hold" : "holds"}`;
  return ` Of these, ${holds(pure)} a single label, and ${holds(exact)} the whole of it.`;
}
