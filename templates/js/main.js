/** Starts the page: tabs, the pair of models, links to evidence, and each view on first opening. */

import { hasBlock, load } from "./blocks.js";
import { loadBokeh } from "./chart.js";
import { find } from "./dom.js";
import { startLink } from "./link.js";
import { startMarks } from "./marks.js";
import { showReader, startReader } from "./reader.js";
import { report } from "./report.js";
import { clearSelection } from "./selection.js";
import { INITIAL, NOTHING, state, update, watch } from "./state.js";

const buttons = [...document.querySelectorAll("[data-tab]")];
const tabs = buttons.map((button) => button.dataset.tab);
const started = new Map();

async function startView(section) {
  if (hasBlock(section.id)) {
    const [view, block] = await Promise.all([
      import(globalThis.boot.urls[`views/${section.id}.js`]),
      load(section.id),
      loadBokeh(),
    ]);
    await view.start(section, block.data);
  }
  section.dataset.ready = "";
}

function openTab() {
  for (const button of buttons) {
    const open = button.dataset.tab === state.tab;
    button.setAttribute("aria-selected", open);
    button.tabIndex = open ? 0 : -1;
    document.getElementById(button.dataset.tab).classList.toggle("open", open);
    if (open) button.parentElement.scrollLeft = button.offsetLeft - 120;
  }
  const top = document.querySelector(".masthead").offsetHeight;
  if (scrollY > top) scrollTo(0, top);
  if (!started.has(state.tab))
    started.set(state.tab, startView(document.getElementById(state.tab)));
}

function startTabs() {
  for (const [i, button] of buttons.entries()) {
    button.addEventListener("click", () => update({ tab: tabs[i] }));
    button.addEventListener("keydown", ({ key }) => {
      const next = { ArrowRight: i + 1, ArrowLeft: i - 1, Home: 0, End: -1 }[key];
      if (next === undefined) return;
      const target = buttons.at(next % buttons.length);
      target.focus();
      target.click();
    });
  }
  watch(null, ["tab"], openTab);
}

function startPairChoice() {
  const choice = find(document, "pair");
  if (!choice) return;
  choice.addEventListener("change", () =>
    update({ pair: report.pairs[choice.selectedIndex], otherPair: null }),
  );
  watch(null, ["pair"], () => {
    choice.selectedIndex = report.pairs.findIndex((pair) => `${pair}` === `${state.pair}`);
  });
}

/** Opens the view behind a finding, at the settings under which it was found. */
async function showEvidence({ tab, pair, topics, documents, term }) {
  const featured = report.pairs.find((known) => `${known}` === `${pair}`);
  const holdsTopics = (known) => topics.every(([run]) => known.includes(run));
  const fitting = holdsTopics(state.pair) ? state.pair : report.pairs.find(holdsTopics);
  const selection = { ...NOTHING, topics, documents: documents.length ? documents : null };
  if (selection.documents) selection.label = "behind this finding";
  update({
    ...INITIAL,
    edits: state.edits,
    tab: tabs.includes(tab) ? tab : state.tab,
    pair: featured ?? fitting ?? state.pair,
    otherPair: featured ? null : pair,
    selection: topics.length || documents.length ? selection : NOTHING,
    term,
  });
  await started.get(state.tab);
  if (!tabs.includes(tab)) showReader();
}

startLink(tabs);
startTabs();
startPairChoice();
startReader();
startMarks();
document.addEventListener("keydown", ({ key }) => key === "Escape" && clearSelection());
for (const link of document.querySelectorAll("[data-evidence]")) {
  link.addEventListener("click", (event) => {
    event.preventDefault();
    showEvidence(report.evidence[link.dataset.evidence]);
  });
}
// The overview needs no charts, so the library loads while it is being read.
setTimeout(loadBokeh, 100);
