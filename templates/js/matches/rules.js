/** Applies the thresholds, as analysis/matching.py does. A browser test holds the two equal. */

import { sharedKeywordMark } from "../marks.js";
import { report } from "../report.js";

const MILLIONTHS = 1e6;

/**
 * @typedef {object} Match
 * @property {number} a
 * @property {number} b
 * @property {?string} type null for two topics that do not match
 * @property {number} similarity
 * @property {number} absolute
 * @property {?number} shared documents
 * @property {?number} dmfA
 * @property {?number} dmfB
 *
 * @typedef {object} Matching
 * @property {object} pair as report/views/matches.py ships it
 * @property {number} length how many keywords were compared
 * @property {Match[]} matches
 * @property {(a: number, b: number) => ?Match} at
 * @property {?Map<number, number>} absolutes by cell, a * (topics of b) + b
 * @property {(absolute: number) => number} [scale] gives the relative similarity
 */

const unpacked = new WeakMap();

/** @returns {Map<number, number>} */
function cells(sparse, unit = 1) {
  if (!unpacked.has(sparse)) {
    const values = new Map();
    let cell = 0;
    for (const [i, step] of sparse.steps.entries()) {
      cell += step;
      values.set(cell, sparse.values[i] / unit);
    }
    unpacked.set(sparse, values);
  }
  return unpacked.get(sparse);
}

/** Each topic's size and its largest overlap, for both sides. */
function margins(shared, counts) {
  const [sizes, best] = [0, 1].map(() => counts.map((count) => new Float64Array(count)));
  for (const [cell, value] of shared) {
    for (const [side, topic] of [Math.floor(cell / counts[1]), cell % counts[1]].entries()) {
      sizes[side][topic] += value;
      best[side][topic] = Math.max(best[side][topic], value);
    }
  }
  return { sizes, best };
}

/** @returns {Matching} */
export function applyThresholds(pair, { keywords, threshold, floor, overlap }, types) {
  const counts = pair.rows.map((rows) => rows.length);
  const similarities = pair.similarities[keywords] ?? pair.similarities[report.matching.keywords];
  const absolutes = cells(similarities, MILLIONTHS);
  const shared = pair.shared ? cells(pair.shared) : new Map();
  const { sizes, best } = margins(shared, counts);

  let [low, high] = [absolutes.size < counts[0] * counts[1] ? 0 : 1, 0];
  for (const value of absolutes.values())
    [low, high] = [Math.min(low, value), Math.max(high, value)];
  const scale = (absolute) => (low === high ? absolute : (absolute - low) / (high - low));
  const isSimilar = (absolute) => scale(absolute) > threshold && absolute >= floor;
  const isOverlapping = (a, b, both) =>
    both > 0 &&
    pair.live[0][a] === 1 &&
    pair.live[1][b] === 1 &&
    [a, b].some(
      (topic, side) => both === best[side][topic] && both / sizes[side][topic] >= overlap,
    );

  function at(a, b) {
    const absolute = absolutes.get(a * counts[1] + b) ?? 0;
    const both = shared.get(a * counts[1] + b) ?? 0;
    const [similar, overlapping] = [isSimilar(absolute), isOverlapping(a, b, both)];
    const [dmfA, dmfB] = [a, b].map((topic, side) =>
      pair.shared ? both / (sizes[side][topic] || 1) : null,
    );
    const type = similar ? types[overlapping ? 0 : 1] : overlapping ? types[2] : null;
    const topicSizes = [sizes[0][a], sizes[1][b]];
    return {
      a,
      b,
      type,
      similarity: scale(absolute),
      absolute,
      shared: pair.shared ? both : null,
      dmfA,
      dmfB,
      topicSizes,
    };
  }

  const place = (cell) => [Math.floor(cell / counts[1]), cell % counts[1]];
  const found = new Set();
  for (const [cell, absolute] of absolutes) if (isSimilar(absolute)) found.add(cell);
  for (const [cell, both] of shared) if (isOverlapping(...place(cell), both)) found.add(cell);
  const matches = [...found]
    .sort((one, other) => one - other)
    .map((cell) => at(...place(cell)))
    .sort(
      (one, other) =>
        types.indexOf(one.type) - types.indexOf(other.type) || other.similarity - one.similarity,
    );
  return { pair, length: similarities.length, matches, at, absolutes, scale };
}

/** A pair that came with its configured matches only. @returns {Matching} */
export function configuredMatching(pair, types) {
  const known = pair.layers !== "keywords";
  const matches = pair.matches.map(([a, b, type, shared, ...thousandths]) => {
    const [similarity, absolute, dmfA, dmfB] = thousandths.map((value) => value / 1000);
    const topicSizes = [a, b].map((topic, side) => report.runs[pair.runs[side]].sizes?.[topic]);
    return {
      a,
      b,
      type: types[type],
      similarity,
      absolute,
      shared: known ? shared : null,
      dmfA,
      dmfB,
      topicSizes,
    };
  });
  const at = (a, b) => matches.find((match) => match.a === a && match.b === b) ?? null;
  return { pair, length: pair.length, matches, at, absolutes: null };
}

/** @returns {string[]} in the first model's order */
export function sharedKeywords({ pair, length }, { a, b }) {
  const [first, second] = [a, b].map((topic, side) =>
    report.runs[pair.runs[side]].keywords[topic].slice(0, length),
  );
  return first.filter((word) => second.includes(word));
}

export const isGeneric = ({ pair }, match, word) =>
  !(
    sharedKeywordMark(topicsOf({ pair }, match), word) ??
    !pair.generic?.[`${match.a} ${match.b}`]?.includes(word)
  );

/** A match's two topics, as the selection holds them. */
export const topicsOf = ({ pair }, { a, b }) => [
  [pair.runs[0], a],
  [pair.runs[1], b],
];
