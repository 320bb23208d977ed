/** The timeline's two ways to place documents: by their order, or by their dates. */

import { range, whole } from "../format.js";
import { report } from "../report.js";

/**
 * @typedef {object} Axis
 * @property {number[]} documents those that have a place
 * @property {(doc: number) => number} place from 0 to 1
 * @property {number} slots how many places there are, at most
 * @property {(most: number) => [number, string][]} ticks each a place and its text
 * @property {(doc: number) => string} describe
 */

const DAY = 86400;
const multiples = (step, from, to) =>
  range(Math.floor(to / step) - Math.ceil(from / step) + 1).map(
    (i) => (Math.ceil(from / step) + i) * step,
  );

function roundStep(least) {
  const power = 10 ** Math.floor(Math.log10(Math.max(least, 1)));
  return [1, 2, 5, 10].map((factor) => factor * power).find((step) => step >= least);
}

/** @returns {Axis} */
export function orderAxis() {
  const size = report.corpusSize;
  return {
    documents: range(report.documents.count),
    place: (doc) => (report.documents.rows[doc] + 0.5) / size,
    slots: size,
    ticks: (most) =>
      multiples(roundStep(size / most), 1, size).map((row) => [(row - 0.5) / size, whole(row)]),
    describe: (doc) => `row ${whole(report.documents.rows[doc] + 1)}`,
  };
}

/** @param {Float64Array} dates in seconds; NaN where there is none @returns {Axis} */
export function dateAxis(dates) {
  const documents = range(dates.length).filter((doc) => !Number.isNaN(dates[doc]));
  const sorted = Float64Array.from(documents, (doc) => dates[doc]).sort();
  const margin = (sorted.at(-1) - sorted[0]) / 100 || DAY;
  const [from, to] = [sorted[0] - margin, sorted.at(-1) + margin];
  const place = (seconds) => (seconds - from) / (to - from);
  return {
    documents,
    place: (doc) => place(dates[doc]),
    slots: Number.POSITIVE_INFINITY,
    ticks: (most) => dateTicks(from, to, most).map(([seconds, text]) => [place(seconds), text]),
    describe: (doc) => written(dates[doc], { dateStyle: "medium" }),
  };
}

const written = (seconds, style) =>
  new Date(seconds * 1000).toLocaleString("en-GB", { ...style, timeZone: "UTC" });

function dateTicks(from, to, most) {
  const days = (to - from) / DAY / most;
  if (days <= 14) {
    const step = DAY * [1 / 24, 1 / 4, 1, 2, 7, 14].find((length) => length >= days);
    const style = step < DAY ? { timeStyle: "short" } : { day: "numeric", month: "short" };
    return multiples(step, from, to).map((seconds) => [seconds, written(seconds, style)]);
  }
  const months = (seconds) => {
    const date = new Date(seconds * 1000);
    return date.getUTCFullYear() * 12 + date.getUTCMonth();
  };
  const step = [1, 2, 3, 6].find((length) => length >= days / 30) ?? 12 * roundStep(days / 365);
  return multiples(step, months(from) + 1, months(to)).map((month) => {
    const seconds = new Date(0).setUTCFullYear(0, month) / 1000;
    return [seconds, written(seconds, { year: "numeric", month: step < 12 ? "short" : undefined })];
  });
}
