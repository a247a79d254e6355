// The controls of the thing that is chosen on the table: its measurements, and what else can be done to it.

import { button, html } from "../dom.js";
import { middleOf, pointsOf, setPoints, shapeOf, shifted, spun } from "./things.js";

/** @typedef {import("./things.js").Thing} Thing */
/** @typedef {(change: (plan: MissionPlan) => void) => void} Edit */

/** @param {string} label @param {number} value @param {(value: number) => void} take */
function length(label, value, take) {
  const input = html("input", { type: "number", min: 0, max: 240, step: "any", value, required: true });
  input.addEventListener("change", () => input.reportValidity() && take(input.valueAsNumber));
  return html("label", {}, label, input);
}

/** @param {ZoneShape | null} shape @param {number} index */
function labelsOf(shape, index) {
  if (shape?.box) return index ? ["Right", "Bottom"] : ["Left", "Top"];
  return shape?.polygon ? [`${index + 1}: across`, "down"] : ["Across", "Down"];
}

/** @param {MissionPlan} plan @param {Thing} thing @param {Edit} edit */
function ofPiece(plan, thing, edit) {
  /** @param {(points: Point[]) => Point[]} moved */
  const reshape = (moved) =>
    edit((now) => setPoints(now, thing, shifted(moved(pointsOf(now, thing)), [0, 0], now.table)));
  /** @param {number} axis @param {number} value */
  const centre = (axis, value) =>
    reshape((points) => {
      const shift = value - middleOf(points)[axis];
      return shifted(points, axis ? [0, shift] : [shift, 0], plan.table);
    });
  const middle = middleOf(pointsOf(plan, thing));
  return [
    ...labelsOf(null, 0).map((label, axis) => length(label, middle[axis], (value) => centre(axis, value))),
    button("Turn", () => reshape((points) => spun(points, 15))),
    button("Larger", () => reshape((points) => spun(points, 0, 1.2))),
    button("Smaller", () => reshape((points) => spun(points, 0, 1 / 1.2))),
  ];
}

/** @param {MissionPlan} plan @param {Thing} thing @param {Edit} edit */
export function measuresOf(plan, thing, edit) {
  if (thing.list === "pieces") return ofPiece(plan, thing, edit);
  const shape = shapeOf(plan, thing);
  /** @param {number} index @param {number} axis @param {number} value */
  const move = (index, axis, value) =>
    edit((now) => {
      const points = structuredClone(pointsOf(now, thing));
      points[index][axis] = value;
      setPoints(now, thing, points);
    });
  const controls = pointsOf(plan, thing).flatMap((point, index) =>
    labelsOf(shape, index).map((label, axis) => length(label, point[axis], (value) => move(index, axis, value))),
  );
  /** @param {number} value */
  const widen = (value) => edit((now) => shapeOf(now, thing)?.circle?.splice(2, 1, value));
  return shape?.circle ? [...controls, length("Radius", shape.circle[2], widen)] : controls;
}
