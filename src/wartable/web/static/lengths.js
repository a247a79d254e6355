// Lengths as the player likes them: in inches or centimetres.

const WRITTEN = /(?<![\w+-])(\d+(?:\.\d+)?) in\b(?! (?:all|an?|the|each|every|turn|reserve|melee|\d+)\b)/g;

export const METRIC = localStorage.getItem("units") === "cm";

/** @param {number} length in thousandths of an inch */
export function lengthText(length) {
  return METRIC ? `${Number((length * 0.00254).toFixed(1))} cm` : `${Number((length / 1000).toFixed(1))} in`;
}

/** The server writes lengths in inches. @param {string} text */
export function measured(text) {
  return METRIC ? text.replace(WRITTEN, (_, inches) => lengthText(1000 * Number(inches))) : text;
}
