/** The one tooltip. */

import { el, fill, find } from "./dom.js";

const GAP = 14;
const tooltip = find(document, "tooltip");

/** @param {MouseEvent} event @param {...any} lines text or nodes; the first is the title */
export function showTooltip(event, ...lines) {
  fill(
    tooltip,
    lines.map((line) => line && el("div", {}, line)),
  );
  tooltip.hidden = false;
  const place = (at, size, room) =>
    Math.max(4, at + GAP + size > room ? at - GAP - size : at + GAP);
  tooltip.style.left = `${place(event.clientX, tooltip.offsetWidth, innerWidth)}px`;
  tooltip.style.top = `${place(event.clientY, tooltip.offsetHeight, innerHeight)}px`;
}

export function hideTooltip() {
  tooltip.hidden = true;
}

addEventListener("scroll", hideTooltip, { passive: true });
