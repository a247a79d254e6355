// Draws the table of a mission that is being edited.

import { svg } from "../dom.js";
import { drawNumbered } from "../table/diagram.js";
import { drawPiece } from "../table/terrain.js";
import { fine, pointsOf, shapeOf } from "./things.js";

/** @typedef {import("./things.js").Thing} Thing */

const ZONE_NAMES = ["First zone", "Second zone"];
const INKS = ["first", "second"];

/** @param {ZoneShape} shape @param {import("../dom.js").Attributes} attributes */
export function drawShape({ box, circle, polygon = [] }, attributes) {
  const [x, y, far, low] = (box ?? circle ?? []).map((length) => 1000 * length);
  if (box) return svg("rect", { x, y, width: far - x, height: low - y, ...attributes });
  if (circle) return svg("circle", { cx: x, cy: y, r: far, ...attributes });
  return svg("polygon", { points: polygon.map(fine).join(" "), ...attributes });
}

/** What a zone covers: its parts, less its holes. @param {MissionPlan} plan @param {number} number */
function drawCover({ zones, table }, number) {
  const [width, height] = fine(table);
  const ordered = zones[number].toSorted((a, b) => Number(a.hole ?? 0) - Number(b.hole ?? 0));
  const shapes = ordered.map((shape) => drawShape(shape, { fill: shape.hole ? "#000" : "#fff" }));
  const cover = svg("rect", { class: `cover ${INKS[number]}`, width, height, mask: `url(#cover-${number})` });
  return svg("g", {}, svg("mask", { id: `cover-${number}` }, ...shapes), cover);
}

/** @param {MissionPlan} plan @param {Thing} thing @param {Piece[]} spares */
export function nameOf(plan, thing, spares) {
  const { list, index } = thing;
  if (list === "markers") return `Marker ${index + 1}`;
  if (list === "pieces") return spares.find(({ kind }) => kind === plan.pieces[index].kind)?.name ?? "Terrain";
  const { box, circle, hole } = plan.zones[list][index];
  return `${ZONE_NAMES[list]}: ${box ? "box" : circle ? "circle" : "polygon"}${hole ? ", cut out" : ""}`;
}

/** The points by which a zone's shape can be pulled. @param {MissionPlan} plan @param {Thing} thing @returns {Point[]} */
function handlesOf(plan, thing) {
  const shape = shapeOf(plan, thing);
  if (!shape?.circle) return shape ? pointsOf(plan, thing) : [];
  const [x, y, radius] = shape.circle;
  return [[x + radius <= plan.table[0] ? x + radius : x - radius, y]];
}

/**
 * @param {MissionPlan} plan
 * @param {Thing | null} chosen
 * @param {Piece[]} spares
 * @param {number} pixel the length on the table of one pixel on the screen
 */
export function sketch(plan, chosen, spares, pixel) {
  /** @param {Thing["list"]} list @param {number} index @param {SVGElement} picture */
  function thing(list, index, picture) {
    const isChosen = chosen?.list === list && chosen.index === index;
    const marks = { class: `thing${isChosen ? " chosen" : ""}`, "data-list": list, "data-index": index };
    const label = nameOf(plan, { list, index }, spares);
    return svg("g", { ...marks, tabindex: 0, role: "button", "aria-label": label }, picture);
  }
  /** @param {0 | 1} number */
  const outlines = (number) =>
    plan.zones[number].map((shape, index) =>
      thing(number, index, drawShape(shape, { class: `outline ${INKS[number]}${shape.hole ? " hole" : ""}` })),
    );
  /** @param {Point} at @param {number} index */
  function handle(at, index) {
    const parts = [
      svg("circle", { r: 20 * pixel, fill: "transparent" }),
      svg("circle", { r: 7 * pixel, class: "knob" }),
    ];
    return svg("g", { class: "handle", "data-handle": index, transform: `translate(${fine(at)})` }, ...parts);
  }
  /** @param {Point} at @param {number} index */
  function marker(at, index) {
    const [cx, cy] = fine(at);
    return svg("g", {}, svg("circle", { cx, cy, r: 18 * pixel, fill: "transparent" }), drawNumbered([cx, cy], index));
  }
  const pieces = plan.pieces.map(({ kind, outline }, index) => {
    const name = nameOf(plan, { list: "pieces", index }, spares);
    return thing("pieces", index, drawPiece({ ...spares[0], kind, name, outline: outline.map(fine) }));
  });
  return [
    svg("g", { "clip-path": "url(#cloth)" }, drawCover(plan, 0), drawCover(plan, 1), ...outlines(0), ...outlines(1)),
    ...pieces,
    ...plan.markers.map((at, index) => thing("markers", index, marker(at, index))),
    ...(chosen ? handlesOf(plan, chosen).map(handle) : []),
  ];
}

/** A line every foot. @param {Point} table */
export function drawGrid([width, depth]) {
  /** @param {number} length */
  const feet = (length) => Array.from({ length: Math.ceil(length / 12) - 1 }, (_, foot) => 12_000 * (foot + 1));
  const lines = [
    ...feet(width).map((x) => `M${x},0v${1000 * depth}`),
    ...feet(depth).map((y) => `M0,${y}h${1000 * width}`),
  ];
  return svg("path", { class: "grid", d: lines.join("") });
}
