// Holds what a player does before the page's scripts are ready for it, and then does it again for them.
//
// This is a plain script, so it runs before any of the page is shown. The page is ready once its modules have run to
// their ends: at its top level, a module should await only what its controls need.

{
  /** @type {Map<Element, () => void>} The last thing done to each control, in order. Impatient clicks count once. */
  const held = new Map();
  /** @type {Set<Element> | null} The page as it was served. What a script adds later has its listeners already. */
  let served = null;
  const holding = new AbortController();

  /** @param {Event} event @param {Element} control @param {() => void} repeat */
  const hold = (event, control, repeat) => {
    if (served && !served.has(control)) return;
    event.preventDefault();
    event.stopImmediatePropagation();
    held.delete(control);
    held.set(control, repeat);
  };

  /**
   * A script may fill the form in meanwhile, so this gives a function that sets the control as it is now.
   * @param {HTMLInputElement | HTMLSelectElement | HTMLTextAreaElement} control
   */
  const setter = (control) => {
    const { type, value } = control;
    const checked = control.matches(":checked");
    return () => {
      if (type === "checkbox" || type === "radio") Object.assign(control, { checked });
      else if (type !== "file" && control.value !== value) control.value = value;
      for (const name of ["input", "change"]) control.dispatchEvent(new Event(name, { bubbles: true }));
    };
  };

  /** @param {Event} event */
  const heard = (event) => {
    const { target, type } = event;
    if (!event.isTrusted || !(target instanceof Element)) return;
    if (type === "click") {
      const button = target.closest("button");
      if (button) hold(event, button, () => button.click());
    } else if (target instanceof HTMLFormElement) {
      hold(event, target, () => target.requestSubmit());
    } else if (
      target instanceof HTMLInputElement ||
      target instanceof HTMLSelectElement ||
      target instanceof HTMLTextAreaElement
    ) {
      hold(event, target, setter(target));
    }
  };

  for (const type of ["click", "input", "change", "submit"]) {
    addEventListener(type, heard, { capture: true, signal: holding.signal });
  }
  document.addEventListener("readystatechange", () => {
    served ??= new Set(document.querySelectorAll("*"));
  });
  // Some pages finish setting themselves up when they are shown.
  const shown = new Promise((resolve) => addEventListener("pageshow", resolve, { once: true }));
  shown.then(async () => {
    const modules = [...document.scripts].filter(({ type }) => type === "module");
    await Promise.allSettled(modules.map(({ src }) => import(src)));
    holding.abort();
    for (const repeat of held.values()) repeat();
  });
}
