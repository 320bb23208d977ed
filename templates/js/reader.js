/** The selection bar, and the one reader, which follows the open tab. */

import { el, fill, find, Pager } from "./dom.js";
import { counted } from "./format.js";
import { documentLabel, documentName, report, runName, topicLabel } from "./report.js";
import { clearSelection, describeSelection, selectedDocuments } from "./selection.js";
import { NOTHING, state, watch } from "./state.js";
import { markTerms } from "./terms.js";
import { hasTexts, textOf } from "./texts.js";

const CARDS = 6;
const KEYWORDS_MARKED = 10;
const reader = find(document, "reader");
const pager = new Pager(find(reader, "reader-pager"), CARDS, drawCards);

export function startReader() {
  find(document, "clear-selection").addEventListener("click", clearSelection);
  find(document, "read-selection").addEventListener("click", showReader);
  watch(null, ["tab"], () => {
    const section = document.getElementById(state.tab);
    (section.querySelector("[data-reader-slot]") ?? section).append(reader);
  });
  watch(null, ["selection", "term", "pair", "edits"], (changed) => {
    if (changed.has("selection")) pager.page = 0;
    drawBar();
    drawCards();
  });
}

export function showReader() {
  reader.scrollIntoView({ block: "start" });
  reader.focus({ preventScroll: true });
}

function summary() {
  const count = selectedDocuments().length;
  const description = describeSelection();
  const known = state.selection.topics.some(([run]) => report.runs[run].topTopics);
  if (count === 0 && !known) return description.replace(/^in (both )?/, "");
  const noun = report.documents.count < report.corpusSize ? "sampled document" : "document";
  return `${counted(count, noun)} ${description}`.trim();
}

function drawBar() {
  const parts = [summary(), state.term && `“${state.term}” marked`].filter(Boolean);
  find(document, "selection-bar").hidden = state.selection === NOTHING && !state.term;
  find(document, "selection-text").textContent = parts.join(" · ");
  find(document, "read-selection").hidden = selectedDocuments().length === 0;
}

let latest = 0;

async function drawCards() {
  const turn = ++latest;
  const documents = selectedDocuments();
  const page = documents.slice(...pager.range(documents.length));
  const texts = await Promise.all(page.map(textOf));
  if (turn !== latest) return;
  reader.hidden = documents.length === 0;
  find(reader, "reader-title").textContent = summary();
  const keywords = state.selection.topics
    .slice(0, 4)
    .flatMap(([run, topic]) => report.runs[run].keywords[topic].slice(0, KEYWORDS_MARKED));
  fill(
    find(reader, "reader-cards"),
    page.map((doc, i) => card(doc, texts[i], keywords)),
  );
}

function card(doc, text, keywords) {
  const label = documentLabel(doc);
  const name = report.documents.ids ? documentName(doc) : `Document ${documentName(doc)}`;
  return el(
    "article.card",
    { "data-document": doc },
    el("h4", {}, name, label && el("span", {}, ` · ${label}`)),
    state.pair.map((run) => {
      const topic = report.runs[run].topTopics?.[doc];
      if (topic === undefined) return null;
      return el(
        "div.card-topic",
        {},
        runName(run),
        " ",
        topic < 0 ? "no topic" : topicLabel(run, topic),
      );
    }),
    hasTexts && el("p.card-text", { tabindex: 0 }, markTerms(text, keywords)),
  );
}
