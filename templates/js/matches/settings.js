/** The sliders, and the choice of runs in a sweep. */

import { el, fill, find, slider } from "../dom.js";
import { decimal, percent } from "../format.js";
import { report } from "../report.js";
import { INITIAL, state, update } from "../state.js";

const CONFIG_KEYS = {
  keywords: "keywords",
  threshold: "threshold",
  floor: "min_absolute_similarity",
  overlap: "min_overlap",
};
export const SETTINGS = Object.keys(CONFIG_KEYS);

/** @returns {(pair: object) => void} shows the state's settings for a pair */
export function startSettings(section, hasOthers) {
  let counts = [];
  const showKeywords = slider(section, "keywords", (position) =>
    update({ keywords: counts[position] }),
  );
  const shares = Object.entries({ threshold: decimal, floor: decimal, overlap: percent }).map(
    ([key, format]) => [key, format, slider(section, key, (value) => update({ [key]: value }))],
  );
  find(section, "reset").addEventListener("click", () =>
    update(Object.fromEntries(SETTINGS.map((key) => [key, INITIAL[key]]))),
  );
  const showRuns = hasOthers ? startRunChoice(section) : () => {};

  return (pair) => {
    showRuns(pair.runs);
    const adjustable = Boolean(pair.similarities);
    const changed = SETTINGS.filter((key) => state[key] !== INITIAL[key]);
    find(section, "sliders").hidden = !adjustable;
    find(section, "changed").hidden = !adjustable || changed.length === 0;
    find(section, "config-lines").textContent = [
      "matching:",
      ...changed.map((key) => `  ${CONFIG_KEYS[key]}: ${state[key]}`),
    ].join("\n");
    if (!adjustable) return;
    counts = Object.keys(pair.similarities).map(Number);
    const count = counts.includes(state.keywords) ? state.keywords : INITIAL.keywords;
    find(section, "keywords").max = counts.length - 1;
    showKeywords(counts.indexOf(count), String(pair.similarities[count].length));
    for (const [key, format, show] of shares) show(state[key], format(state[key]));
    const useful = {
      keywords: pair.layers !== "documents" && counts.length > 1,
      threshold: pair.layers !== "documents",
      floor: pair.layers !== "documents",
      overlap: pair.layers !== "keywords",
    };
    for (const key of SETTINGS) find(section, key).closest("label").hidden = !useful[key];
  };
}

function startRunChoice(section) {
  const choices = ["run-a", "run-b"].map((name) => find(section, name));
  for (const choice of choices) {
    fill(
      choice,
      report.runs.map(({ name }) => el("option", {}, name)),
    );
    choice.addEventListener("change", () => {
      const runs = choices
        .map(({ selectedIndex }) => selectedIndex)
        .sort((one, other) => one - other);
      const featured = report.pairs.find((pair) => `${pair}` === `${runs}`);
      update(featured ? { pair: featured, otherPair: null } : { otherPair: runs });
    });
  }
  return (runs) => {
    for (const [side, choice] of choices.entries()) {
      choice.selectedIndex = runs[side];
      for (const option of choice.options) option.disabled = option.index === runs[1 - side];
    }
  };
}
