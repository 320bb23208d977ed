/** The tables of the Clusters tab. */

import { mixColumn } from "../documents/legend.js";
import { shadedColumn, strongest } from "../documents/weights.js";
import { el, shareBar } from "../dom.js";
import { decimal, range, whole } from "../format.js";
import { showReader } from "../reader.js";
import { documentName, report, runName } from "../report.js";
import { selectDocuments } from "../selection.js";
import { Table } from "../table.js";

const SCORES = { adjusted_rand: "Adjusted Rand", nmi: "NMI", jaccard: "Jaccard", rand: "Rand" };

/** @param {import("./clustering.js").Clustering} clustering */
export function listClusters(place, clustering) {
  const { run, sizes, mixes, medoids } = clustering;
  const { name } = report.runs[run];
  const medoid = (cluster) => {
    const id = documentName(medoids[cluster]);
    const onclick = (event) => {
      event.stopPropagation();
      selectDocuments([medoids[cluster]], `at the centre of ${clustering.said(cluster)}`);
      requestAnimationFrame(showReader);
    };
    return el("button.link", { type: "button", title: `Document ${id}`, onclick }, "Read");
  };
  const columns = [
    {
      title: "Cluster",
      heading: () => [runName(run), " cluster"],
      value: (c) => clustering.label(c, 5),
    },
    { title: "Size", number: true, value: (c) => sizes[c], show: (c) => whole(sizes[c]) },
    mixes && mixColumn(mixes, sizes),
    {
      title: "Centre",
      hint: "The most typical document",
      value: (c) => documentName(medoids[c]),
      show: medoid,
    },
  ];
  const onPick = (cluster, event) => clustering.pick(cluster, event);
  new Table(place, { name: `Clusters of ${name}`, pageSize: 8, onPick }).show(
    columns.filter(Boolean),
    range(sizes.length),
  );
}

/** @type {import("../table.js").Column[]} for rows of `scoreRows` */
export const SCORE_COLUMNS = [
  {
    title: "Compared",
    value: ({ runs }) =>
      [0, 1].map((i) => report.runs[runs[i]]?.name ?? "the labels").join(" and "),
    show: ({ runs }) => [
      runName(runs[0]),
      " and ",
      runs.length > 1 ? runName(runs[1]) : "the labels",
    ],
  },
  { title: "Clusters", value: ({ counts }) => [...new Set(counts)].join(" and ") },
  ...Object.entries(SCORES).map(([key, title]) => ({
    title,
    number: true,
    value: ({ scores }) => scores[key],
    show: ({ scores }) => shareBar(Math.max(0, scores[key]), decimal(scores[key])),
  })),
];

/** At every cluster count: the models against each other, then each against the labels. */
export function scoreRows(pair, data) {
  const row = (runs, scores, count) => ({
    runs,
    scores,
    counts: runs.map((run) => data.runs[run][count].sizes.length),
  });
  return [
    ...(data.pairs[pair] ?? []).map(({ scores }, count) => row(pair, scores, count)),
    ...pair.flatMap((run) =>
      (data.runs[run] ?? []).map(({ scores }, count) => row([run], scores, count)),
    ),
  ].filter(({ scores }) => scores);
}

/** The clusters that hold most of these documents, or else lie closest to the first of them. */
export function closenessColumns(clustering, documents) {
  const { run, sizes, assignments, keywords } = clustering;
  const totals = Float32Array.from(
    sizes,
    (_, c) => (clustering.closeness(documents[0], c) ?? -1) / 2,
  );
  for (const doc of documents) if (assignments[doc] >= 0) totals[assignments[doc]] += 1;
  return strongest(totals).map((cluster, i) =>
    shadedColumn(
      { run, id: `${cluster + 1}`, words: keywords[cluster].slice(0, 3), first: i === 0 },
      (doc) => clustering.closeness(doc, cluster),
    ),
  );
}
