/** Which topics are the same: the diagram, its panel, the table and the heatmap. */

import { el, fill, find, keepingFocus } from "../dom.js";
import { counted } from "../format.js";
import { matchDetail, topicDetail } from "../matches/detail.js";
import { Heatmap } from "../matches/heatmap.js";
import { columns, legend, regroupings } from "../matches/lists.js";
import { applyThresholds, configuredMatching, topicsOf } from "../matches/rules.js";
import { SETTINGS, startSettings } from "../matches/settings.js";
import { DASHES, TYPES } from "../matches/types.js";
import { isTopicSelected, selectTopics } from "../selection.js";
import { state, watch } from "../state.js";
import { Table } from "../table.js";
import { TwoColumns } from "../two-columns.js";

export async function start(section, data) {
  for (const [type, name, meaning] of data.types) TYPES.set(type, { name, meaning });
  /** @type {import("../matches/rules.js").Matching} */
  let matching;
  let hovered = null;

  const selectMatch = (match) => selectTopics(topicsOf(matching, match), "all");
  const showSettings = startSettings(section, data.others.length > 0);
  const table = new Table(find(section, "table"), {
    name: "Matches",
    search: "Search topics and keywords",
    empty: "No matches.",
    onPick: selectMatch,
    isPicked: (match) => topicsOf(matching, match).every((topic) => isTopicSelected(...topic)),
  });
  const [heatmap, diagram] = await Promise.all([
    Heatmap.open(section),
    TwoColumns.open(section, "matches", {
      hover(target) {
        if (JSON.stringify(target) === JSON.stringify(hovered)) return;
        hovered = target;
        drawDetail();
      },
      click(target) {
        if (target?.link) selectMatch(target.link);
        else selectTopics(target ? [[matching.pair.runs[target.side], target.topic]] : []);
      },
    }),
  ]);

  function drawDetail() {
    const panel = find(section, "detail");
    keepingFocus(panel, "button", () => fill(panel, detail(matching, hovered)));
  }

  function drawMatches() {
    matching = currentMatching(data);
    hovered = null;
    const { pair, matches } = matching;
    showSettings(pair);
    const limits = [pair.seedNoise, limitsOf(pair)].filter(Boolean).join(" ");
    fill(find(section, "limits"), limits).hidden = !limits;
    fill(find(section, "legend"), legend(matching));
    fill(find(section, "regrouped"), regroupings(matching));
    diagram.draw({ pair: pair.runs, rows: pair.rows, links: matches.toReversed().map(link) });
    table.show(columns(matching), matches);
    const withHeatmap = Boolean(matching.absolutes) && matching.length > 0;
    find(section, "heatmap-part").hidden = !withHeatmap;
    if (withHeatmap) heatmap.draw(matching);
  }

  const content = ["pair", "otherPair", "edits", ...SETTINGS];
  watch(section, [...content, "selection", "term"], (changed) => {
    if (content.some((key) => changed.has(key))) drawMatches();
    else table.drawRows();
    if (changed.has("selection")) {
      diagram.revealSelection();
      diagram.emphasise();
      if (heatmap.matching === matching) heatmap.outline();
    }
    drawDetail();
  });
}

function currentMatching(data) {
  const types = [...TYPES.keys()];
  const holding = (runs) => (pair) => `${pair.runs}` === `${runs}`;
  const other = data.others.find(holding(state.otherPair));
  if (other) return configuredMatching(other, types);
  return applyThresholds(data.featured.find(holding(state.pair)), state, types);
}

/** @returns {import("../two-columns.js").Link} */
const link = ({ a, b, type, similarity }) => ({
  a,
  b,
  colour: type,
  opacity: 0.35 + 0.65 * similarity,
  width: type === "complete" ? 3 : 2,
  dash: DASHES[type],
});

/** What the pointer is on, else what is selected, else the best match. */
function detail(matching, hovered) {
  if (hovered?.link) return matchDetail(matching, matching.at(hovered.link.a, hovered.link.b));
  if (hovered) return topicDetail(matching, hovered.side, hovered.topic);
  const { runs } = matching.pair;
  const selected = state.selection.topics.filter(([run]) => runs.includes(run));
  const [first, second] = runs.map((run) => selected.find((topic) => topic[0] === run)?.[1]);
  const match =
    selected.length === 2 &&
    first !== undefined &&
    second !== undefined &&
    matching.at(first, second);
  if (match) return matchDetail(matching, match);
  if (selected.length) return topicDetail(matching, runs.indexOf(selected[0][0]), selected[0][1]);
  return matching.matches.length
    ? matchDetail(matching, matching.matches[0])
    : el("p", {}, "No topics match at these settings.");
}

function limitsOf(pair) {
  if (!pair.similarities)
    return "These runs are not both featured, so only their matches at the report’s own settings are here.";
  if (pair.layers === "keywords")
    return "Keywords only: these models’ documents could not be compared. The overview says why.";
  if (pair.layers === "documents") return "Documents only: one of these models has no keywords.";
  return (
    pair.leftOut > 0 &&
    `Left out of the overlaps: ${counted(pair.leftOut, "document")} that only one of the models assigns.`
  );
}
