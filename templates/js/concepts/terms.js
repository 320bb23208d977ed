/** The term table: a column of terms for each topic, or for the selected ones. */

import { button, el, fill, find, keepingFocus, Pager } from "../dom.js";
import { counted, range } from "../format.js";
import { report, runName, topicLabel } from "../report.js";
import { isTopicSelected, selectTopics } from "../selection.js";
import { state, watch } from "../state.js";
import { toggleTerm } from "../terms.js";
import { pickTopics } from "./picking.js";

const COLUMNS_A_PAGE = 40;
const MOST_PLACES = 8;
/** The darkest cell's share of its colour, in percent; text stays legible on it. */
const DEEPEST = 45;

export function startTermTable(section, { runs, pairs, termCount }) {
  const table = find(section, "terms");
  const pager = new Pager(find(section, "terms-pager"), COLUMNS_A_PAGE, draw);
  const strongest = ([run, topic]) => report.runs[run].keywords[topic].slice(0, termCount);
  const negative = ([run, topic]) => runs[run].negatives?.[topic] ?? [];

  /** Both models' topics, each beside the one that it faces in the graph. */
  function allTopics() {
    const rows = pairs[`${state.pair}`]?.rows;
    const row = ([run, topic]) => rows?.[state.pair.indexOf(run)][topic] ?? 0;
    return state.pair
      .flatMap((run) => range(report.runs[run].topics.length).map((topic) => [run, topic]))
      .sort((one, other) => row(one) - row(other));
  }

  function draw() {
    const all = allTopics();
    const selected = all.filter((topic) => isTopicSelected(...topic));
    const topics = selected.length ? selected : all;
    const columns = topics.slice(...pager.range(topics.length));
    const colourOf = (run) => `var(--model-${report.runs[run].colour})`;
    const top = termRows(columns, strongest, ([run, topic]) => [
      colourOf(run),
      runs[run].shades?.[topic],
    ]);
    const bottom = termRows(columns, negative, ([run, topic]) => [
      colourOf(run),
      runs[run].negativeShades?.[topic],
    ]);
    const divider = el(
      "tr",
      {},
      el(
        "th.divider",
        { colspan: columns.length, scope: "rowgroup" },
        el("span", {}, "Most negative terms"),
      ),
    );
    keepingFocus(table, "button", () =>
      fill(
        table,
        el("thead", {}, el("tr", {}, columns.map(heading))),
        el("tbody", {}, top),
        bottom.length > 0 && el("tbody", {}, divider, bottom),
      ),
    );
    const shaded = columns.some(([run]) => runs[run].shades);
    fill(
      find(section, "term-note"),
      shaded && "Shaded by weight on a log scale, one for each model. ",
      selected.length
        ? el("button.link", { type: "button", onclick: () => selectTopics([]) }, "Show all topics")
        : "Click a term to mark it everywhere.",
    );
    drawPlaces(all);
  }

  /** Where the marked term is, since most columns are out of sight. */
  function drawPlaces(all) {
    const { term } = state;
    const holders = all.filter(
      (topic) => strongest(topic).includes(term) || negative(topic).includes(term),
    );
    const place = (topic) => {
      const rank = strongest(topic).indexOf(term) + 1;
      return el(
        "li",
        {},
        runName(topic[0]),
        ` ${topicLabel(...topic)} `,
        el("span", {}, rank ? `rank ${rank}` : "negative"),
      );
    };
    const show = el(
      "button.link",
      { type: "button", onclick: () => selectTopics(holders) },
      "Show only these",
    );
    fill(
      find(section, "term-places"),
      term && [
        el(
          "h4",
          {},
          `“${term}” is listed in ${counted(holders.length, "topic")} `,
          holders.length > 0 && show,
        ),
        el(
          "ul.term-places",
          {},
          holders.slice(0, MOST_PLACES).map(place),
          holders.length > MOST_PLACES && el("li", {}, "…"),
        ),
      ],
    );
  }

  let shownTopics;
  watch(section, ["pair", "selection", "term", "edits"], () => {
    // Marking a term also selects documents, which must not move the table under the pointer.
    const topics = `${state.pair} ${state.selection.topics}`;
    if (topics !== shownTopics) {
      pager.page = 0;
      find(section, "term-scroller").scrollLeft = 0;
    }
    shownTopics = topics;
    draw();
  });
}

function heading([run, topic]) {
  const label = topicLabel(run, topic, 1);
  const pick = (event) => pickTopics([[run, topic]], event);
  return el(
    "th",
    { scope: "col" },
    button([runName(run), el("span", {}, label)], pick, { title: topicLabel(run, topic) }),
  );
}

/** @param {(topic: number[]) => string[]} termsOf @param {(topic: number[]) => [string, ?number[]]} shadingOf */
function termRows(columns, termsOf, shadingOf) {
  const lists = columns.map(termsOf);
  const cell = (rank) => (topic, column) => {
    const term = lists[column][rank];
    if (term === undefined) return el("td");
    const [colour, shades] = shadingOf(topic);
    const style =
      shades &&
      `background:color-mix(in srgb, ${colour} ${(DEEPEST * shades[rank]) / 100}%, transparent)`;
    // Tab stops at the top of a column, and the arrow keys move within it.
    const attributes = {
      "aria-pressed": term === state.term,
      title: term,
      tabindex: rank ? -1 : 0,
      onkeydown: moveInColumn,
    };
    return el(
      "td",
      { style },
      button(term, () => toggleTerm(term), attributes),
    );
  };
  const depth = Math.max(...lists.map(({ length }) => length));
  return range(depth).map((rank) => el("tr", {}, columns.map(cell(rank))));
}

function moveInColumn(event) {
  const sibling = { ArrowDown: "nextElementSibling", ArrowUp: "previousElementSibling" }[event.key];
  if (!sibling) return;
  event.preventDefault();
  const cell = event.target.parentElement;
  cell.parentElement[sibling]?.cells[cell.cellIndex]?.querySelector("button")?.focus();
}
