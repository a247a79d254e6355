// Lengths as the player likes them: in inches or centimetres.

const WRITTEN = /(?<![\w+-])(\d+(?:\.\d+)?) in\b(?! (?:all|an?|the|each|every|turn|reserve|melee|\d+)\b)/g;
/** The 72 of "72 by 48 in". */
const FIRST_OF_TWO = /(?<![\w+-])(\d+(?:\.\d+)?)(?= (?:by|to|or) \d+(?:\.\d+)? in\b(?! (?:all|an?|the)\b))/g;
const BONUS = /(?<=[+-])(\d+(?:\.\d+)?) in(?= (?:of|farther|more)\b)/g;
const ROLLED = /\b(\d*D\d+) in\b(?! (?:all|an?|the|each|every)\b)/g;
const NAMING = ["name", "army"];

export let METRIC = localStorage.getItem("units") === "cm";

/** @param {boolean} metric */
export function useMetric(metric) {
  METRIC = metric;
  localStorage.setItem("units", metric ? "cm" : "in");
}

/** A battle with miniatures has its own unit, on every phone. @param {boolean} metric */
export function measureAsTheTable(metric) {
  METRIC = metric;
}

/** @param {number} length in thousandths of an inch */
export function lengthText(length) {
  return METRIC ? `${Number((length * 0.00254).toFixed(1))} cm` : `${Number((length / 1000).toFixed(1))} in`;
}

/** @param {string} text */
function inCentimetres(text) {
  /** @param {string} _ @param {string} inches */
  const converted = (_, inches) => lengthText(1000 * Number(inches));
  const whole = text.replace(FIRST_OF_TWO, "$1 in");
  return whole.replace(WRITTEN, converted).replace(BONUS, converted).replace(ROLLED, "$1 × 2.5 cm");
}

/** @type {Set<string>} Names that seem to hold a length, such as "The 6 in heels gang". */
const namesWithLengths = new Set();

/** Notes the names of a battle's armies, units and weapons, so that `measured` leaves them be. @param {object} view */
export function keepNames(view) {
  if (!METRIC) return;
  for (const [key, value] of Object.entries(view)) {
    if (value instanceof Object) keepNames(value);
    else if (NAMING.includes(key) && inCentimetres(String(value)) !== String(value)) namesWithLengths.add(value);
  }
}

/**
 * The server writes lengths in inches. For a report, `centimetres.py` does this.
 * @param {string} text
 * @returns {string}
 */
export function measured(text) {
  if (!METRIC) return text;
  const name = [...namesWithLengths].find((each) => text.includes(each));
  return name ? text.split(name).map(measured).join(name) : inCentimetres(text);
}
