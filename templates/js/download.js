/** Files that the reader saves from the page. */

import { el } from "./dom.js";

/** @param {string} name @param {Blob} blob */
export function download(name, blob) {
  const url = URL.createObjectURL(blob);
  el("a", { href: url, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(url), 60_000);
}

function cell(value) {
  if (typeof value === "number") return Number.isNaN(value) ? "" : String(+value.toPrecision(10));
  // A spreadsheet would run such text as a formula.
  const text = String(value ?? "").replace(/^(?=[=+\-@\t\r])/, "'");
  return /[",;\t\r\n]/.test(text) ? `"${text.replaceAll('"', '""')}"` : text;
}

/** @param {string} name @param {any[][]} rows the header first */
export function downloadCsv(name, rows) {
  const lines = rows.map((row) => `${row.map(cell).join(",")}\r\n`);
  // Excel reads UTF-8 only after a byte order mark.
  download(`${name}.csv`, new Blob(["\ufeff", ...lines], { type: "text/csv" }));
}
