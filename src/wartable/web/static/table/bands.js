// Bands that show how far some bases can move or shoot.

import { svg } from "../dom.js";
import { lengthText } from "../lengths.js";
import { circle } from "./board.js";
import { middle } from "./terrain.js";

const EDGE = 130;
const NAME_ANGLE = 0.45;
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
 * A lit band for each pace, named at its edge.
 * @param {Circle[]} bases
 * @param {Reach[]} paces
 * @param {Rect} table
 */
export function paceBands(bases, paces, table) {
  const [middleX, middleY] = middle(bases.map(({ at }) => at));
  return paces.flatMap((pace, index) => {
    // Each name lies at another angle, so that those of narrow bands stay apart.
    const across = Math.cos(index * NAME_ANGLE) * (middleX > table.right / 2 ? -1 : 1);
    const along = Math.sin(index * NAME_ANGLE) * (middleY > table.bottom / 2 ? -1 : 1);
    /** @param {Circle} base */
    const lead = ({ at, radius }) => at[0] * across + at[1] * along + radius;
    const [{ at, radius }] = bases.toSorted((a, b) => lead(b) - lead(a));
    const x = at[0] + across * (radius + pace.length);
    const y = at[1] + along * (radius + pace.length);
    return [
      svg("g", { class: "pace" }, ...discs(bases, pace.length)),
      svg("g", { class: "pace-edge" }, bandEdge(bases, pace)),
      svg("text", { class: "band-name", x, y }, `${pace.label} ${lengthText(pace.length)}`),
    ];
  });
}
