// Keeps what a form holds, so that it is still there when the player comes back.

import { storedWork, storeWork } from "../storage.js";
import { RULES } from "./fields.js";

/** @typedef {HTMLInputElement | HTMLSelectElement | HTMLTextAreaElement} Control */

/**
 * @param {Control} control
 * @returns {control is HTMLInputElement & {type: "checkbox" | "radio"}}
 */
function isTicked(control) {
  return control.type === "checkbox" || control.type === "radio";
}

/** @param {Control} control */
function nameOf(control) {
  if (isTicked(control)) return `${control.name}=${control.value}`;
  return control.name || `option ${control.dataset.option}`;
}

/** @param {Control} control */
function settingOf(control) {
  return isTicked(control) ? String(control.checked) : control.value;
}

/**
 * The controls that can be filled in again. A picked file cannot.
 * @param {HTMLFormElement} form
 */
function controls(form) {
  const all = [
    ...form.querySelectorAll("input"),
    ...form.querySelectorAll("select"),
    ...form.querySelectorAll("textarea"),
  ];
  return all.filter(({ type }) => type !== "file");
}

/** @param {HTMLFormElement} form */
function settingsOf(form) {
  return Object.fromEntries(controls(form).map((control) => [nameOf(control), settingOf(control)]));
}

/** @param {HTMLFormElement} form @param {string} key */
function storeChanges(form, key) {
  const keep = () => storeWork(key, settingsOf(form));
  form.addEventListener("input", keep);
  form.addEventListener("change", keep);
}

/** @param {string} key @returns {Record<string, string>} */
function stored(key) {
  return storedWork(key) ?? {};
}

/**
 * Stores the settings as they change and when the page is left. Gives those of this tab, or else of the latest one.
 * @param {HTMLFormElement} form
 * @returns {Record<string, string>}
 */
export function remember(form) {
  const key = `settings ${location.pathname} ${RULES}`;
  addEventListener("pagehide", () => storeWork(key, settingsOf(form), [sessionStorage]));
  storeChanges(form, key);
  const settings = stored(key);
  // An army that the address names comes before the one that was chosen last time.
  for (const side of new URLSearchParams(location.search).keys()) delete settings[`${side}-army`];
  return settings;
}

/**
 * Fills a form in as it was left, and stores each change. What is unsent outlives the tab too.
 * Returns a function to call once the form has been sent.
 * @param {HTMLFormElement} form
 * @param {string} key
 */
export function keepUntilSent(form, key) {
  restore(form, stored(key));
  storeChanges(form, key);
  return () => localStorage.removeItem(key);
}

/**
 * Skips a choice that is no longer offered, and unfolds any setting that it changes.
 * @param {HTMLFormElement} form
 * @param {Record<string, string>} settings
 */
export function restore(form, settings) {
  for (const control of controls(form)) {
    const wanted = settings[nameOf(control)] ?? settingOf(control);
    const offered =
      !(control instanceof HTMLSelectElement) ||
      [...control.options].some(({ value, disabled }) => value === wanted && !disabled);
    if (!offered || wanted === settingOf(control)) continue;
    if (isTicked(control)) control.checked = wanted === "true";
    else control.value = wanted;
    control.closest("details")?.setAttribute("open", "");
  }
}
