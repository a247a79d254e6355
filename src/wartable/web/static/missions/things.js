// The things that lie on a mission's table: the shapes of its zones, its markers and its terrain. Lengths are in inches.

/** @typedef {{list: "markers" | "pieces" | 0 | 1, index: number}} Thing A zone's list is the zone's number. */

const INCH = 1000;

/** @param {number} length */
const tidy = (length) => Math.round(length * 1000) / 1000;
/** @param {number} length @param {number} most */
const within = (length, most) => Math.min(Math.max(length, 0), most);

/** @param {Point} point @returns {Point} */
export const fine = ([x, y]) => [Math.round(x * INCH), Math.round(y * INCH)];
/** @param {Point} point @returns {Point} */
export const coarse = ([x, y]) => [x / INCH, y / INCH];

/** The nearest whole inch on the table. @param {Point} point @param {Point} table @returns {Point} */
export function snapped([x, y], [width, depth]) {
  return [within(Math.round(x), width), within(Math.round(y), depth)];
}

/** @param {MissionPlan} plan @param {Thing["list"]} list @returns {unknown[]} */
export function listOf(plan, list) {
  return typeof list === "number" ? plan.zones[list] : plan[list];
}

/** @param {MissionPlan} plan @param {Thing} thing @returns {ZoneShape | null} */
export function shapeOf(plan, { list, index }) {
  return typeof list === "number" ? plan.zones[list][index] : null;
}

/** A box is given by two corners, and a circle by its centre. @param {ZoneShape} shape @returns {Point[]} */
function pointsOfShape({ box, circle, polygon }) {
  if (box) return [0, 2].map((at) => [box[at], box[at + 1]]);
  return circle ? [[circle[0], circle[1]]] : (polygon ?? []);
}

/** @param {ZoneShape} shape @param {Point[]} points @returns {ZoneShape} */
function shapeAt(shape, points) {
  const [[x, y], [farX, farY] = [x, y]] = points;
  if (shape.box) return { ...shape, box: [Math.min(x, farX), Math.min(y, farY), Math.max(x, farX), Math.max(y, farY)] };
  return shape.circle ? { ...shape, circle: [x, y, shape.circle[2]] } : { ...shape, polygon: points };
}

/** @param {MissionPlan} plan @param {Thing} thing @returns {Point[]} */
export function pointsOf(plan, { list, index }) {
  if (list === "markers") return [plan.markers[index]];
  return list === "pieces" ? plan.pieces[index].outline : pointsOfShape(plan.zones[list][index]);
}

/** @param {MissionPlan} plan @param {Thing} thing @param {Point[]} wanted */
export function setPoints(plan, { list, index }, wanted) {
  /** @type {Point[]} */
  const points = wanted.map(([x, y]) => [tidy(within(x, plan.table[0])), tidy(within(y, plan.table[1]))]);
  if (list === "markers") plan.markers[index] = points[0];
  else if (list === "pieces") plan.pieces[index].outline = points;
  else plan.zones[list][index] = shapeAt(plan.zones[list][index], points);
}

/** The middle of the box round some points. @param {Point[]} points @returns {Point} */
export function middleOf(points) {
  const [x, y] = [0, 1].map((axis) => {
    const along = points.map((point) => point[axis]);
    return tidy((Math.min(...along) + Math.max(...along)) / 2);
  });
  return [x, y];
}

/** As far as the table's edges allow. @param {Point[]} points @param {Point} shift @param {Point} table @returns {Point[]} */
export function shifted(points, shift, table) {
  const [dx, dy] = table.map((edge, axis) => {
    const along = points.map((point) => point[axis]);
    return Math.min(Math.max(shift[axis], -Math.min(...along)), edge - Math.max(...along));
  });
  return points.map(([x, y]) => [x + dx, y + dy]);
}

/** Turned and enlarged about their middle. @param {Point[]} points @param {number} degrees @returns {Point[]} */
export function spun(points, degrees, scale = 1) {
  const [x, y] = middleOf(points);
  const [cos, sin] = [Math.cos, Math.sin].map((part) => scale * part((degrees * Math.PI) / 180));
  return points.map(([px, py]) => [x + (px - x) * cos - (py - y) * sin, y + (px - x) * sin + (py - y) * cos]);
}

/** A zone turned half a circle about the middle of the table. @param {ZoneShape[]} zone @param {Point} table */
export function twinOf(zone, [width, depth]) {
  /** @param {Point} point @returns {Point} */
  const opposite = ([x, y]) => [tidy(width - x), tidy(depth - y)];
  return zone.map((shape) => shapeAt(shape, pointsOfShape(shape).map(opposite)));
}

/** @param {MissionPlan} plan */
export function areTwins({ zones, table }) {
  return JSON.stringify(twinOf(zones[0], table)) === JSON.stringify(zones[1]);
}

/** Zones and markers keep their places in proportion, and pieces their size too. @param {MissionPlan} plan @param {Point} table */
export function resize(plan, table) {
  const twins = areTwins(plan);
  const [across, down] = table.map((length, axis) => length / plan.table[axis]);
  const [width, depth] = plan.table;
  /** @param {Point} point @returns {Point} */
  const stretched = ([x, y]) => [
    x === width ? table[0] : Math.round(2 * x * across) / 2,
    y === depth ? table[1] : Math.round(2 * y * down) / 2,
  ];
  plan.table = table;
  plan.zones = plan.zones.map((zone) => zone.map((shape) => shapeAt(shape, pointsOfShape(shape).map(stretched))));
  if (twins) plan.zones[1] = twinOf(plan.zones[0], table);
  plan.markers = plan.markers.map(stretched);
  for (const [index, { outline }] of plan.pieces.entries()) {
    const [x, y] = middleOf(outline);
    setPoints(plan, { list: "pieces", index }, shifted(outline, [x * across - x, y * down - y], table));
  }
}

/** A pack may leave lists out, and write a plain zone as four numbers. @param {any} table @returns {MissionPlan} */
export function planOf(table) {
  const zones = table.zones.map((/** @type {any[]} */ zone) => (typeof zone[0] === "number" ? [{ box: zone }] : zone));
  return { markers: [], pieces: [], ...table, zones };
}
