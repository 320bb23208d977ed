/** The data that every tab shares (report/core.py), and how its things are named. */

import { load } from "./blocks.js";
import { el } from "./dom.js";
import { token } from "./theme.js";

/**
 * @typedef {object} Run
 * @property {string} name
 * @property {number} colour
 * @property {boolean} signed
 * @property {string[]} topics the model's own ids
 * @property {?string[]} topicNames
 * @property {string[][]} keywords
 * @property {?Int32Array} sizes documents a topic, over the whole corpus
 * @property {Int16Array} [topTopics] by shown document; -1 is unassigned
 * @property {Int8Array} [weights] read them with `weight`
 */

/** Runs, topics and documents are known by their positions here. */
export const report = await load("core");

export const documentName = (doc) =>
  report.documents.ids?.[doc] ?? String(report.documents.rows[doc] + 1);

export const documentLabel = (doc) =>
  report.documents.labelNames[report.documents.labels?.[doc]] ?? "";

/** A document's weight in a topic; 1 or 0 for a model that only assigns. */
export function weight(run, topic, doc) {
  const { weights, weightStep, topTopics } = report.runs[run];
  if (weights) return weights[topic * report.documents.count + doc] * weightStep;
  return topTopics?.[doc] === topic ? 1 : 0;
}

/** A topic's id, then its name or first keywords. */
export function topicLabel(run, topic, keywordCount = 3) {
  const { topics, topicNames, keywords } = report.runs[run];
  const words = topicNames?.[topic] || keywords[topic].slice(0, keywordCount).join(", ");
  return `${topics[topic]} · ${words || "no keywords"}`;
}

export const runColour = (run) => token(`model-${report.runs[run].colour}`);

/** A run's name, in its colour. */
export function runName(run) {
  const { name, colour } = report.runs[run];
  return el(`span.model.model-${colour}`, { title: name }, name);
}
