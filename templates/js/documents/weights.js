/** A shaded table of the selected documents, or of all, with columns from both models. */

import { el, find } from "../dom.js";
import { decimal, range, whole } from "../format.js";
import { documentLabel, documentName, report, runName } from "../report.js";
import { selectedDocuments, selectedMask } from "../selection.js";
import { state } from "../state.js";
import { Table } from "../table.js";
import { pickDocuments } from "./picking.js";

/** The columns that each model gets, unless more are selected. */
export const MOST_COLUMNS = 7;

/** Ids and labels often differ only in their endings. */
const shortened = (text) => text.replace(/^(.{6}).{2,}(.{10})$/su, "$1…$2");

export class ShadedTable {
  /** The selection that a click on a row made, under which the table keeps its rows. */
  own = null;

  /** @param {(documents: number[]) => import("../table.js").Column[]} columnsFor */
  constructor(section, name, columnsFor) {
    this.columnsFor = columnsFor;
    this.table = new Table(find(section, "table"), {
      name,
      pageSize: 10,
      onPick: (doc, event) => {
        this.picking = true;
        pickDocuments([doc], "picked in the table", event, state.selection.topics);
        this.picking = false;
      },
      isPicked: (doc) => this.own === state.selection && selectedMask()[doc] === 1,
    });
  }

  show() {
    if (this.picking) {
      this.own = state.selection;
      return this.table.drawRows();
    }
    const selected = selectedDocuments();
    const documents = selected.length ? selected : range(report.documents.count);
    const { labels, lengths } = report.documents;
    const text = (title, value) => ({
      title,
      value,
      show: (doc) => el("span.clipped", { title: value(doc) }, shortened(value(doc))),
    });
    const facts = [
      text("Document", documentName),
      labels && text("Label", documentLabel),
      lengths && {
        title: "Words",
        number: true,
        value: (doc) => lengths[doc],
        show: (doc) => whole(lengths[doc]),
      },
    ];
    this.table.show([...facts.filter(Boolean), ...this.columnsFor(documents)], documents);
  }
}

/**
 * @param {{run: number, id: string, words: string[], full?: number, first: boolean}} heading
 *   `full` is the value with the strongest shade; the `first` of a model's columns names it
 * @param {(doc: number) => ?number} value
 * @returns {import("../table.js").Column}
 */
export function shadedColumn({ run, id, words, full = 1, first }, value) {
  const { name, colour } = report.runs[run];
  const title = `${name} ${id} · ${words.join(", ")}`;
  const rounded = (doc) => (value(doc) === null ? null : Math.round(value(doc) * 1000) / 1000);
  return {
    title,
    hint: title,
    number: true,
    value: rounded,
    heading: () =>
      el(
        "span.shaded-head",
        { style: `--colour:var(--model-${colour})` },
        first && runName(run),
        el("b", {}, id),
        words.slice(0, 2).map((word) => el("span", {}, word)),
      ),
    show: (doc) => (value(doc) === null ? "" : decimal(value(doc))),
    style(doc) {
      const share = Math.abs(value(doc) ?? 0) / full;
      const hue = value(doc) < 0 ? "model-0" : `model-${colour}`;
      const shade = `background:color-mix(in srgb,var(--${hue}) ${Math.round(share * 48)}%,transparent)`;
      return share < 0.05 ? "color:var(--muted)" : shade;
    },
  };
}

/** The positions of the largest totals, in their own order. */
export const strongest = (totals) =>
  range(totals.length)
    .sort((one, other) => totals[other] - totals[one])
    .slice(0, MOST_COLUMNS)
    .sort((one, other) => one - other);
