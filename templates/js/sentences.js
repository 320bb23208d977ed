/** Example sentences of a topic or of a match, from the Keywords view's data. */

import { hasBlock, load } from "./blocks.js";
import { el } from "./dom.js";
import { documentName, report } from "./report.js";
import { showReader } from "./reader.js";
import { selectDocuments } from "./selection.js";
import { markTerms, termPattern } from "./terms.js";

const SENTENCES_A_MATCH = 3;
const runs = hasBlock("keywords") ? (await load("keywords")).data.runs : {};

/** @returns {[number, string][]} each as a document and its sentence, best first */
const sentencesOf = (run, topic) => runs[run]?.sentences?.[topic] ?? [];

function quotes(sentences, keywords, topics) {
  if (sentences.length === 0) return null;
  const quote = ([doc, text]) => {
    const read = () => {
      selectDocuments([doc], "quoted", topics);
      requestAnimationFrame(showReader);
    };
    const source = el(
      "button.link",
      { type: "button", title: `Document ${documentName(doc)}`, onclick: read },
      "Read",
    );
    return el("li", {}, markTerms(text, keywords), " ", source);
  };
  return el(
    "div",
    {},
    el("h4", {}, "Typical sentences"),
    el("ul.quotes", {}, sentences.map(quote)),
  );
}

/** @returns {?HTMLElement} null where the page holds no sentence of the topic */
export const topicSentences = (run, topic, keywords) =>
  quotes(sentencesOf(run, topic), keywords, [[run, topic]]);

/**
 * Of both topics' sentences, those from documents that both hold, with the most shared keywords.
 * @param {[number, number][]} topics @param {string[]} shared
 * @returns {?HTMLElement} null where none has a shared keyword
 */
export function matchSentences(topics, shared) {
  const distinct = new Map(
    topics.flatMap((topic) => sentencesOf(...topic)).map(([doc, text]) => [text, doc]),
  );
  const best = Array.from(distinct, ([text, doc]) => ({
    sentence: [doc, text],
    inBoth: topics.every(([run, topic]) => report.runs[run].topTopics?.[doc] === topic),
    words: shared.filter((word) => termPattern(word).test(text)).length,
  }))
    .filter(({ words }) => words > 0)
    .sort((one, other) => other.inBoth - one.inBoth || other.words - one.words)
    .slice(0, SENTENCES_A_MATCH);
  return quotes(
    best.map(({ sentence }) => sentence),
    shared,
    topics,
  );
}
