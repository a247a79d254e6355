// The table by keyboard: a cursor that moves, jumps to figures and clicks.

import { svg } from "../dom.js";
import { around } from "./camera.js";

/** @type {Record<string, Point>} */
const STEPS = { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, -1], ArrowDown: [0, 1] };
/** @type {Record<string, number>} */
const ZOOMS = { "+": 1.5, "=": 1.5, "-": 0.667, 0: 0 };

/**
 * @param {SVGSVGElement} table
 * @param {import("./board.js").Board} board
 * @param {import("./camera.js").Camera} camera
 * @param {{click: (press: Press) => void, hover: (at: Point) => void}} handlers
 */
export function followKeys(table, board, camera, handlers) {
  const cursor = svg("path", { class: "cursor", d: "M-1200 0h800m800 0h800M0-1200v800m0 800v800" });
  /** @type {Point | null} */
  let at = null;

  /** @param {Point} point */
  function put(point) {
    at = point;
    cursor.setAttribute("transform", `translate(${at})`);
    table.append(cursor);
    camera.reveal(around([{ at, radius: 1000 }]));
    handlers.hover(at);
  }

  /** Those that the prompt is about come first. @param {number} way */
  function jump(way) {
    const idle = (/** @type {SVGElement} */ element) => Number(!element.matches(".offered, .active"));
    const figures = board.standing.toSorted((a, b) => idle(a.element) - idle(b.element));
    const index = figures.findIndex(({ figure }) => at && figure.id === board.figureAt(at));
    const next = figures.at(index < 0 ? 0 : (index + way) % figures.length);
    if (next) put(next.at);
  }

  table.addEventListener("pointerdown", () => cursor.remove());
  table.addEventListener("keydown", (event) => {
    if (event.ctrlKey || event.metaKey || event.altKey) return;
    const { x, y, width, height } = table.viewBox.baseVal;
    /** @type {Point} */
    const here = at ?? [Math.round(x + width / 2), Math.round(y + height / 2)];
    const [step, key, stride] = [STEPS[event.key], event.key.toLowerCase(), event.shiftKey ? 200 : 1000];
    if (step) put([here[0] + step[0] * stride, here[1] + step[1] * stride]);
    else if (key === "n" || key === "p") jump(key === "n" ? 1 : -1);
    else if (key === " ")
      handlers.click({ at: here, figure: board.figureAt(here), ghost: false, shift: event.shiftKey });
    else if (key in ZOOMS) camera.zoom(ZOOMS[key], here);
    else return;
    event.preventDefault();
  });
}
