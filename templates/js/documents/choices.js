/** A menu whose options depend on the pair of models. */

import { el, fill } from "../dom.js";

/** Keeps the reader's choice where it is still offered. @param {[string, string][]} options */
export function offer(select, options) {
  const chosen = select.value;
  fill(
    select,
    options.map(([value, text]) => el("option", { value }, text)),
  );
  if (options.some(([value]) => value === chosen)) select.value = chosen;
  select.closest(".control").hidden = options.length < 2;
}
