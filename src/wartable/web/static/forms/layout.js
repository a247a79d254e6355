// The table before a battle: its size, and terrain that can be dragged about.

import { call, messageOf } from "../api.js";
import { fill, find, svg } from "../dom.js";
import { box, drawMarker } from "../table/board.js";
import { drawCloth, drawPiece } from "../table/terrain.js";
import { chosenSeed, field, RULES } from "./fields.js";

const MARGIN = 900;
/** @type {Record<string, Point>} */
const NUDGES = { ArrowLeft: [-1000, 0], ArrowRight: [1000, 0], ArrowUp: [0, -1000], ArrowDown: [0, 1000] };

/** @typedef {{table: Rect, zones: Rect[], markers: Point[], pieces: Piece[]}} Scenario */

/**
 * Returns a function that gives the layout, or null if the table has not been looked at.
 * @param {() => unknown} scenarioName
 */
export function layoutEditor(scenarioName) {
  const panel = find("#layout", HTMLDetailsElement);
  const picture = find("svg", SVGSVGElement, panel);
  const sizes = [field("width"), field("depth")];
  /** @type {{seed: number, size: number[] | null, shifts: Record<number, Point | null>} | null} */
  let layout = null;

  /** @param {Piece} piece @param {number} index @param {Rect} table */
  function movable(piece, index, table) {
    const group = svg("g", { class: "movable", tabindex: 0, "aria-label": piece.name }, drawPiece(piece));
    /** @type {Point} */
    let shift = [0, 0];
    /** @param {number[]} wanted */
    function move(wanted) {
      const [x, y] = [table.right, table.bottom].map((edge, axis) => {
        const along = piece.outline.map((point) => point[axis]);
        return Math.round(Math.min(Math.max(wanted[axis], -Math.min(...along)), edge - Math.max(...along)));
      });
      shift = [x, y];
      if (layout) layout.shifts[index] = shift;
      group.setAttribute("transform", `translate(${shift})`);
    }
    function remove() {
      if (layout) layout.shifts[index] = null;
      group.remove();
    }
    group.addEventListener("pointerdown", (start) => {
      const [[x, y], scale] = [shift, picture.getScreenCTM()?.a ?? 1];
      group.setPointerCapture(start.pointerId);
      group.onpointermove = (now) =>
        move([x + (now.clientX - start.clientX) / scale, y + (now.clientY - start.clientY) / scale]);
    });
    group.addEventListener("lostpointercapture", () => {
      group.onpointermove = null;
    });
    group.addEventListener("dblclick", remove);
    group.addEventListener("keydown", (event) => {
      const nudge = NUDGES[event.key];
      if (event.key === "Delete") remove();
      if (!nudge) return;
      event.preventDefault();
      move([shift[0] + nudge[0], shift[1] + nudge[1]]);
    });
    return group;
  }

  /** @param {number[] | null} size @param {number | null} seed */
  async function lay(size, seed) {
    const wanted = { seed: seed ?? Math.floor(Math.random() * 1e9), size, shifts: {} };
    const problem = find(".problem", HTMLElement, panel);
    try {
      /** @type {{scenario: Scenario, fixed: number}} */
      const { scenario, fixed } = await call("tables", { rules: RULES, scenario: scenarioName(), layout: wanted });
      const { table, zones, markers, pieces } = scenario;
      layout = wanted;
      problem.textContent = "";
      [sizes[0].value, sizes[1].value] = [String(table.right / 1000), String(table.bottom / 1000)];
      for (const input of sizes) input.disabled = fixed > 0;
      picture.setAttribute(
        "viewBox",
        [-MARGIN, -MARGIN, table.right + 2 * MARGIN, table.bottom + 2 * MARGIN].join(" "),
      );
      fill(
        picture,
        ...drawCloth(table),
        ...zones.map((zone) => svg("rect", { class: "zone", ...box(zone) })),
        ...pieces.map((piece, index) => (index < fixed ? drawPiece(piece) : movable(piece, index, table))),
        ...markers.map((at, index) => drawMarker({ at, reach: 0, owner: null, kind: "objective" }, String(index + 1))),
      );
    } catch (error) {
      problem.textContent = messageOf(error);
    }
  }

  const size = () => sizes.map((input) => Number(input.value));
  panel.addEventListener("toggle", () => layout || lay(null, chosenSeed()));
  find("#scatter", HTMLElement).addEventListener("click", () => lay(size(), null));
  for (const input of sizes) input.addEventListener("change", () => lay(size(), layout?.seed ?? null));
  find(".scenarios", HTMLElement).addEventListener("change", () => layout && lay(null, layout.seed));
  return () => layout;
}
