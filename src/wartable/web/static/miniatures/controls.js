// Thumb-sized controls for saying how a table stands: chips, switches, counts and steppers.

import { html } from "../dom.js";
import { measured } from "../lengths.js";

/**
 * @param {string} label
 * @param {() => boolean} isOn
 * @param {() => unknown} press
 * @param {string} [side] whose colour it has
 * @returns {Control}
 */
export function chip(label, isOn, press, side = "") {
  const element = html("button", { type: "button", class: `chip ${side}`, onclick: press }, measured(label));
  const refresh = () => element.setAttribute("aria-pressed", String(isOn()));
  refresh();
  return { element, refresh };
}

/**
 * @param {string} kind the class of the element that holds them
 * @param {Control[]} controls
 * @param {import("../dom.js").Child} [first]
 * @returns {Control}
 */
export function together(kind, controls, first) {
  function refresh() {
    for (const control of controls) control.refresh();
  }
  return { element: html("div", { class: kind }, first, ...controls.map(({ element }) => element)), refresh };
}

/** @param {Control} control @param {() => boolean} isShown @returns {Control} */
export function shownIf(control, isShown) {
  function refresh() {
    control.element.hidden = !isShown();
    control.refresh();
  }
  return { element: control.element, refresh };
}

/** A label, with some chips beside it of which one is on. @param {string} label @param {Control[]} chips */
export function switchRow(label, chips) {
  const row = together("entry", [together("switch", chips)], html("span", {}, measured(label)));
  row.element.role = "group";
  row.element.ariaLabel = measured(label);
  return row;
}

/**
 * @param {string} label
 * @param {string} value
 * @param {(() => unknown) | false} less
 * @param {(() => unknown) | false} more
 */
export function stepper(label, value, less, more) {
  /** @param {string} sign @param {string} word @param {(() => unknown) | false} press */
  const step = (sign, word, press) =>
    html("button", { type: "button", "aria-label": `${label}: ${word}`, disabled: !press, onclick: press }, sign);
  const steps = [step("−", "one less", less), html("b", {}, value), step("+", "one more", more)];
  return html("div", { class: "entry" }, html("span", {}, label), html("div", { class: "stepper" }, ...steps));
}

/** Options that a player cannot tell apart, such as a unit's like models. @param {Option[]} options */
function lotsOf(options) {
  /** @type {Map<string, {label: string, side?: Side, values: number[]}>} */
  const lots = new Map();
  for (const { label, value, unit, side } of options) {
    const key = `${unit} ${label}`;
    lots.set(key, { label, side, values: [...(lots.get(key)?.values ?? []), value] });
  }
  return [...lots.values()];
}

/**
 * Picks some of the options: a chip for each that is unlike the rest, and a count for those that are alike.
 * Past the `most`, the earliest picks are dropped.
 * @param {Option[]} options
 * @param {Answering} answer
 * @param {number | null} most
 */
export function someOf(options, answer, most) {
  const controls = lotsOf(options).map(({ label, side, values }) => {
    const picked = () => answer.get().filter((value) => values.includes(value)).length;
    /** @param {number} count */
    function pick(count) {
      const all = [...answer.get().filter((value) => !values.includes(value)), ...values.slice(0, count)];
      answer.set(all.slice(Math.max(0, all.length - (most ?? all.length))));
    }
    /** @param {string} text @param {number} count */
    const key = (text, count, press = () => pick(count)) => chip(text, () => picked() === count, press, side);
    if (values.length === 1) return key(label, 1, () => pick(1 - picked()));
    const counts = Array.from({ length: Math.min(values.length, most ?? Infinity) + 1 }, (_, n) => key(String(n), n));
    return together("count", counts, html("small", {}, label));
  });
  return together("chips", controls);
}

/** @param {Option[]} options @param {Answering} answer */
export function oneOf(options, answer) {
  const chips = options.map(({ label, value, side }) =>
    chip(
      label,
      () => answer.get()[0] === value,
      () => answer.set([value]),
      side,
    ),
  );
  return together("chips", chips);
}

/** An answer in a few words: "Squire, 3 Levy". @param {Option[]} options @param {number[]} answer */
export function inWords(options, answer) {
  const lots = lotsOf(options.filter(({ value }) => answer.includes(value)));
  return measured(lots.map(({ label, values }) => (values[1] ? `${values.length} ${label}` : label)).join(", "));
}
