/** Builds elements. Strings always become text, never markup. */

/**
 * @param {string} tag a tag name with optional classes, as in "p.note"
 * @param {Record<string, any>} [attributes] `onclick` and the like add listeners
 * @param {...any} children nodes, text or arrays of them; null and false are skipped
 * @returns {HTMLElement}
 */
export function el(tag, attributes = {}, ...children) {
  const [name, ...classes] = tag.split(".");
  const element = document.createElement(name);
  if (classes.length) element.className = classes.join(" ");
  for (const [key, value] of Object.entries(attributes)) {
    if (key.startsWith("on")) element.addEventListener(key.slice(2), value);
    else if (value !== null && value !== undefined) element.setAttribute(key, value);
  }
  return fill(element, children);
}

/** Replaces an element's content. */
export function fill(element, ...children) {
  element.replaceChildren(...children.flat(9).filter((child) => child || child === 0));
  return element;
}

/** The element under `root` with this `data-name`. */
export const find = (root, name) => root.querySelector(`[data-name="${name}"]`);

export const button = (label, onclick, attributes = {}) =>
  el("button", { type: "button", onclick, ...attributes }, label);

/** A dot of a CSS colour, for legends. */
export const swatch = (colour) => el("span.swatch", { style: `--colour:${colour}` });

/** A small bar that is `share` full, with its figure. */
export const shareBar = (share, text) =>
  el("span.share", {}, el("span.share-bar", { style: `--share:${100 * share}%` }), text);

/**
 * Connects the `slider` macro of this name.
 * @param {(value: number) => void} onInput
 * @returns {(value: number, text?: string) => void} shows a value
 */
export function slider(root, name, onInput) {
  const input = find(root, name);
  input.addEventListener("input", () => onInput(input.valueAsNumber));
  return (value, text = String(value)) => {
    input.value = value;
    input.setAttribute("aria-valuetext", text);
    find(root, `${name}-value`).textContent = text;
  };
}

/**
 * Fills a `choice`, keeping the reader's pick where it is still offered.
 * @param {[string, string][]} options
 */
export function offer(select, options) {
  const chosen = select.value;
  fill(
    select,
    options.map(([value, text]) => el("option", { value }, text)),
  );
  if (options.some(([value]) => value === chosen)) select.value = chosen;
  select.closest(".control").hidden = options.length < 2;
}

/** Previous and next buttons for a long list. */
export class Pager {
  page = 0;

  /** @param {HTMLElement} place @param {number} size @param {() => void} redraw */
  constructor(place, size, redraw) {
    const turn = (step) => () => {
      this.page += step;
      redraw();
    };
    this.size = size;
    this.previous = button("‹", turn(-1), { "aria-label": "Previous page" });
    this.next = button("›", turn(1), { "aria-label": "Next page" });
    this.label = el("span");
    this.element = el("span.pager", {}, this.previous, this.label, this.next);
    fill(place, this.element);
  }

  /** Updates the buttons. @returns {[number, number]} the start and end of the page */
  range(total) {
    this.page = Math.max(0, Math.min(this.page, Math.ceil(total / this.size) - 1));
    const start = this.page * this.size;
    const end = Math.min(total, start + this.size);
    const [first, last, all] = [start + 1, end, total].map((n) => n.toLocaleString("en"));
    this.element.hidden = total <= this.size;
    this.label.textContent = `${first}–${last} of ${all}`;
    this.previous.disabled = start === 0;
    this.next.disabled = end === total;
    return [start, end];
  }

  /** Turns to the page that holds this position. */
  reveal(position) {
    this.page = Math.floor(position / this.size);
  }
}

/** Redraws, then gives the keyboard's focus to the element that took the focused one's place. */
export function keepingFocus(container, selector, redraw) {
  const position = [...container.querySelectorAll(selector)].indexOf(document.activeElement);
  redraw();
  container.querySelectorAll(selector)[position]?.focus({ preventScroll: true });
}
