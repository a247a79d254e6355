// A piece of terrain that can be dragged about the table, or nudged with the keys.

import { svg } from "../dom.js";
import { drawPiece } from "../table/terrain.js";

/** @type {Record<string, Point>} */
const NUDGES = { ArrowLeft: [-1000, 0], ArrowRight: [1000, 0], ArrowUp: [0, -1000], ArrowDown: [0, 1000] };

/**
 * @param {Piece} piece
 * @param {Point} shift
 * @returns {Piece}
 */
function shifted(piece, [dx, dy]) {
  return { ...piece, outline: piece.outline.map(([x, y]) => [x + dx, y + dy]) };
}

/** The piece, moved so that its middle is at a point. @param {Piece} piece @param {Point} at */
export function centred(piece, at) {
  const [dx, dy] = at.map((goal, axis) => {
    const along = piece.outline.map((point) => point[axis]);
    return Math.round(goal - (Math.min(...along) + Math.max(...along)) / 2);
  });
  return shifted(piece, [dx, dy]);
}

/**
 * @param {Piece} piece
 * @param {Rect} table
 * @param {{moved: (piece: Piece) => void, removed: () => void, chosen: () => void}} tell
 */
export function movable(piece, table, tell) {
  const group = svg("g", { class: "movable", tabindex: 0, "aria-label": piece.name }, drawPiece(piece));
  /** @type {Point} */
  let shift = [0, 0];

  /** As far as the table's edges allow. @param {Point} wanted */
  function move(wanted) {
    const [x, y] = [table.right, table.bottom].map((edge, axis) => {
      const along = piece.outline.map((point) => point[axis]);
      return Math.round(Math.min(Math.max(wanted[axis], -Math.min(...along)), edge - Math.max(...along)));
    });
    shift = [x, y];
    group.setAttribute("transform", `translate(${shift})`);
  }

  /** @param {PointerEvent} start */
  function drag(start) {
    const [x, y] = shift;
    const scale = group.ownerSVGElement?.getScreenCTM()?.a ?? 1;
    /** @param {PointerEvent} now */
    function follow(now) {
      move([x + (now.clientX - start.clientX) / scale, y + (now.clientY - start.clientY) / scale]);
    }
    function drop() {
      group.removeEventListener("pointermove", follow);
      if (shift[0] !== x || shift[1] !== y) tell.moved(shifted(piece, shift));
    }
    group.setPointerCapture(start.pointerId);
    group.addEventListener("pointermove", follow);
    group.addEventListener("lostpointercapture", drop, { once: true });
    tell.chosen();
  }

  group.addEventListener("pointerdown", drag);
  group.addEventListener("focus", tell.chosen);
  group.addEventListener("dblclick", tell.removed);
  group.addEventListener("keydown", (event) => {
    const nudge = NUDGES[event.key];
    if (event.key === "Delete") tell.removed();
    if (!nudge) return;
    event.preventDefault();
    move([shift[0] + nudge[0], shift[1] + nudge[1]]);
    tell.moved(shifted(piece, shift));
  });
  return group;
}
