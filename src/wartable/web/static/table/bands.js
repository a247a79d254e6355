// Bands that show how far some bases can move or shoot.

import { svg } from "../dom.js";
import { lengthText } from "../lengths.js";
import { circle } from "./board.js";

const EDGE = 130;
const SPOTS = 16;
let masks = 0;

/**
 * The edge of the ground that lies within a length of any of some bases.
 * @param {Circle[]} bases
 * @param {Reach} reach
 */
export function bandEdge(bases, { length, kind }) {
  const id = `band-${masks++}`;
  const outer = svg("g", { fill: "#fff" }, ...discs(bases, length));
  const inner = svg("g", { fill: "#000" }, ...discs(bases, length - EDGE));
  return svg(
    "g",
    { class: kind },
    svg("mask", { id }, outer, inner),
    svg("g", { mask: `url(#${id})` }, ...discs(bases, length)),
  );
}

/** @param {Circle[]} bases @param {number} length */
function discs(bases, length) {
  return bases.map(({ at, radius }) => circle({ at, radius: radius + length }));
}

/**
 * The spot on a band's edge that is farthest from what is `taken`, and on the table.
 * @param {Circle[]} bases
 * @param {number} length
 * @param {Point[]} taken
 * @param {Rect} table
 * @returns {Point}
 */
function clearSpot(bases, length, taken, table) {
  const spots = Array.from({ length: SPOTS }, (_, index) => {
    const across = Math.cos((2 * Math.PI * index) / SPOTS);
    const along = Math.sin((2 * Math.PI * index) / SPOTS);
    /** @param {Circle} base */
    const lead = ({ at, radius }) => at[0] * across + at[1] * along + radius;
    const [{ at, radius }] = bases.toSorted((a, b) => lead(b) - lead(a));
    const x = at[0] + across * (radius + length);
    const y = at[1] + along * (radius + length);
    const edges = [x, table.right - x, 3 * y, 3 * (table.bottom - y)];
    return { x, y, room: Math.min(...edges, ...taken.map((point) => Math.hypot((point[0] - x) / 2, point[1] - y))) };
  });
  const [{ x, y }] = spots.toSorted((a, b) => b.room - a.room);
  return [x, y];
}

/**
 * A lit band for each pace, named at its edge.
 * @param {Circle[]} bases
 * @param {Reach[]} paces
 * @param {View} view
 */
export function paceBands(bases, paces, view) {
  const taken = view.figures.flatMap(({ status, at }) => (status === "table" && at ? [at] : []));
  return paces.flatMap((pace) => {
    const [x, y] = clearSpot(bases, pace.length, taken, view.table);
    taken.push([x, y]);
    return [
      svg("g", { class: "pace" }, ...discs(bases, pace.length)),
      svg("g", { class: "pace-edge" }, bandEdge(bases, pace)),
      svg("text", { class: "band-name", x, y }, `${pace.label} ${lengthText(pace.length)}`),
    ];
  });
}
