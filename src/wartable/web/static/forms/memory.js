// Keeps a form's settings for as long as its tab is open.

/**
 * The controls that can be filled in again, by name. A picked file cannot.
 * @param {HTMLFormElement} form
 */
function controls(form) {
  const all = [
    ...form.querySelectorAll("input"),
    ...form.querySelectorAll("select"),
    ...form.querySelectorAll("textarea"),
  ];
  const kept = all.filter(({ type }) => type !== "file");
  return new Map(kept.map((each) => [each.name || `option ${each.dataset.option}`, each]));
}

/**
 * Stores the settings when the page is left, and gives those that were stored last time.
 * @param {HTMLFormElement} form
 * @returns {Record<string, string>}
 */
export function remember(form) {
  const key = `settings ${location.pathname}${location.search}`;
  addEventListener("pagehide", () => {
    const settings = [...controls(form)].map(([name, { value }]) => [name, value]);
    sessionStorage.setItem(key, JSON.stringify(Object.fromEntries(settings)));
  });
  return JSON.parse(sessionStorage.getItem(key) ?? "{}");
}

/**
 * Skips a choice that is no longer offered, and unfolds any setting that it changes.
 * @param {HTMLFormElement} form
 * @param {Record<string, string>} settings
 */
export function restore(form, settings) {
  for (const [name, control] of controls(form)) {
    const wanted = settings[name] ?? control.value;
    const offered =
      !(control instanceof HTMLSelectElement) ||
      [...control.options].some(({ value, disabled }) => value === wanted && !disabled);
    if (!offered || wanted === control.value) continue;
    control.value = wanted;
    control.closest("details")?.setAttribute("open", "");
  }
}
