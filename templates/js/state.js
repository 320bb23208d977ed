/** The one state of the page. Views read it, `update` it and `watch` it. */

import { report } from "./report.js";

/**
 * @typedef {object} Selection
 * @property {[number, number][]} topics each as [run, topic]
 * @property {"any"|"all"|"first"|"second"} part the documents in any of the topics, in all, or
 *   only in the first or second of two
 * @property {?ArrayLike<number>} documents given outright; they win over the topics
 * @property {string} label what was selected, where the topics do not say it
 */

/** @type {Selection} */
export const NOTHING = { topics: [], part: "any", documents: null, label: "" };

export const INITIAL = Object.freeze({
  tab: "overview",
  /** Two featured runs, or the only one. */
  pair: report.openingPair,
  /** Two runs of a sweep that the Matches tab shows in place of `pair`. */
  otherPair: null,
  keywords: report.matching.keywords,
  threshold: report.matching.threshold,
  floor: report.matching.min_absolute_similarity,
  overlap: report.matching.min_overlap,
  selection: NOTHING,
  term: null,
  /** Counts the reader's edits, such as a topic's new name, after which views redraw. */
  edits: 0,
});

export const state = { ...INITIAL };

/** @type {{keys: string[], listener: Function, tab: ?string, seen: ?any[]}[]} */
const watchers = [];

/** Sets parts of the state. Pass new objects: changes are told by identity. */
export function update(changes) {
  Object.assign(state, changes);
  for (const watcher of watchers) notify(watcher);
}

/**
 * Calls `listener` now, and whenever one of the keys has changed.
 * With a section, it waits until that tab is open, so hidden views cost nothing.
 * @param {?HTMLElement} section
 * @param {string[]} keys
 * @param {(changed: Set<string>) => void} listener
 */
export function watch(section, keys, listener) {
  const watcher = { keys, listener, tab: section?.id ?? null, seen: null };
  watchers.push(watcher);
  notify(watcher);
}

function notify(watcher) {
  if (watcher.tab !== null && watcher.tab !== state.tab) return;
  const changed = watcher.keys.filter((key, i) => !watcher.seen || watcher.seen[i] !== state[key]);
  if (changed.length === 0) return;
  watcher.seen = watcher.keys.map((key) => state[key]);
  watcher.listener(new Set(changed));
}
