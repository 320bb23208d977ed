/** Turns the pointer and keys on a map into selections and views. */

import { decimal } from "../format.js";
import { documentName, report } from "../report.js";
import { token } from "../theme.js";
import { hideTooltip, showTooltip } from "../tooltip.js";
import { clamp, enclosed, median, nearestDot, nearestLink, overlap } from "./geometry.js";
import { WHOLE } from "./map.js";
import { pickDocuments } from "./picking.js";

const CLOSEST = 64;
/** A pointer that moves less than this, in pixels, clicks. */
const SLACK = 4;
const ARROWS = { ArrowLeft: [1, 0], ArrowRight: [-1, 0], ArrowUp: [0, 1], ArrowDown: [0, -1] };

/** The view after zooming about a pixel, which stays where it is. */
export function zoomed(map, factor, at) {
  const zoom = clamp(map.view.zoom * factor, 1, CLOSEST);
  if (zoom === 1) return WHOLE;
  const share = 1 - map.view.zoom / zoom;
  const shift = [(map.width / 2 - at.x) * share, (map.height / 2 - at.y) * share];
  return { ...moved(map, ...shift), zoom };
}

/** The view after zooming, with the middle of these documents in the middle. */
export function zoomedOn(map, factor, documents) {
  const { x, y } = map.places;
  const drawn = documents.filter((doc) => !Number.isNaN(x[doc]));
  const view = zoomed(map, factor, { x: map.width / 2, y: map.height / 2 });
  if (factor < 1 || drawn.length === 0) return view;
  const [across, down] = [x, y].map((values) => median(drawn.map((doc) => values[doc])));
  return { ...moved(map, map.width / 2 - across, map.height / 2 - down), zoom: view.zoom };
}

const moved = ({ view, scale, reach }, across, down) => ({
  zoom: view.zoom,
  x: clamp(view.x - across / scale, -reach.x, reach.x),
  y: clamp(view.y - down / scale, -reach.y, reach.y),
});

/**
 * @param {import("./map.js").DocumentMap} map
 * @param {{tool: () => string, look: (view: object) => void, describe: (doc: number) => any[]}} host
 */
export function startGestures(map, host) {
  const { element } = map.chart;
  let trail = null;
  let dragged = false;

  map.chart.onPointer((x, y) => (trail && dragged ? null : thingAt(map, { x, y })), {
    hover(thing, event) {
      if (thing?.doc >= 0) showTooltip(event, ...host.describe(thing.doc));
      if (thing?.ends) showTooltip(event, thing.ends.map(documentName).join(" and "), thing.said);
    },
    click(thing, event) {
      if (dragged) return;
      if (thing?.caption) thing.caption.pick(event);
      else if (thing?.ends) pickDocuments(thing.ends, `joined by a line. ${thing.said}`, event);
      else pickDocuments(thing ? [thing.doc] : [], "picked on the map", event);
    },
  });

  const outline = () => {
    const [first, last] = [trail[0], trail.at(-1)];
    const box = [first, { x: last.x, y: first.y }, last, { x: first.x, y: last.y }];
    return host.tool() === "box" ? box : trail;
  };
  const endDrag = () => {
    trail = null;
    if (dragged) map.chart.fill({ lasso: [] });
  };
  element.addEventListener("pointerdown", (event) => {
    if (event.button !== 0) return;
    trail = [map.chart.locate(event)];
    dragged = false;
    element.setPointerCapture(event.pointerId);
  });
  element.addEventListener("pointermove", (event) => {
    if (!trail) return;
    const [at, last] = [map.chart.locate(event), trail.at(-1)];
    if (Math.hypot(at.x - last.x, at.y - last.y) < SLACK) return;
    dragged = true;
    trail.push(at);
    hideTooltip();
    if (host.tool() === "move") return host.look(moved(map, at.x - last.x, at.y - last.y));
    const [xs, ys] = ["x", "y"].map((axis) => outline().map((corner) => corner[axis]));
    map.chart.fill({ lasso: [{ xs, ys, fill: `${token("accent")}22`, stroke: token("accent") }] });
  });
  element.addEventListener("pointerup", (event) => {
    if (trail && dragged && host.tool() !== "move")
      pickDocuments(enclosed(map.places, outline()), "picked on the map", event);
    endDrag();
  });
  element.addEventListener("pointercancel", endDrag);

  // A plain wheel keeps scrolling the page. A pinch on a touchpad arrives as Ctrl and wheel.
  const onWheel = (event) => {
    if (!event.ctrlKey && !event.metaKey) return;
    event.preventDefault();
    host.look(zoomed(map, 2 ** clamp(-event.deltaY / 60, -0.5, 0.5), map.chart.locate(event)));
  };
  element.addEventListener("wheel", onWheel, { passive: false });
  element.tabIndex = 0;
  element.addEventListener("keydown", (event) => {
    if (!(event.key in ARROWS) || map.view.zoom === 1) return;
    event.preventDefault();
    host.look(moved(map, ...ARROWS[event.key].map((step) => step * 60)));
  });
}

function thingAt(map, at) {
  const spot = { left: at.x, right: at.x, top: at.y, bottom: at.y };
  const caption = map.captions.find((box) => overlap(box, spot))?.caption;
  if (caption) return { caption };
  const doc = nearestDot(map.places, at, map.radius + 3);
  if (doc >= 0) return { doc };
  const { links } = map.scene;
  const link = nearestLink(map.places, links, at, 2.5);
  if (link < 0) return null;
  const similarity = decimal(links.hundredths[link] / 100);
  return {
    ends: [links.a[link], links.b[link]],
    said: `Similarity ${similarity} in ${report.runs[map.run].name}`,
  };
}
