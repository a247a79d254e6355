// The part of the set-up form that is for real miniatures: the table's size and terrain, and who rolls the dice.

import { find } from "../dom.js";
import { field } from "../forms/fields.js";
import { METRIC, useMetric } from "../lengths.js";
import { preferFaces } from "../tools/dice.js";
import { SIDES } from "../words.js";

const CENTIMETRES = 2.54;
const SCREEN_BOTS = ["strategist", "drill"];

const form = find("#setup", HTMLFormElement);
const sizes = ["real-width", "real-depth"].map((name) => find(`[name=${name}]`, HTMLInputElement));
/** The chosen scenario's own width and depth, in inches. */
let usual = [0, 0];

const perInch = () => (METRIC ? CENTIMETRES : 1);
/** @param {number} length */
const written = (length) => String(Number(length.toFixed(1)));
const isFixed = () => "fixed" in find("[name=scenario]:checked", HTMLInputElement).dataset;

export const isReal = () => new FormData(form).get("played") === "real";

/** In inches. Null for the scenario's own. */
export function realSize() {
  if (isFixed() || sizes.every(({ value }) => !value)) return null;
  return sizes.map(({ value }, axis) => (value ? Number((Number(value) / perInch()).toFixed(3)) : usual[axis]));
}

/** What a request to start a battle has, if it is with miniatures. */
export function realTerms() {
  const ways = SIDES.map((side) => field(`${side}-dice`).value);
  for (const [index, side] of SIDES.entries()) preferFaces(side, ways[index] === "faces");
  const own_dice = ways.some((way) => way !== "wartable");
  return {
    real: { size: realSize(), terrain: new FormData(form).getAll("terrain"), metric: METRIC },
    layout: null,
    own_dice,
    table_rolls_for: SIDES.filter((_, index) => own_dice && ways[index] === "wartable"),
  };
}

/** At a real table these bots play as the tactician does, so they are not offered. @param {boolean} real */
function offerBots(real) {
  for (const side of SIDES) {
    const seat = find(`[name=${side}-seat]`, HTMLSelectElement);
    if (real && SCREEN_BOTS.includes(seat.value)) seat.value = "tactician";
    for (const option of seat.options) option.hidden = option.disabled = real && SCREEN_BOTS.includes(option.value);
  }
}

/** Shows the fields for the kind of table that is chosen. */
export function showKindOfTable() {
  const real = isReal();
  find("#real-table", HTMLElement).hidden = !real;
  for (const part of ["#layout", "#own-dice"]) find(part, HTMLElement).hidden = real;
  offerBots(real);
  usual = (find("[name=scenario]:checked", HTMLInputElement).dataset.size ?? "").split(" ").map(Number);
  for (const [axis, input] of sizes.entries()) {
    input.disabled = !real || isFixed();
    input.placeholder = usual[axis] ? written(usual[axis] * perInch()) : "its own";
    input.min = written(20 * perInch());
    input.max = written(240 * perInch());
    input.required = !usual[axis] && sizes.some(({ value }) => value);
  }
}

export function wireMiniatures() {
  const units = field("units");
  units.value = METRIC ? "cm" : "in";
  units.addEventListener("change", () => {
    const before = perInch();
    useMetric(units.value === "cm");
    for (const input of sizes) input.value &&= written((Number(input.value) * perInch()) / before);
  });
  form.addEventListener("change", showKindOfTable);
  showKindOfTable();
}
