/** Two linked maps with their buttons and legends (views/maps.html). */

import { el, fill, find } from "../dom.js";
import { documentLabel, documentName, runName } from "../report.js";
import { selectedDocuments } from "../selection.js";
import { state } from "../state.js";
import { startGestures, zoomedOn } from "./gestures.js";
import { drawLegend } from "./legend.js";
import { DocumentMap, WHOLE } from "./map.js";
import { addNeighbours } from "./picking.js";

export const SIDES = ["first", "second"];

export class Maps {
  tool = "lasso";
  /** Whether both maps have one layout, and so zoom and move together. */
  together = false;

  /** @param {(run: number, doc: number) => string} describe a line for a document's tooltip */
  static async open(section, name, describe) {
    const pair = new Maps();
    pair.section = section;
    pair.describe = describe;
    pair.maps = await Promise.all(
      SIDES.map((side) => DocumentMap.open(section, `${side}-${name}`)),
    );
    for (const [side, map] of pair.maps.entries())
      pair.connect(map, find(section, `${SIDES[side]}-side`));
    const tools = section.querySelectorAll("[data-tool]");
    for (const button of tools) {
      button.addEventListener("click", () => {
        pair.tool = button.dataset.tool;
        section.querySelector(".maps").dataset.chosenTool = pair.tool;
        for (const other of tools) other.setAttribute("aria-pressed", other === button);
      });
    }
    return pair;
  }

  connect(map, root) {
    map.root = root;
    let waiting = false;
    const look = (view) => {
      const moved = this.together ? this.maps : [map];
      for (const each of moved) each.view = view;
      if (waiting) return;
      waiting = true;
      requestAnimationFrame(() => {
        waiting = false;
        for (const each of moved) each.draw();
      });
    };
    const describe = (doc) => [
      [documentName(doc), documentLabel(doc)].filter(Boolean).join(" · "),
      ...state.pair.map((run) => [runName(run), " ", this.describe(run, doc)]),
    ];
    startGestures(map, { tool: () => this.tool, look, describe });
    for (const button of root.querySelectorAll("[data-zoom]")) {
      const factor = Number(button.dataset.zoom);
      button.addEventListener("click", () => look(zoomedOn(map, factor, selectedDocuments())));
    }
    find(root, "neighbours").addEventListener("click", () =>
      addNeighbours(map.scene.links, map.run),
    );
  }

  /**
   * @param {{scene: ?import("./map.js").Scene, title: string, lacking?: string}[]} sides
   * @param {import("./colourings.js").Colouring[]} colourings one a side; the same object twice
   *   gets one legend
   */
  show(sides, colourings, together = false) {
    this.together = together;
    for (const [side, map] of this.maps.entries()) {
      const { scene = null, title, lacking } = sides[side] ?? {};
      Object.assign(map, { scene, run: state.pair[side], view: WHOLE, places: null });
      map.root.hidden = !sides[side];
      if (!sides[side]) continue;
      fill(find(map.root, "title"), runName(map.run), " ", el("span.note", {}, title));
      fill(find(map.root, "lacking"), lacking).hidden = !lacking;
      for (const part of [map.root.querySelector(".chart"), find(map.root, "buttons")])
        part.hidden = !scene;
    }
    this.colour(colourings);
    for (const map of this.maps) map.draw();
  }

  colour(colourings) {
    const shared = colourings.every((colouring) => colouring === colourings[0]);
    const drawn = this.maps.some(({ scene }) => scene);
    drawLegend(find(this.section, "legend"), shared && drawn && colourings[0]);
    for (const [side, map] of this.maps.entries()) {
      map.colourOf = colourings[side]?.colourOf;
      drawLegend(find(map.root, "own-legend"), !shared && map.scene && colourings[side]);
    }
    this.paint();
  }

  paint() {
    const nothing = selectedDocuments().length === 0;
    for (const map of this.maps) {
      find(map.root, "neighbours").hidden = nothing || !map.scene?.links.a.length;
      map.paint();
    }
  }
}
