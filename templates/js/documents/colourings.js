/** The ways to colour a map's dots. */

import { range, whole } from "../format.js";
import { report } from "../report.js";
import { categoryColour, mix, onThemeChange, token } from "../theme.js";
import { documentsWhere, pickDocuments } from "./picking.js";

/**
 * @typedef {object} Colouring
 * @property {(doc: number) => number} groupOf
 * @property {(doc: number) => string} colourOf
 * @property {{css: string, name: string, pick: (event: Event) => void}[]} entries
 * @property {string} [title]
 */

const STEPS = 5;
let theme = 0;
onThemeChange(() => theme++);

/**
 * @param {(doc: number) => number} groupOf -1 for none
 * @param {{name: string, colour: () => string, said: string, pick?: Function}[]} groups
 * @returns {Colouring} its legend leaves out the empty groups
 */
export function byGroup(groupOf, groups, title) {
  const used = new Uint8Array(groups.length);
  for (let doc = 0; doc < report.documents.count; doc++) used[groupOf(doc)] = 1;
  let palette = { theme: -1 };
  const colourOf = (doc) => {
    if (palette.theme !== theme) palette = { theme, colours: groups.map(({ colour }) => colour()) };
    return groupOf(doc) >= 0 ? palette.colours[groupOf(doc)] : token("faint");
  };
  const entries = groups.map(({ name, colour, said, pick }, group) => ({
    name,
    get css() {
      return colour();
    },
    pick:
      pick ??
      ((event) =>
        pickDocuments(
          documentsWhere((doc) => groupOf(doc) === group),
          said,
          event,
        )),
  }));
  return { groupOf, colourOf, title, entries: entries.filter((_, group) => used[group]) };
}

export function byLabel() {
  const { labels, labelNames } = report.documents;
  return byGroup(
    (doc) => labels[doc],
    labelNames.map((name, i) => ({
      name,
      colour: () => categoryColour(i),
      said: `labelled “${name}”`,
    })),
  );
}

/**
 * Bands that each hold about as many documents, from pale to strong.
 * @param {ArrayLike<number>[]} series by side, each document's whole number, or -1
 * @param {(side: number, band: string) => string} said describes a band's documents
 */
export function byAmount(series, title, said) {
  const sorted = Int32Array.from(series.flatMap((values) => Array.from(values)))
    .filter((value) => value >= 0)
    .sort();
  const starts = [
    ...new Set(range(STEPS).map((i) => sorted[Math.floor((i * sorted.length) / STEPS)])),
  ];
  const shade = (share) =>
    share < 0.5
      ? mix(token("similarity-only"), token("category-2"), 2 * share)
      : mix(token("category-2"), mix(token("category-6"), token("ink"), 0.35), 2 * share - 1);
  return series.map((values, side) => {
    const groups = starts.map((start, band) => {
      const end = (starts[band + 1] ?? sorted.at(-1) + 1) - 1;
      const name = end > start ? `${whole(start)}–${whole(end)}` : whole(start);
      return { name, colour: () => shade(band / (starts.length - 1 || 1)), said: said(side, name) };
    });
    const bands = Int8Array.from(values, (value) =>
      starts.findLastIndex((start) => start <= value),
    );
    return byGroup((doc) => bands[doc], groups, title);
  });
}

/**
 * Numbers the groups of one or two sides so that those sharing most documents get one colour.
 * @param {?ArrayLike<number>[]} sides each document's group @param {number[]} counts of groups
 * @returns {number[][]} by side and group
 */
export function pairedColours([first, second], counts) {
  const shared = new Map();
  for (let doc = 0; first && second && doc < first.length; doc++) {
    const cell = first[doc] * counts[1] + second[doc];
    if (first[doc] >= 0 && second[doc] >= 0) shared.set(cell, (shared.get(cell) ?? 0) + 1);
  }
  const partners = new Map();
  const taken = new Set();
  for (const [cell] of [...shared].sort((one, other) => other[1] - one[1])) {
    const [a, b] = [Math.floor(cell / counts[1]), cell % counts[1]];
    if (taken.has(a) || partners.has(b)) continue;
    partners.set(b, a);
    taken.add(a);
  }
  let next = counts[0];
  return [range(counts[0]), range(counts[1] ?? 0).map((b) => partners.get(b) ?? next++)];
}
