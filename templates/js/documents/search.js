/** The search box, which selects the documents with a word, a phrase or an id. */

import { find } from "../dom.js";
import { documentName } from "../report.js";
import { clearSelection, selectDocuments } from "../selection.js";
import { state, update, watch } from "../state.js";
import { termPattern } from "../terms.js";
import { findDocuments, hasTexts } from "../texts.js";
import { documentsWhere } from "./picking.js";

const PAUSE = 250;

export function startSearch(section) {
  const [input, status] = ["search", "found"].map((name) => find(section, name));
  input.placeholder = hasTexts ? "A word, phrase or id" : "A document’s id";
  let own = null;
  let timer;

  async function search() {
    const query = input.value.trim();
    status.textContent = "Search";
    if (!query) return own === state.selection && clearSelection();
    const named = documentsWhere((doc) => documentName(doc) === query);
    const holding = await findDocuments(termPattern(query));
    if (input.value.trim() !== query) return;
    const documents = [...new Set([...named, ...holding])];
    own = null;
    update({ term: holding.length ? query : null });
    selectDocuments(documents, `with “${query}”`);
    own = state.selection;
    if (documents.length === 0) status.textContent = "Nothing found";
  }

  input.addEventListener("input", () => {
    clearTimeout(timer);
    timer = setTimeout(search, PAUSE);
  });
  watch(section, ["selection"], () => {
    if (own === null || own === state.selection) return;
    own = null;
    input.value = "";
    status.textContent = "Search";
  });
}
