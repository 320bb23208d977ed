/** One selection for every view: some topics or documents, and a term. */

import { report, topicLabel, weight } from "./report.js";
import { NOTHING, state, update } from "./state.js";

/** @param {[number, number][]} topics each as [run, topic] */
export const selectTopics = (topics, part = "any") =>
  update({ selection: topics.length ? { ...NOTHING, topics, part } : NOTHING });

/** @param {ArrayLike<number>} documents positions in the page, in reading order */
export const selectDocuments = (documents, label = "", topics = []) =>
  update({ selection: documents.length ? { ...NOTHING, documents, label, topics } : NOTHING });

export const clearSelection = () => update({ selection: NOTHING, term: null });

export const isTopicSelected = (run, topic) =>
  state.selection.topics.some((selected) => selected[0] === run && selected[1] === topic);

let resolved = { selection: null };

function resolve() {
  const { selection } = state;
  if (resolved.selection !== selection) {
    const documents = Array.from(selection.documents ?? documentsOfTopics(selection));
    const mask = new Uint8Array(report.documents.count);
    for (const doc of documents) mask[doc] = 1;
    resolved = { selection, documents, mask };
  }
  return resolved;
}

/** @returns {number[]} the selected documents; for topics, the most typical first */
export const selectedDocuments = () => resolve().documents;

/** @returns {Uint8Array} 1 for each selected document */
export const selectedMask = () => resolve().mask;

function documentsOfTopics({ topics, part }) {
  if (topics.length === 0) return [];
  const holds = ([run, topic], doc) => report.runs[run].topTopics?.[doc] === topic;
  // As in the overlap counts, "only here" leaves out what the other model does not assign.
  const elsewhere = ([run, topic], doc) =>
    report.runs[run].topTopics?.[doc] >= 0 && !holds([run, topic], doc);
  const belongs = {
    any: (doc) => topics.some((topic) => holds(topic, doc)),
    all: (doc) => topics.every((topic) => holds(topic, doc)),
    first: (doc) => holds(topics[0], doc) && elsewhere(topics[1], doc),
    second: (doc) => holds(topics[1], doc) && elsewhere(topics[0], doc),
  }[part];
  const documents = [];
  const strength = new Float32Array(report.documents.count);
  for (let doc = 0; doc < strength.length; doc++) {
    if (!belongs(doc)) continue;
    documents.push(doc);
    for (const topic of topics) if (holds(topic, doc)) strength[doc] += weight(...topic, doc);
  }
  return documents.sort((one, other) => strength[other] - strength[one]);
}

/** The selection in a few words. */
export function describeSelection() {
  const { topics, part, label } = state.selection;
  if (label || topics.length === 0) return label;
  if (topics.length > 2) return `in ${topics.length} topics`;
  const [one, other] = topics.map(
    ([run, topic]) => `${report.runs[run].name} “${topicLabel(run, topic, 2)}”`,
  );
  if (!other) return `in ${one}`;
  return {
    any: `in ${one} or ${other}`,
    all: `in both ${one} and ${other}`,
    first: `in ${one} but not ${other}`,
    second: `in ${other} but not ${one}`,
  }[part];
}
