// A small picture of a scenario's table: its zones, its fixed markers and its fixed terrain.

import { svg } from "../dom.js";
import { drawAreas, drawZone } from "./board.js";
import { drawMarker } from "./markers.js";
import { drawCloth, drawPiece } from "./terrain.js";

const MARGIN = 900;

/** What a picture shows: the table, and its frame. @param {Rect} table */
export function frameOf({ right, bottom }) {
  return [-MARGIN, -MARGIN, right + 2 * MARGIN, bottom + 2 * MARGIN].join(" ");
}

/** A zone that no side has yet is told from the other by its place. @param {Area} area @param {number} index */
const inkOf = ({ side }, index) => side ?? (index ? "second" : "first");

/** A narrow zone has its name along its length. @param {Area} area @param {Rect} table */
export function drawName({ name, at, zone }, table) {
  const size = Math.max(table.right, table.bottom) / 26;
  const half = name.length * size * 0.3;
  const isNarrow = Math.min(at[0], table.right - at[0]) < half && zone.bottom - zone.top > 2 * half;
  const transform = `translate(${at})${isNarrow ? " rotate(-90)" : ""}`;
  return svg("text", { class: "area-name", transform, "font-size": size }, name);
}

/** @param {Point} at @param {number} index */
export function drawNumbered(at, index) {
  return drawMarker({ at, reach: 0, owner: null, kind: "objective" }, index + 1);
}

/** @param {Brief} brief */
export function diagram({ title, table, zones, exits, goals, markers, pieces }) {
  return svg(
    "svg",
    { class: "diagram", role: "img", "aria-label": `The table for ${title}`, viewBox: frameOf(table) },
    ...drawCloth(table),
    ...pieces.map(drawPiece),
    ...zones.map((area, index) => drawZone(area.zone, `zone ${inkOf(area, index)}`)),
    ...drawAreas({ table, goals, exits }),
    ...zones.map((area) => drawName(area, table)),
    ...markers.map(drawNumbered),
  );
}
