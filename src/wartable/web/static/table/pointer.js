// Tells clicks, drags, long presses, pans and pinches apart, for a mouse or fingers.

import { preventFlings } from "../dom.js";
import { LONG_PRESS } from "../panels/tips.js";

/** In pixels: how far a press may stray and still be a click, and how near to a base it must be to be on it. */
const MOUSE = { stray: 4, near: 4 };
const FINGER = { stray: 9, near: 20 };

/** @param {PointerEvent} event */
const handOf = (event) => (event.pointerType === "touch" ? FINGER : MOUSE);

/** @type {(a: PointerEvent, b: PointerEvent) => number} */
const apart = (a, b) => Math.hypot(a.clientX - b.clientX, a.clientY - b.clientY);

/**
 * @typedef {object} Handlers
 * @property {(press: Press) => void} click
 * @property {NonNullable<Tool["grab"]>} grab
 * @property {(at: Point) => void} hover
 * @property {() => void} drop
 * @property {(press: Press, event: PointerEvent) => void} explain
 */

/**
 * The other mouse buttons, and two fingers, always pan.
 * @param {SVGSVGElement} table
 * @param {import("./board.js").Board} board
 * @param {import("./camera.js").Camera} camera
 * @param {Handlers} handlers
 */
export function followPointer(table, board, camera, handlers) {
  /** @type {Map<number, PointerEvent>} */
  const down = new Map();
  /** @type {{press: Press, start: PointerEvent, dragged: boolean, held: boolean, follow: ((at: Point) => void) | null} | null} */
  let gesture = null;
  let holding = 0;

  /** @param {PointerEvent} event @returns {Press} */
  function pressOf(event) {
    const at = camera.at(event);
    return { at, ...board.figureNear(at, handOf(event).near * camera.pixel), shift: event.shiftKey };
  }

  function letGo() {
    clearTimeout(holding);
    if (gesture?.follow) handlers.drop();
    gesture = null;
  }

  table.addEventListener("pointerdown", (event) => {
    letGo();
    if (event.isPrimary) down.clear();
    down.set(event.pointerId, event);
    table.setPointerCapture(event.pointerId);
    if (down.size > 1) return;
    const begun = { press: pressOf(event), start: event, dragged: event.button !== 0, held: false, follow: null };
    gesture = begun;
    if (event.pointerType === "mouse") return;
    holding = setTimeout(() => {
      begun.held = true;
      handlers.explain(begun.press, event);
    }, LONG_PRESS);
  });

  /** @param {PointerEvent} moved @param {PointerEvent} before */
  function pinch(moved, before) {
    const still = [...down.values()].find((other) => other.pointerId !== moved.pointerId);
    if (!still) return camera.pan(camera.at(before), camera.at(moved));
    /** @param {PointerEvent} one */
    const between = (one) => ({
      clientX: (one.clientX + still.clientX) / 2,
      clientY: (one.clientY + still.clientY) / 2,
    });
    const grabbed = camera.at(between(before));
    camera.zoom(Math.max(1, apart(moved, still)) / Math.max(1, apart(before, still)), grabbed);
    camera.pan(grabbed, camera.at(between(moved)));
  }

  table.addEventListener("pointermove", (event) => {
    const before = down.get(event.pointerId);
    if (!before) {
      handlers.hover(camera.at(event));
      return handlers.explain(pressOf(event), event);
    }
    down.set(event.pointerId, event);
    if (!gesture) return pinch(event, before);
    if (!gesture.dragged) {
      if (apart(event, gesture.start) < handOf(event).stray) return;
      clearTimeout(holding);
      gesture.dragged = true;
      gesture.follow = handlers.grab(gesture.press);
    }
    if (gesture.follow) gesture.follow(camera.at(event));
    else camera.pan(gesture.press.at, camera.at(event));
  });

  /** @param {PointerEvent} event */
  function release(event) {
    down.delete(event.pointerId);
    if (gesture && !gesture.dragged && !gesture.held && event.type === "pointerup") handlers.click(gesture.press);
    letGo();
  }
  table.addEventListener("pointerup", release);
  table.addEventListener("pointercancel", release);
  preventFlings(table);
  table.addEventListener("contextmenu", (event) => event.preventDefault());

  table.addEventListener(
    "wheel",
    (event) => {
      event.preventDefault();
      camera.zoom(Math.exp(-event.deltaY * (event.deltaMode ? 0.05 : 0.0015)), camera.at(event));
    },
    { passive: false },
  );
}
