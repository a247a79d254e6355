// Builds elements. Text only ever goes in as text nodes, so nothing that a user typed can become markup.

/** @typedef {Node | string | null | undefined | false} Child */
/** @typedef {Record<string, string | number | boolean | ((event: Event) => void)>} Attributes */

/**
 * @template {Element} E
 * @param {E} element
 * @param {Attributes} attributes
 * @param {Child[]} children
 */
function filled(element, attributes, children) {
  for (const [name, value] of Object.entries(attributes)) {
    if (typeof value === "function") element.addEventListener(name.slice(2), value);
    else if (value !== false) element.setAttribute(name, value === true ? "" : String(value));
  }
  fill(element, ...children);
  return element;
}

/**
 * Replaces an element's children, skipping those that are false or missing.
 * @param {Element} element
 * @param {...Child} children
 */
export function fill(element, ...children) {
  element.replaceChildren(...children.flatMap((child) => (child ? [child] : [])));
}

/**
 * @template {keyof HTMLElementTagNameMap} Name
 * @param {Name} name
 * @param {Attributes} attributes
 * @param {...Child} children
 */
export function html(name, attributes = {}, ...children) {
  return filled(document.createElement(name), attributes, children);
}

/**
 * @template {keyof SVGElementTagNameMap} Name
 * @param {Name} name
 * @param {Attributes} attributes
 * @param {...Child} children
 */
export function svg(name, attributes = {}, ...children) {
  return filled(document.createElementNS("http://www.w3.org/2000/svg", name), attributes, children);
}

/**
 * @template {Element} E
 * @param {string} selector
 * @param {new () => E} kind
 * @param {ParentNode} within
 */
export function find(selector, kind, within = document) {
  const element = within.querySelector(selector);
  if (!(element instanceof kind)) throw new Error(`The page has no ${selector}`);
  return element;
}

/**
 * Shows a dialog with a Close button. A click outside it closes it too, and it then leaves the page.
 * @param {...Child} children
 */
export function showDialog(...children) {
  const close = html("form", { method: "dialog", class: "closing" }, html("button", {}, "Close"));
  const dialog = html("dialog", { onclose: () => dialog.remove() }, ...children, close);
  judgeClicks(dialog);
  revealFolds(dialog);
  document.body.append(dialog);
  dialog.showModal();
  return dialog;
}

/**
 * If a double click opened the dialog, its second click must neither close it nor press what has appeared under it.
 * @param {HTMLDialogElement} dialog
 */
function judgeClicks(dialog) {
  let isFresh = true;
  let beganOutside = false;
  dialog.addEventListener("pointerdown", ({ clientX: x, clientY: y }) => {
    const { left, right, top, bottom } = dialog.getBoundingClientRect();
    beganOutside = x < left || x > right || y < top || y > bottom;
  });
  dialog.addEventListener("mousedown", (event) => isFresh && event.detail > 1 && event.preventDefault()); // selects a word
  /** @param {MouseEvent} event */
  function judge(event) {
    isFresh &&= event.detail > 1;
    if (isFresh) {
      event.stopPropagation();
      event.preventDefault();
    } else if (beganOutside && event.target === dialog) dialog.close();
  }
  dialog.addEventListener("click", judge, { capture: true });
}

/**
 * A fold at the foot of something that scrolls would open out of sight, so this brings it into view.
 * @param {HTMLElement} scrolling
 */
export function revealFolds(scrolling) {
  scrolling.addEventListener("click", ({ target }) => {
    const fold = target instanceof Element && target.closest("summary")?.parentElement;
    if (fold) requestAnimationFrame(() => fold.scrollIntoView({ block: "nearest" }));
  });
}

/**
 * @param {string} label
 * @param {() => unknown} onclick
 */
export function button(label, onclick, primary = false) {
  return html("button", { type: "button", class: primary && "primary", onclick }, label);
}

/**
 * Whether a text has every word of a search.
 * @param {string} text
 * @param {string} search
 */
export function matches(text, search) {
  return search
    .toLowerCase()
    .split(/\s+/)
    .every((word) => text.toLowerCase().includes(word));
}

/**
 * Chrome takes a quick drag for a fling, even where nothing scrolls, and would spend the next tap on stopping it.
 * @param {Element} element
 * @param {string} [selector] the parts of it that are dragged
 */
export function preventFlings(element, selector = "*") {
  /** @param {Event} event */
  function prevent(event) {
    if (event.target instanceof Element && event.target.matches(selector)) event.preventDefault();
  }
  element.addEventListener("touchmove", prevent, { passive: false });
}

/**
 * For parts of a page that move when they are used: by the second click, another button may be under the pointer.
 * @param {...HTMLElement} parts
 */
export function countDoubleClicksOnce(...parts) {
  /** @param {MouseEvent} event */
  function ignoreSecond(event) {
    if (event.detail < 2 || !(event.target instanceof Element && event.target.closest("button, a"))) return;
    event.preventDefault();
    event.stopPropagation();
  }
  for (const part of parts) part.addEventListener("click", ignoreSecond, { capture: true });
}

/**
 * Scrolls just far enough to show what a button has brought up, which on a phone is often below the screen.
 * @param {Element} element
 */
export function reveal(element) {
  element.scrollIntoView({ block: "nearest" });
}
