/** How clicks and drags select documents. */

import { report } from "../report.js";
import { selectDocuments, selectedDocuments, selectedMask } from "../selection.js";

/** Selects these documents. With Shift, Ctrl or Cmd it adds them, or removes them if all are in. */
export function pickDocuments(documents, label, { shiftKey, ctrlKey, metaKey }, topics = []) {
  const before = selectedDocuments();
  if (!(shiftKey || ctrlKey || metaKey) || before.length === 0)
    return selectDocuments(documents, label, topics);
  const mask = selectedMask();
  const added = documents.filter((doc) => !mask[doc]);
  const picked = new Set(documents);
  const after = added.length ? [...before, ...added] : before.filter((doc) => !picked.has(doc));
  selectDocuments(after, "picked", topics);
}

/** @param {(doc: number) => boolean} test @returns {number[]} */
export function documentsWhere(test) {
  const documents = [];
  for (let doc = 0; doc < report.documents.count; doc++) if (test(doc)) documents.push(doc);
  return documents;
}

/** Adds the documents that are linked to a selected one. */
export function addNeighbours({ a, b }, run) {
  const mask = selectedMask();
  const found = new Set(selectedDocuments());
  for (let link = 0; link < a.length; link++)
    if (mask[a[link]] !== mask[b[link]]) found.add(a[link]).add(b[link]);
  selectDocuments([...found], `with their neighbours in ${report.runs[run].name}`);
}
