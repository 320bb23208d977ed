/** A sortable, paged table that can be searched and saved as CSV. */

import { button, el, fill, keepingFocus, Pager } from "./dom.js";
import { downloadCsv } from "./download.js";

/**
 * @typedef {object} Column
 * @property {string} title
 * @property {(row: any) => string|number|null} value what is sorted, searched and saved
 * @property {(row: any) => any} [show] text or nodes for the cell; default: the value
 * @property {(row: any) => string} [style] the cell's CSS, such as its shade
 * @property {boolean} [number] set right, and sorted largest first
 * @property {string} [hint] explains the column
 * @property {() => any} [heading] nodes to show in place of the title
 */

const collator = new Intl.Collator("en", { numeric: true });

export class Table {
  /** @type {Column[]} */
  columns = [];
  /** Rows are any values, such as records or document positions. */
  rows = [];
  sort = null;

  /**
   * @param {HTMLElement} place
   * @param {{name: string, pageSize?: number, search?: string, empty?: string,
   *   onPick?: (row: any, event: Event) => void, isPicked?: (row: any) => boolean}} options
   *   `name` labels the table and its file; `search` is the search box's placeholder
   */
  constructor(place, options) {
    this.options = options;
    this.head = el("thead");
    this.body = el("tbody");
    this.search =
      options.search &&
      el("input.table-search", {
        type: "search",
        placeholder: options.search,
        "aria-label": options.search,
        oninput: () => this.rearrange(),
      });
    const pagerPlace = el("span");
    this.pager = new Pager(pagerPlace, options.pageSize ?? 15, () => this.drawRows());
    const save = el(
      "button.link",
      {
        type: "button",
        "aria-label": `Save ${options.name} as CSV`,
        onclick: () => this.save(),
      },
      "CSV",
    );
    const region = { tabindex: 0, role: "region", "aria-label": options.name };
    fill(
      place,
      this.search,
      el("div.scroller", region, el("table", {}, this.head, this.body)),
      el("div.table-foot", {}, pagerPlace, el("span.downloads", {}, "Save as ", save)),
    );
  }

  /** Shows new content from its first page, keeping the reader's search and sort. */
  show(columns, rows) {
    this.columns = columns;
    this.rows = rows;
    keepingFocus(this.head, "button", () => this.drawHead());
    this.rearrange();
  }

  rearrange() {
    const query = this.search ? this.search.value.trim().toLowerCase() : "";
    const holds = (row) => (column) =>
      !column.number && `${column.value(row)}`.toLowerCase().includes(query);
    const rows = query ? this.rows.filter((row) => this.columns.some(holds(row))) : this.rows;
    const column = this.columns.find(({ title }) => title === this.sort?.title);
    this.arranged = column ? sorted(rows, column, this.sort.direction) : rows;
    this.pager.page = 0;
    this.drawRows();
  }

  drawHead() {
    const cells = this.columns.map((column) => {
      const direction = this.sort?.title === column.title ? this.sort.direction : 0;
      const sortBy = () => {
        this.sort = { title: column.title, direction: -direction || (column.number ? -1 : 1) };
        this.show(this.columns, this.rows);
      };
      const order = { 1: "ascending", "-1": "descending" }[direction];
      return el(
        column.number ? "th.number" : "th",
        { scope: "col", "aria-sort": order, title: column.hint },
        button(column.heading?.() ?? column.title, sortBy),
      );
    });
    fill(this.head, el("tr", {}, cells));
  }

  /** Redraws the current page, as after a change of selection. */
  drawRows() {
    const rows = this.arranged.slice(...this.pager.range(this.arranged.length));
    const nothing = el(
      "td.note",
      { colspan: this.columns.length },
      this.options.empty ?? "Nothing to show.",
    );
    keepingFocus(this.body, "tr", () =>
      fill(
        this.body,
        rows.length ? rows.map((row) => this.rowElement(row)) : el("tr", {}, nothing),
      ),
    );
  }

  rowElement(row) {
    const { onPick, isPicked } = this.options;
    const cells = this.columns.map((column) =>
      el(
        column.number ? "td.number" : "td",
        { style: column.style?.(row) },
        (column.show ?? column.value)(row),
      ),
    );
    if (!onPick) return el("tr", {}, cells);
    const onkeydown = (event) => {
      if (event.target !== event.currentTarget || !["Enter", " "].includes(event.key)) return;
      event.preventDefault();
      onPick(row, event);
    };
    const attributes = { tabindex: 0, onclick: (event) => onPick(row, event), onkeydown };
    return el(isPicked?.(row) ? "tr.pickable.picked" : "tr.pickable", attributes, cells);
  }

  save() {
    downloadCsv(this.options.name.toLowerCase().replaceAll(" ", "-"), [
      this.columns.map(({ title }) => title),
      ...Array.from(this.arranged, (row) => this.columns.map(({ value }) => value(row))),
    ]);
  }
}

function sorted(rows, column, direction) {
  const compare = column.number
    ? (one, other) => (one ?? -1e30) - (other ?? -1e30)
    : collator.compare;
  return Array.from(rows, (row) => [column.value(row), row])
    .sort(([one], [other]) => direction * compare(one, other))
    .map(([, row]) => row);
}
