/** Mirrors the state in the URL's fragment, so that a link restores it. */

import { report } from "./report.js";
import { INITIAL, NOTHING, state, update, watch } from "./state.js";

const NUMBERS = ["keywords", "threshold", "floor", "overlap"];
const PARTS = ["any", "all", "first", "second"];

const pairText = (pair) => pair.join("-");
const wholeNumbers = (text, separator) =>
  text ? text.split(separator).map((n) => Number.parseInt(n, 10)) : [];

/** Steps between documents, in base 36: short for a lasso, and it keeps the reading order. */
const documentsText = (documents) =>
  Array.from(documents, (doc, i) => (doc - (i ? documents[i - 1] : 0)).toString(36)).join(".");

function readDocuments(text) {
  let doc = 0;
  const documents = text.split(".").map((step) => {
    doc += Number.parseInt(step, 36);
    return doc;
  });
  return documents.filter((found) => found >= 0 && found < report.documents.count);
}

function fragment() {
  const { topics, part, documents, label } = state.selection;
  const fields = {
    pair: pairText(state.pair) !== pairText(INITIAL.pair) && pairText(state.pair),
    runs: state.otherPair && pairText(state.otherPair),
    ...Object.fromEntries(
      NUMBERS.map((key) => [key, state[key] !== INITIAL[key] && `${state[key]}`]),
    ),
    topics: topics.map(pairText).join("_"),
    part: part !== "any" && part,
    documents: documents && documentsText(documents),
    label,
    term: state.term,
  };
  const query = new URLSearchParams(Object.entries(fields).filter(([, value]) => value));
  return `#${state.tab}${query.size ? `?${query}` : ""}`;
}

/** A link may be old or mistyped, so whatever this report lacks falls back to the default. */
function readFragment(hash, tabs) {
  const [tab, query] = hash.slice(1).split("?");
  const fields = new URLSearchParams(query);
  const number = (key) => {
    const value = Number.parseFloat(fields.get(key));
    return value >= 0 && value <= (key === "keywords" ? 100 : 1) ? value : INITIAL[key];
  };
  const runs = wholeNumbers(fields.get("runs"), "-");
  const topics = (fields.get("topics") ?? "")
    .split("_")
    .map((topic) => wholeNumbers(topic, "-"))
    .filter(([run, topic]) => report.runs[run]?.topics[topic] !== undefined);
  const documents = fields.has("documents") ? readDocuments(fields.get("documents")) : null;
  const part = topics.length > 1 && PARTS.includes(fields.get("part")) ? fields.get("part") : "any";
  const selection = { topics, part, documents, label: fields.get("label") ?? "" };
  return {
    tab: tabs.includes(tab) ? tab : INITIAL.tab,
    pair: report.pairs.find((pair) => pairText(pair) === fields.get("pair")) ?? INITIAL.pair,
    otherPair:
      runs.length === 2 && runs[0] < runs[1] && runs.every((run) => report.runs[run]) ? runs : null,
    ...Object.fromEntries(NUMBERS.map((key) => [key, number(key)])),
    selection: topics.length || documents?.length ? selection : NOTHING,
    term: fields.get("term") || null,
  };
}

/** @param {string[]} tabs */
export function startLink(tabs) {
  update(readFragment(location.hash, tabs));
  // In an embedded page, a browser would look for the fragment in the page around it.
  document.addEventListener("click", (event) => {
    const link = event.target.closest?.('a[href^="#"]');
    if (!link || event.defaultPrevented || event.ctrlKey || event.metaKey) return;
    event.preventDefault();
    update(readFragment(link.getAttribute("href"), tabs));
  });
  // An embedded page, as in a notebook, has no address of its own.
  if (location.protocol === "about:") return;
  let linkedTab = state.tab;
  let timer;
  const mirror = () => {
    if (fragment() === (location.hash || `#${INITIAL.tab}`)) return;
    history[state.tab === linkedTab ? "replaceState" : "pushState"](null, "", fragment());
    linkedTab = state.tab;
  };
  addEventListener("hashchange", () => {
    update(readFragment(location.hash, tabs));
    linkedTab = state.tab;
  });
  // Browsers limit how often the address may change, and a slider would pass that.
  watch(null, ["tab", "pair", "otherPair", ...NUMBERS, "selection", "term"], (changed) => {
    clearTimeout(timer);
    if (changed.has("tab")) mirror();
    else timer = setTimeout(mirror, 120);
  });
}
