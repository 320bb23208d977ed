/** The Documents tab: two linked maps, the table of weights and the islands. */

import { pickTopics } from "../concepts/picking.js";
import { byAmount, byGroup, byLabel, pairedColours } from "../documents/colourings.js";
import { graphScene, unpackGraph } from "../documents/graph.js";
import { islandsOf } from "../documents/islands.js";
import { Maps } from "../documents/maps.js";
import { startSearch } from "../documents/search.js";
import { MOST_COLUMNS, ShadedTable, shadedColumn, strongest } from "../documents/weights.js";
import { fill, find, offer } from "../dom.js";
import { counted } from "../format.js";
import { report, topicLabel, weight } from "../report.js";
import { selectedDocuments } from "../selection.js";
import { state, watch } from "../state.js";
import { categoryColour, onThemeChange, token } from "../theme.js";

/** Of a long list, this many documents are enough to find its strongest topics. */
const ENOUGH = 2000;

export async function start(section, data) {
  const unpacked = new Map();
  const graphOf = (run) => {
    if (!unpacked.has(run))
      unpacked.set(run, data.graphs[run] ? unpackGraph(data.graphs[run]) : null);
    return unpacked.get(run);
  };
  const [colouring, layout] = ["colouring", "layout"].map((name) => find(section, name));
  const maps = await Maps.open(section, "map", topicOf);
  const table = new ShadedTable(section, "Documents", (documents) =>
    state.pair.flatMap((run) => topicColumns(run, documents)),
  );
  const offered = () => colourings(state.pair.map(graphOf), data.pairs[state.pair]);
  const colours = () => offered()[colouring.value].make();

  function drawMaps() {
    const graphs = state.pair.map(graphOf);
    const joined = state.pair in data.pairs;
    // A model that only assigns documents has no layout, so it borrows the other's.
    const owners = graphs.map((graph, side) =>
      layout.value !== "own" ? Number(layout.value) : graph || !joined ? side : 1 - side,
    );
    const sides = state.pair.map((run, side) => {
      const owner = owners[side];
      if (!graphs[owner] || !report.runs[run].topTopics)
        return {
          lacking: "This model gives no topic weights for the documents, so it has no map.",
        };
      const borrowed = `on the layout of ${report.runs[state.pair[owner]].name}`;
      const own = counted(graphs[side]?.links.a.length ?? 0, "link");
      const title =
        owner === side ? own : graphs[side] ? borrowed : `has no weights; drawn ${borrowed}`;
      return { scene: graphScene(run, graphs[side], graphs[owner]), title };
    });
    maps.show(sides, colours(), owners[0] === owners[1]);
  }

  function drawPair() {
    const graphs = state.pair.map(graphOf);
    const shareable = state.pair in data.pairs && graphs.every(Boolean);
    const shared = state.pair.map((run, side) => [
      `${side}`,
      `Both as in ${report.runs[run].name}`,
    ]);
    offer(layout, [["own", "Each model’s own"], ...(shareable ? shared : [])]);
    const mapped = graphs.some(Boolean);
    offer(
      colouring,
      Object.entries(offered()).map(([key, { name }]) => [key, name]),
    );
    for (const part of [
      find(section, "rule"),
      find(section, "islands-part"),
      section.querySelector("[role=group]"),
    ])
      part.hidden = !mapped;
    if (!mapped) colouring.closest(".control").hidden = true;
    drawMaps();
    drawIslands();
  }

  function drawIslands() {
    const parts = state.pair.map((run) => graphOf(run) && islandsOf(run, graphOf(run)));
    fill(find(section, "islands"), parts);
  }

  layout.addEventListener("change", drawMaps);
  colouring.addEventListener("change", () => maps.colour(colours()));
  onThemeChange(() => {
    maps.colour(colours());
    drawIslands();
  });
  startSearch(section);
  watch(section, ["pair", "edits", "selection"], (changed) => {
    if (changed.has("pair") || changed.has("edits")) drawPair();
    else maps.paint();
    table.show();
    if (!table.picking) find(section, "table-note").textContent = tableNote();
  });
}

function topicOf(run, doc) {
  const topic = report.runs[run].topTopics?.[doc];
  return topic >= 0 ? topicLabel(run, topic) : "no topic";
}

