// Draws each game's table on its card, with the painters that a battle uses.

import { call, messageOf } from "../api.js";
import { svg } from "../dom.js";
import { ICONS } from "../table/icons.js";
import { drawCloth, drawPiece, middle } from "../table/terrain.js";

/**
 * @typedef {[side: Side, icon: string, at: Point, radius: number]} Base
 * @typedef {{table: Rect, terrain: Piece[], markers: Marker[], bases: Base[]}} Picture
 */

const COLOURS = { red: "#c23b30", blue: "#2b66b8" };
const BASES = {
  red: { fill: COLOURS.red, rim: "#1b1410", emblem: "#fff" },
  blue: { fill: "#e4eefb", rim: COLOURS.blue, emblem: "#173f78" },
};
const WIDEST_VIEW = 22_000;
const CLOSE = 7_000;
const SHAPE = 3 / 4;

/** @param {Base} base */
function drawBase([side, icon, [x, y], radius]) {
  const { fill, rim, emblem } = BASES[side];
  return svg(
    "g",
    { transform: `translate(${x} ${y}) scale(${radius / 11})` },
    svg("circle", { cx: 2, cy: 2.5, r: 11, fill: "#0006" }),
    svg("circle", { r: 10, fill, stroke: rim, "stroke-width": 2 }),
    svg("path", { d: ICONS[icon] ?? ICONS.sword, fill: emblem, transform: "scale(.8)" }),
  );
}

/** @param {Marker} marker */
function drawMarker({ at: [cx, cy], reach, owner }) {
  const colour = owner ? COLOURS[owner] : "#e6c675";
  return svg(
    "g",
    { fill: colour },
    svg("circle", { cx, cy, r: reach, "fill-opacity": 0.2, stroke: colour, "stroke-width": 80 }),
    svg("circle", { cx, cy, r: 450, stroke: "#f3ead6", "stroke-width": 120 }),
  );
}

/** The part of the table round the figures that have the most enemies near them. @param {Picture} picture */
function thickOfIt({ table, bases }) {
  const width = Math.min(WIDEST_VIEW, table.right);
  const height = width * SHAPE;
  /** @param {Base} one @param {Base} another */
  const areClose = ([, , [ax, ay]], [, , [bx, by]]) => Math.hypot(ax - bx, ay - by) < CLOSE;
  /** @param {Base} base */
  const enemiesOf = (base) => bases.filter((other) => other[0] !== base[0] && areClose(base, other));
  const busiest = bases.reduce((best, base) => (enemiesOf(base).length > enemiesOf(best).length ? base : best));
  const [x, y] = middle([busiest[2], middle(enemiesOf(busiest).map(([, , at]) => at))]);
  const left = Math.max(0, Math.min(x - width / 2, table.right - width));
  const top = Math.max(0, Math.min(y - height / 2, table.bottom - height));
  return [left, top, width, height];
}

/** Each picture has a shadow tree, since the cloth's ids must be its own. @param {Element} place @param {Picture} picture */
function draw(place, picture) {
  const frame = { width: "100%", height: "100%", display: "block", preserveAspectRatio: "xMidYMid slice" };
  const drawing = svg(
    "svg",
    { ...frame, viewBox: thickOfIt(picture).join(" ") },
    ...drawCloth(picture.table),
    ...picture.terrain.map(drawPiece),
    ...picture.markers.filter(({ reach }) => reach > 0).map(drawMarker),
    ...picture.bases.map(drawBase),
  );
  place.attachShadow({ mode: "closed" }).append(drawing);
}

/** If the server is away, the cards keep their plain green cloth. */
export async function drawPictures() {
  /** @type {Record<string, Picture>} */
  const pictures = await call("pictures").catch((error) => messageOf(error) && {});
  for (const place of document.querySelectorAll("[data-picture]")) {
    const picture = pictures[place.getAttribute("data-picture") ?? ""];
    if (picture) draw(place, picture);
  }
}
