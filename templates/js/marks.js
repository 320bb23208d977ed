/** The reader's marks: topic names, judgements of keywords and verdicts on matches. */

import { button, el, find } from "./dom.js";
import { download } from "./download.js";
import { whole } from "./format.js";
import { report } from "./report.js";
import { state, update } from "./state.js";

/**
 * @typedef {object} Entry a topic of the marks file (config/marks.py)
 * @property {?[number, number]} place its run and topic in this report, if it has one
 * @property {string} name
 * @property {string[]} descriptive
 * @property {string[]} non_descriptive
 */

const { format, keywordCount, samples } = report.marks;
/** @type {Entry[]} */
const entries = report.marks.topics;
const placed = new Map(
  entries.filter(({ place }) => place).map((entry) => [`${entry.place}`, entry]),
);
/** @type {{topics: Entry[], accepted: boolean}[]} */
let verdicts = report.marks.matches.map(({ topics, accepted }) => ({
  topics: topics.map((position) => entries[position]),
  accepted,
}));
let unsaved = false;
const saveButton = find(document, "save-marks");

export function startMarks() {
  saveButton.addEventListener("click", saveMarks);
  // Marks live only in this page, so the browser asks before it drops them.
  addEventListener("beforeunload", (event) => unsaved && event.preventDefault());
  showCount();
}

function entryFor(run, topic) {
  const place = [run, topic];
  if (!placed.has(`${place}`)) {
    entries.push({ place, name: "", descriptive: [], non_descriptive: [] });
    placed.set(`${place}`, entries.at(-1));
  }
  return placed.get(`${place}`);
}

function marked() {
  unsaved = true;
  showCount();
}

function edited() {
  marked();
  update({ edits: state.edits + 1 });
}

export function nameTopic(run, topic, name) {
  report.runs[run].topicNames ??= report.runs[run].topics.map(() => "");
  report.runs[run].topicNames[topic] = name;
  entryFor(run, topic).name = name;
  edited();
}

/** @returns {?boolean} whether the reader marked a word as descriptive; null if not marked */
export function keywordMark(run, topic, word) {
  const entry = placed.get(`${run},${topic}`);
  if (entry?.non_descriptive.includes(word)) return false;
  return entry?.descriptive.includes(word) ? true : null;
}

/** The same for a word that two topics share. Where their marks differ, it is generic. */
export function sharedKeywordMark(topics, word) {
  const marks = topics.map((topic) => keywordMark(...topic, word)).filter((mark) => mark !== null);
  return marks.length ? marks.every(Boolean) : null;
}

export function markKeyword(run, topic, word, descriptive) {
  const entry = entryFor(run, topic);
  const [add, remove] = descriptive
    ? ["descriptive", "non_descriptive"]
    : ["non_descriptive", "descriptive"];
  entry[remove] = entry[remove].filter((other) => other !== word);
  entry[add] = [...new Set([...entry[add], word])];
  edited();
}

const concerns = (pair) => (verdict) => pair.every((entry) => verdict.topics.includes(entry));

/** @returns {?boolean} whether the reader accepted two topics as a match; null if not judged */
function verdictOn(runA, topicA, runB, topicB) {
  const pair = [placed.get(`${runA},${topicA}`), placed.get(`${runB},${topicB}`)];
  return verdicts.findLast(concerns(pair))?.accepted ?? null;
}

/** Buttons to accept or reject two topics as a match. A second press takes the verdict back. */
export function verdictControl(runA, topicA, runB, topicB) {
  const current = () => verdictOn(runA, topicA, runB, topicB);
  const choices = [true, false].map((accepted) =>
    button(accepted ? "Accept" : "Reject", () => {
      const pair = [entryFor(runA, topicA), entryFor(runB, topicB)];
      const repeated = current() === accepted;
      verdicts = verdicts.filter((verdict) => !concerns(pair)(verdict));
      if (!repeated) verdicts.push({ topics: pair, accepted });
      marked();
      show();
    }),
  );
  function show() {
    for (const [i, choice] of choices.entries())
      choice.setAttribute("aria-pressed", current() === (i === 0));
  }
  show();
  const group = { role: "group", "aria-label": "Your verdict on this pair" };
  return el(
    "div",
    {},
    el("h4", {}, "Are these the same topic?"),
    el("div.buttons", group, choices),
  );
}

function showCount() {
  const count = entries.reduce((sum, entry) => sum + markCount(entry), verdicts.length);
  saveButton.hidden = count === 0 && !unsaved;
  saveButton.textContent = `Download marks (${whole(count)})`;
}

const markCount = (entry) =>
  (entry.name ? 1 : 0) + entry.descriptive.length + entry.non_descriptive.length;

/** A placed topic is stored as it is today, so that marks keep up with a drifting model. */
function stored({ place, ...entry }) {
  const [run, topic] = place ?? [];
  const today = place && {
    model: report.runs[run].name,
    topic: report.runs[run].topics[topic],
    keywords: report.runs[run].keywords[topic].slice(0, keywordCount),
    documents: samples[run]?.[topic] ?? entry.documents,
  };
  const {
    name,
    descriptive,
    non_descriptive,
    model,
    topic: id,
    keywords,
    documents,
  } = { ...entry, ...today };
  return { model, topic: id, name, descriptive, non_descriptive, keywords, documents };
}

function saveMarks() {
  const judged = new Set(verdicts.flatMap(({ topics }) => topics));
  const kept = entries.filter((entry) => markCount(entry) > 0 || judged.has(entry));
  const matches = verdicts.map(({ topics, accepted }) => ({
    topics: topics.map((entry) => kept.indexOf(entry)),
    accepted,
  }));
  // A line an item keeps the file easy to read and to compare.
  const list = (items) => `[${items.map((item) => `\n  ${JSON.stringify(item)}`).join(",")}\n]`;
  const text = `{"marks_format": ${format},\n"topics": ${list(kept.map(stored))},\n"matches": ${list(matches)}}\n`;
  download("marks.json", new Blob([text], { type: "application/json" }));
  unsaved = false;
}
