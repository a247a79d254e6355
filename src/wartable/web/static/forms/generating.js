// The size, seed and army book of a generated army, as a chooser asks for them.

import { ServerError } from "../api.js";
import { find } from "../dom.js";
import { field } from "./fields.js";

const SEEDS = 100_000;

export class Generating {
  #place;
  #size;
  #seed;

  /**
   * @param {string} name
   * @param {HTMLElement} place
   * @param {() => void} changed
   */
  constructor(name, place, changed) {
    this.#place = place;
    this.#size = find(`[name=${name}-size]`, HTMLInputElement, place);
    this.#seed = field(`${name}-seed`, place);
    place.addEventListener("input", changed);
    find("button", HTMLButtonElement, place).addEventListener("click", () => {
      this.#seed.value = String(Math.floor(Math.random() * SEEDS));
      this.#seed.dispatchEvent(new Event("input", { bubbles: true }));
    });
  }

  get hasOwnSize() {
    return this.#size.value.trim() !== "";
  }

  /** @param {boolean} shown */
  show(shown) {
    this.#place.hidden = !shown;
  }

  /**
   * With no size typed, it has the rival's, or else the game's usual one.
   * @param {Partial<Generated>} rival
   * @returns {Generated}
   */
  request(rival) {
    this.#size.placeholder = String(rival.size ?? this.#size.dataset.usual);
    const size = this.hasOwnSize ? wholeNumber(this.#size.value, "size") : rival.size;
    const book = this.#place.querySelector("select")?.value;
    return { ...rival, size, book, seed: wholeNumber(this.#seed.value, "seed") };
  }
}

/** Thousands may be set apart, as in 1,500. @param {string} text @param {string} name */
function wholeNumber(text, name) {
  const digits = text.trim().replace(/[,.\s](?=\d{3}\b)/g, "");
  if (!/^\d{1,15}$/.test(digits)) throw new ServerError(`Give the ${name} as a whole number of up to 15 digits.`, 400);
  return Number(digits);
}
