/** Terms as the reader meets them: buttons that select one, and marks in running text. */

import { el } from "./dom.js";
import { selectDocuments } from "./selection.js";
import { NOTHING, state, update } from "./state.js";
import { findDocuments } from "./texts.js";

const UNSPACED = /[\p{Script=Han}\p{Script=Hiragana}\p{Script=Katakana}\p{Script=Thai}]/u;

/** Regular-expression source that finds a term as a whole word or phrase. */
function source(term) {
  const literal = term.replace(/[\\^$.*+?()[\]{}|/]/g, "\\$&").replace(/[ _]/g, "[\\s_-]+");
  return UNSPACED.test(term) ? literal : `(?<![\\p{L}\\p{M}])${literal}(?![\\p{L}\\p{M}])`;
}

export const termPattern = (term) => new RegExp(source(term), "iu");

let selectedByTerm = null;

/**
 * Marks a term everywhere, or unmarks it. Unless something else is selected, it also selects the
 * documents whose text in this page holds it.
 */
export async function toggleTerm(term) {
  const marked = state.term === term ? null : term;
  const free = state.selection === NOTHING || state.selection === selectedByTerm;
  update(free ? { term: marked, selection: NOTHING } : { term: marked });
  if (!marked || !free) return;
  const documents = await findDocuments(termPattern(term));
  if (state.term !== term || state.selection !== NOTHING) return;
  selectDocuments(documents, `with “${term}”`);
  selectedByTerm = state.selection;
}

/** A keyword that can be selected. A generic one is set in italics. */
export const termButton = (term, generic = false) =>
  el(
    generic ? "button.word.generic" : "button.word",
    {
      type: "button",
      "aria-pressed": state.term === term,
      title: generic ? "A generic word: it says little about this topic" : null,
      onclick: () => toggleTerm(term),
    },
    term,
  );

/** @returns {(string|HTMLElement)[]} the text, with keywords bold and the selected term lit */
export function markTerms(text, keywords) {
  const sources = [state.term && `(${source(state.term)})`, ...keywords.map(source)].filter(
    Boolean,
  );
  if (sources.length === 0) return [text];
  const parts = [];
  let end = 0;
  for (const found of text.matchAll(new RegExp(sources.join("|"), "giu"))) {
    parts.push(text.slice(end, found.index), el(found[1] ? "mark.term" : "mark", {}, found[0]));
    end = found.index + found[0].length;
  }
  return [...parts, text.slice(end)];
}
