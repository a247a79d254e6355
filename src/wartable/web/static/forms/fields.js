// Reading and filling the controls of a form.

import { fill, html } from "../dom.js";

const TYPING_PAUSE = 200;

/** The rule set that the page is about. */
export const RULES = document.body.dataset.rules ?? "";

/**
 * @param {string} name
 * @param {ParentNode} within
 */
export function field(name, within = document) {
  const found = within.querySelector(`[name=${name}]`);
  if (found instanceof HTMLInputElement || found instanceof HTMLSelectElement || found instanceof HTMLTextAreaElement)
    return found;
  throw new Error(`The page has no field called ${name}`);
}

/** The controls of the rule set's options. */
export function optionFields() {
  return [...document.querySelectorAll("select"), ...document.querySelectorAll("input")].filter(
    (each) => each.dataset.option,
  );
}

/** @returns {Record<string, string>} */
export function chosenOptions() {
  return Object.fromEntries(optionFields().map((each) => [each.dataset.option, each.value]));
}

/** Null for the scenario's own zones, and in a game that has no deployments. */
export function chosenDeployment() {
  return (document.querySelector("[name=deployment]") && field("deployment").value) || null;
}

export function chosenSeed() {
  return field("seed").value ? Number(field("seed").value) : null;
}

/**
 * Gives a list new choices, keeping the one that is chosen if it can. `blank` labels a choice of nothing.
 * @param {ReturnType<typeof field>} select
 * @param {string[]} choices
 */
export function offer(select, choices, blank = "", wanted = select.value) {
  const options = choices.map((value) => html("option", { value, selected: value === wanted }, value));
  fill(select, blank && html("option", { value: "" }, blank), ...options);
}

/**
 * An action that waits until typing pauses.
 * @param {() => unknown} action
 */
export function patient(action) {
  let timer = 0;
  return () => {
    clearTimeout(timer);
    timer = setTimeout(action, TYPING_PAUSE);
  };
}
