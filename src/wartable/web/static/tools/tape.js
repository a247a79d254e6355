// The tape measure. From or to a figure, it measures from the edge of the base.

import { fill, html, svg } from "../dom.js";
import { lengthText } from "../lengths.js";
import { between } from "../table/terrain.js";

/**
 * @param {import("../table/board.js").Board} board
 * @returns {Tool}
 */
export function tapeTool(board) {
  const reading = html("output", {}, "Drag between two points or figures, or click one and then the other.");
  /** @type {Point | null} */
  let pinned = null;

  /** @param {Point} point */
  function end(point) {
    const found = board.standing.find(({ figure }) => figure.id === board.figureAt(point));
    return { at: found?.at ?? point, radius: found?.figure.radius ?? 0 };
  }

  /** @param {Point} from @param {Point} to */
  function measure(from, to) {
    const [a, b] = [end(from), end(to)];
    const apart = Math.hypot(a.at[0] - b.at[0], a.at[1] - b.at[1]) || 1;
    const [[x1, y1], [x2, y2]] = [between(a.at, b.at, a.radius / apart), between(b.at, a.at, b.radius / apart)];
    reading.textContent = lengthText(Math.max(0, apart - a.radius - b.radius));
    const line = svg("line", { class: "tape", x1, y1, x2, y2 });
    fill(board.overlay, line, board.tag(between(a.at, b.at, 0.5), reading.textContent));
  }

  return {
    panel: html("div", { class: "tool" }, reading),
    grab: (press) => (to) => measure(press.at, to),
    hover: (at) => pinned && measure(pinned, at),
    click: ({ at }) => {
      measure(pinned ?? at, at);
      pinned = pinned ? null : at;
      return true;
    },
  };
}