/** The colourings that this pair allows, each making one colouring a side. */
function colourings(graphs, related) {
  const { labels, lengths } = report.documents;
  const runs = state.pair.map((run) => report.runs[run]);
  const forBoth = (colouring) => state.pair.map(() => colouring);
  const weighted = graphs.every(Boolean);
  const all = {
    label: labels && { name: "Label", make: () => forBoth(byLabel()) },
    topic: { name: "Strongest topic", make: () => byTopic(runs) },
    cluster: weighted && { name: "Cluster", make: () => byCluster(graphs, runs) },
    agreement: related && {
      name: "Whether the models agree",
      make: () => forBoth(byAgreement(related, runs)),
    },
    degree: weighted && {
      name: "Number of similar documents",
      make: () =>
        byAmount(
          graphs.map(({ degrees }) => degrees),
          "Similar documents",
          (side, band) => `with ${band} similar documents in ${runs[side].name}`,
        ),
    },
    length: lengths && {
      name: "Length",
      make: () => forBoth(byAmount([lengths], "Words", (_, band) => `of ${band} words`)[0]),
    },
  };
  return Object.fromEntries(Object.entries(all).filter(([, colouring]) => colouring));
}

function byTopic(runs) {
  const colours = pairedColours(
    runs.map(({ topTopics }) => topTopics),
    runs.map(({ topics }) => topics.length),
  );
  return state.pair.map((run, side) =>
    byGroup(
      (doc) => runs[side].topTopics?.[doc] ?? -1,
      colours[side].map((colour, topic) => ({
        name: topicLabel(run, topic, 2),
        colour: () => categoryColour(colour),
        pick: (event) => pickTopics([[run, topic]], event),
      })),
    ),
  );
}

function byCluster(graphs, runs) {
  const colours = pairedColours(
    graphs.map(({ clusters }) => clusters),
    graphs.map(({ clusterKeywords }) => clusterKeywords.length),
  );
  return graphs.map(({ clusters, clusterKeywords }, side) =>
    byGroup(
      (doc) => clusters[doc],
      clusterKeywords.map((words, cluster) => ({
        name: `${cluster + 1} · ${words.join(", ")}`,
        colour: () => categoryColour(colours[side][cluster]),
        said: `in cluster ${cluster + 1} of ${runs[side].name}`,
      })),
    ),
  );
}

function byAgreement({ counterparts, matches }, [first, second]) {
  const cell = (a, b) => a * second.topics.length + b;
  const kinds = new Map([
    ...matches.map((topics) => [cell(...topics), 1]),
    ...counterparts.map((topics) => [cell(...topics), 0]),
  ]);
  const groups = Int8Array.from(first.topTopics, (a, doc) => {
    const b = second.topTopics[doc];
    return a < 0 || b < 0 ? -1 : (kinds.get(cell(a, b)) ?? 2);
  });
  const group = (name, colour, said) => ({ name, colour: () => token(colour), said });
  return byGroup(
    (doc) => groups[doc],
    [
      group("In a topic and its counterpart", "category-4", "on which the models agree"),
      group("Moved to a related topic", "similarity-only", "that moved to a related topic"),
      group("Moved to an unrelated topic", "category-5", "that moved to an unrelated topic"),
    ],
  );
}

const selectedTopics = (run) =>
  state.selection.topics.filter((topic) => topic[0] === run).map((topic) => topic[1]);

function topicColumns(run, documents) {
  const { name, topics, topicNames, topTopics, keywords, weights, weightStep } = report.runs[run];
  if (!topTopics) return [];
  if (!weights) return [{ title: `Topic in ${name}`, value: (doc) => topicOf(run, doc) }];
  const step = Math.ceil(documents.length / ENOUGH);
  const total = (_, topic) => {
    let sum = 0;
    for (let i = 0; i < documents.length; i += step) sum += weight(run, topic, documents[i]) ** 2;
    return sum;
  };
  const chosen = selectedTopics(run);
  return (chosen.length ? chosen : strongest(topics.map(total))).map((topic, i) => {
    const words = topicNames?.[topic] ? [topicNames[topic]] : keywords[topic].slice(0, 3);
    const heading = { run, id: topics[topic], words, full: 100 * weightStep, first: i === 0 };
    return shadedColumn(heading, (doc) => weight(run, topic, doc));
  });
}

function tableNote() {
  const runs = state.pair.filter((run) => report.runs[run].weights);
  const cut = (run) => !selectedTopics(run).length && report.runs[run].topics.length > MOST_COLUMNS;
  return [
    selectedDocuments().length ? "The selected documents." : "Every document in this page.",
    runs.length && "The stronger a cell’s shade, the greater the topic’s weight.",
    runs.some((run) => report.runs[run].signed) && "Negative weights are grey.",
    runs.some((run) => selectedTopics(run).length) && "The columns follow the selected topics.",
    runs.some(cut) &&
      `Of a model’s many topics, the ${MOST_COLUMNS} strongest in these documents are shown; select any others to see them.`,
    "Click a heading to sort, or a row to read it.",
  ]
    .filter(Boolean)
    .join(" ");
}
