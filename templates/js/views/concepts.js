/** The Concepts tab: the bipartite graph of cosines, the term table and the trees. */

import { fill, find, slider } from "../dom.js";
import { counted, decimal } from "../format.js";
import { report, runName, topicLabel } from "../report.js";
import { state, watch } from "../state.js";
import { showTooltip } from "../tooltip.js";
import { TwoColumns } from "../two-columns.js";
import { pickTopics } from "../concepts/picking.js";
import { startTermTable } from "../concepts/terms.js";
import { startTree } from "../concepts/tree.js";

export async function start(section, data) {
  watch(section, ["pair"], () => {
    const unweighted = state.pair.filter((run) => !data.runs[run].shades);
    find(section, "unweighted").hidden = unweighted.length === 0;
    fill(
      find(section, "unweighted"),
      unweighted.map((run, i) => [i > 0 && " and ", runName(run)]),
      " saved no term weights, so there are no cosines to draw.",
    );
    find(section, "trees").hidden = !state.pair.some((run) => data.runs[run].tree);
    fill(find(section, "generic-concept"), state.pair.map(genericConcept(data.runs)));
    for (const name of ["graph-intro", "edge-controls", "graph"])
      find(section, name).hidden = !data.pairs[`${state.pair}`];
  });
  startTermTable(section, data);
  await Promise.all([
    startGraph(section, data),
    startTree(section, "first-tree", 0, data.runs),
    startTree(section, "second-tree", 1, data.runs),
  ]);
}

const genericConcept = (runs) => (run) =>
  Number.isInteger(runs[run].genericConcept) && [
    runName(run),
    ` “${topicLabel(run, runs[run].genericConcept)}” is the average document, not a subject, as is usual in LSA. So it resembles many topics. `,
  ];

async function startGraph(section, { pairs, maxDegree }) {
  const filter = { "degree-0": 1, "degree-1": 1, lowest: -1, highest: 1 };
  const ends = ({ a, b }) => [
    [state.pair[0], a],
    [state.pair[1], b],
  ];
  const columns = await TwoColumns.open(section, "cosines", {
    hover(target, event) {
      if (!target?.link) return;
      const names = ends(target.link).map(([run, topic]) => [
        runName(run),
        " ",
        topicLabel(run, topic),
      ]);
      showTooltip(event, `Cosine ${decimal(target.link.cosine)}`, ...names);
    },
    click(target, event) {
      const topics = target?.link
        ? ends(target.link)
        : target && [[state.pair[target.side], target.topic]];
      pickTopics(topics ?? [], event);
    },
  });
  const shows = Object.keys(filter).map((name) => [
    name,
    slider(section, name, (value) => {
      filter[name] = value;
      // One end of the range pushes the other along.
      if (name === "lowest") filter.highest = Math.max(filter.highest, value);
      if (name === "highest") filter.lowest = Math.min(filter.lowest, value);
      draw();
    }),
  ]);

  function draw() {
    const edges = pairs[`${state.pair}`];
    if (!edges) return;
    const degrees = [0, 1]
      .map((side) => filter[`degree-${side}`])
      .map((degree) => (degree > maxDegree ? Infinity : degree));
    for (const [name, show] of shows) {
      const value = filter[name];
      show(
        value,
        name.startsWith("degree") ? `${value > maxDegree ? "all" : value}` : decimal(value),
      );
    }
    const links = chosenLinks(edges, degrees, filter);
    columns.draw({ pair: state.pair, rows: edges.rows, links });
    find(section, "negative-key").hidden = !edges.cosines.some((cosine) => cosine < 0);
    const kept = edges.keptDegree
      ? ` The page holds only each topic's ${edges.keptDegree} strongest.`
      : "";
    find(section, "edge-note").textContent =
      `${counted(links.length, "line")}, bolder the further the cosine is from 0.${kept}`;
  }

  watch(section, ["pair", "selection", "edits"], (changed) => {
    draw();
    if (changed.has("selection") && pairs[`${state.pair}`]) columns.revealSelection();
  });
}

/** Of the edges in the range, each topic's strongest. They come in strongest first. */
function chosenLinks({ a, b, cosines }, degrees, { lowest, highest }) {
  const seen = state.pair.map((run) => new Uint16Array(report.runs[run].topics.length));
  const links = [];
  for (const [i, hundredths] of cosines.entries()) {
    const cosine = hundredths / 100;
    if (cosine < lowest || cosine > highest) continue;
    const ranks = [seen[0][a[i]]++, seen[1][b[i]]++];
    if (ranks[0] >= degrees[0] && ranks[1] >= degrees[1]) continue;
    const strength = Math.abs(cosine);
    links.push({
      a: a[i],
      b: b[i],
      cosine,
      colour: cosine < 0 ? "negative" : "positive",
      dash: cosine < 0 ? "dashed" : "solid",
      opacity: 0.12 + 0.88 * strength,
      width: 0.75 + 3.5 * strength ** 2,
    });
  }
  return links.reverse();
}
