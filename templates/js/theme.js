/** The style sheet's colours, for charts. */

const CATEGORIES = 10;
const scheme = matchMedia("(prefers-color-scheme: dark)");
const known = new Map();
scheme.addEventListener("change", () => known.clear());

/** @param {string} name a custom property of tokens.css, without its dashes */
export function token(name) {
  if (!known.has(name)) {
    const style = getComputedStyle(document.documentElement);
    known.set(name, style.getPropertyValue(`--${name}`).trim());
  }
  return known.get(name);
}

export const onThemeChange = (listener) => scheme.addEventListener("change", listener);

/** @param {string} colour "#rrggbb" @returns {number[]} */
export const channels = (colour) =>
  [1, 3, 5].map((i) => Number.parseInt(colour.slice(i, i + 2), 16));

/** The colour `share` of the way from one to another. */
export function mix(from, to, share) {
  const target = channels(to);
  const mixed = channels(from).map((value, i) => Math.round(value + (target[i] - value) * share));
  return `#${mixed.map((value) => value.toString(16).padStart(2, "0")).join("")}`;
}

/** A colour for a label, topic or cluster; -1 is none. Past ten, lighter and darker shades. */
export function categoryColour(index) {
  if (index < 0) return token("faint");
  const base = token(`category-${index % CATEGORIES}`);
  const round = Math.floor(index / CATEGORIES) % 3;
  return round === 0 ? base : mix(base, token(round === 1 ? "ink" : "page"), 0.4);
}
