/** Python's judgement of each keyword, with the marks made in this page laid over it. */

import { el } from "../dom.js";
import { keywordMark, sharedKeywordMark } from "../marks.js";
import { report } from "../report.js";
import { state } from "../state.js";

/** @typedef {{word: string, descriptive: ?boolean}} Judged */

export class Judgements {
  constructor({ runs, matches }) {
    this.runs = runs;
    this.matches = matches;
  }

  isMeasured(run) {
    return this.runs[run].measured;
  }

  /** @returns {Judged[]} */
  ofTopic(run, topic) {
    return this.runs[run].descriptive[topic].map((flag, rank) => {
      const word = report.runs[run].keywords[topic][rank];
      return { word, descriptive: keywordMark(run, topic, word) ?? flag };
    });
  }

  /** @returns {{topics: [number, number][], words: Judged[]}[]} at the configured settings */
  ofMatches(pair) {
    return (this.matches[`${pair}`] ?? []).map(([a, b, ranks, flags]) => {
      const topics = [
        [pair[0], a],
        [pair[1], b],
      ];
      const words = ranks.map((rank, i) => {
        const word = report.runs[pair[0]].keywords[a][rank];
        return { word, descriptive: sharedKeywordMark(topics, word) ?? flags[i] };
      });
      return { topics, words };
    });
  }
}

/** @param {Judged[]} words @returns {?number} the share among those that could be judged */
export function nonDescriptiveShare(words) {
  const judged = words.filter(({ descriptive }) => descriptive !== null);
  return judged.length
    ? judged.filter(({ descriptive }) => !descriptive).length / judged.length
    : null;
}

/** @param {Judged[]} words */
export const keywordList = (words) =>
  words.map(({ word, descriptive }, i) => [
    i > 0 && ", ",
    el(
      descriptive === false ? "span.generic" : "span",
      {},
      word === state.term ? el("mark.term", {}, word) : word,
    ),
  ]);
