// The two sides, and wording that several pages share.

/** @type {Side[]} */
export const SIDES = ["red", "blue"];
export const SIDE_NAMES = { red: "Red", blue: "Blue" };

/** As in "1 model" and "5 models". @param {number} count @param {string} noun */
export function counted(count, noun) {
  return `${count} ${noun}${count === 1 ? "" : "s"}`;
}
