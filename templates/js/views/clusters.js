/** The Clusters tab: two linked maps, the clusters, their cross-table, scores and proximities. */

import { Clustering } from "../clusters/clustering.js";
import { crossTable, MOST_ROWS } from "../clusters/cross.js";
import { discScene } from "../clusters/discs.js";
import { closenessColumns, listClusters, SCORE_COLUMNS, scoreRows } from "../clusters/lists.js";
import { byGroup, byLabel } from "../documents/colourings.js";
import { Maps, SIDES } from "../documents/maps.js";
import { MOST_COLUMNS, ShadedTable } from "../documents/weights.js";
import { fill, find, offer } from "../dom.js";
import { counted, whole } from "../format.js";
import { report } from "../report.js";
import { selectedDocuments } from "../selection.js";
import { state, watch } from "../state.js";
import { Table } from "../table.js";
import { categoryColour, onThemeChange } from "../theme.js";

const LACKING = "This model gives no topic weights for the documents, so it has no clusters.";

export async function start(section, data) {
  const [count, colouring] = ["count", "colouring"].map((name) => find(section, name));
  /** @type {?Clustering[]} by side */
  let sides = [];
  const clustered = () => sides.filter(Boolean);
  const maps = await Maps.open(section, "clusters", (run, doc) => {
    const clustering = sides[state.pair.indexOf(run)];
    const cluster = clustering?.assignments[doc];
    return cluster >= 0 ? `cluster ${clustering.label(cluster)}` : "no cluster";
  });
  const scores = new Table(find(section, "scores"), { name: "Cluster scores" });
  const table = new ShadedTable(section, "Closeness to clusters", (documents) =>
    clustered().flatMap((clustering) => closenessColumns(clustering, documents)),
  );

  function drawClusters() {
    const colours = colouring.value === "label" ? byLabel() : byCluster(sides[colouring.value]);
    maps.show(
      sides.map((clustering) =>
        clustering
          ? { scene: discScene(clustering, colours.groupOf), title: title(clustering) }
          : { lacking: LACKING },
      ),
      sides.map(() => colours),
    );
    for (const [side, name] of SIDES.entries()) {
      const place = find(section, `${name}-list`);
      place.hidden = !sides[side];
      if (sides[side]) listClusters(place, sides[side]);
    }
  }

  function drawAll() {
    const chosen = count?.selectedIndex ?? 0;
    sides = state.pair.map((run) => data.runs[run] && new Clustering(run, data.runs[run][chosen]));
    offer(colouring, [
      ...(report.documents.labels ? [["label", "Label"]] : []),
      ...sides.flatMap((own, side) =>
        own ? [[`${side}`, `Cluster in ${report.runs[own.run].name}`]] : [],
      ),
    ]);
    drawClusters();
    find(section, "method").textContent = methods(clustered());
    const cells = data.pairs[state.pair]?.[chosen].cells;
    find(section, "cross-part").hidden = !cells;
    fill(find(section, "cross"), cells && crossTable(sides, cells));
    const cut = clustered().some(({ sizes }) => sizes.length > MOST_ROWS);
    find(section, "cross-note").textContent = cut
      ? `At most ${MOST_ROWS} clusters a side are shown, from the largest.`
      : "";
    const rows = scoreRows(state.pair, data);
    find(section, "scores-part").hidden = rows.length === 0;
    scores.show(SCORE_COLUMNS, rows);
    drawTable();
  }

  function drawTable() {
    table.show();
    if (!table.picking) find(section, "table-note").textContent = tableNote(clustered());
  }

  count?.addEventListener("change", drawAll);
  colouring.addEventListener("change", drawClusters);
  onThemeChange(drawClusters);
  watch(section, ["pair", "selection"], (changed) => {
    if (changed.has("pair")) return drawAll();
    maps.paint();
    drawTable();
  });
}

/** @param {Clustering} [clustering] */
const byCluster = (clustering) =>
  byGroup(
    (doc) => clustering?.assignments[doc] ?? -1,
    (clustering?.keywords ?? []).map((_, cluster) => ({
      name: clustering.label(cluster, 2),
      colour: () => categoryColour(cluster),
      pick: (event) => clustering.pick(cluster, event),
    })),
    clustering && `Clusters of ${report.runs[clustering.run].name}`,
  );

function title({ sizes, requested }) {
  const short =
    sizes.length < requested ? `; too few documents differ for ${whole(requested)}` : "";
  return counted(sizes.length, "cluster") + short;
}

function methods(clusterings) {
  const each = clusterings.map(method);
  const named = each.map((text, i) => `${text} for ${report.runs[clusterings[i].run].name}`);
  const said = new Set(each).size === 1 ? each[0] : named.join(" and ");
  return said && `Closeness comes from ${said}.`;
}

function method({ proximity, considered, sizes }) {
  const sampled = considered < sizes.reduce((sum, size) => sum + size);
  const sample = sampled ? ` (centres chosen from a sample of ${whole(considered)})` : "";
  return `the ${proximity}${sample}`;
}

function tableNote(clusterings) {
  const partial = clusterings.find(({ kept, sizes }) => kept < sizes.length);
  return [
    selectedDocuments().length ? "The selected documents," : "Every document in this page,",
    "with their closeness to each cluster’s centre; 1 means the same mix of topics.",
    clusterings.some(({ sizes }) => sizes.length > MOST_COLUMNS) &&
      `Each model shows the ${MOST_COLUMNS} clusters that hold most of them.`,
    partial && `Only a document’s ${partial.kept} nearest clusters have a figure.`,
  ]
    .filter(Boolean)
    .join(" ");
}
