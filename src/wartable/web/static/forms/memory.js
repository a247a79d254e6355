// Keeps what a form holds, so that it is still there when the player comes back.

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

/**
 * A browser keeps only a few megabytes. Rather than an outdated form, it then keeps none.
 * @param {Storage} storage
 * @param {string} key
 * @param {HTMLFormElement} form
 */
function store(storage, key, form) {
  const settings = controls(form).map((control) => [nameOf(control), settingOf(control)]);
  try {
    storage.setItem(key, JSON.stringify(Object.fromEntries(settings)));
  } catch {
    storage.removeItem(key);
  }
}

/**
 * Stores the settings when the page is left, and gives those that were stored last time in this tab.
 * @param {HTMLFormElement} form
 * @returns {Record<string, string>}
 */
export function remember(form) {
  const key = `settings ${location.pathname}${location.search}`;
  addEventListener("pagehide", () => store(sessionStorage, key, form));
  return JSON.parse(sessionStorage.getItem(key) ?? "{}");
}

/**
 * Fills a form in as it was left, and stores each change. What is unsent outlives the tab too.
 * Returns a function to call once the form has been sent.
 * @param {HTMLFormElement} form
 * @param {string} key
 */
export function keepUntilSent(form, key) {
  restore(form, JSON.parse(sessionStorage.getItem(key) ?? localStorage.getItem(key) ?? "{}"));
  function keep() {
    store(sessionStorage, key, form);
    store(localStorage, key, form);
  }
  form.addEventListener("input", keep);
  form.addEventListener("change", keep);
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
