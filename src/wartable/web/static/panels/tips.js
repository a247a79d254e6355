// Explanations that float by the pointer: on hovering with a mouse, or on a long press with a finger.

import { fill, find } from "../dom.js";

/** @typedef {import("../dom.js").Child} Child */

export const LONG_PRESS = 450;
const HOVER = 300;
const GAP = 18;
const STRAY_PIXELS = 9;

const tip = find("#tip", HTMLElement);
/** @type {unknown} What the tip is about, or is about to be. */
let subject = null;
let waiting = 0;

export function hideTip() {
  clearTimeout(waiting);
  subject = null;
  tip.hidden = true;
}

/**
 * @param {unknown} about the same value while the pointer stays on the same thing
 * @param {PointerEvent} event
 * @param {() => Child[] | Promise<Child[]>} content
 */
export function offerTip(about, event, content) {
  if (about === subject) return;
  hideTip();
  subject = about;
  async function show() {
    const children = await content();
    if (subject !== about) return;
    fill(tip, ...children);
    tip.hidden = false;
    place(event);
  }
  waiting = setTimeout(show, event.pointerType === "mouse" ? HOVER : 0);
}

/** Above the pointer if there is room, since a hand hides what is below. @param {PointerEvent} event */
function place({ clientX, clientY }) {
  const { width, height } = tip.getBoundingClientRect();
  const top = clientY - GAP - height >= 0 ? clientY - GAP - height : Math.min(clientY + GAP, innerHeight - height);
  tip.style.left = `${Math.max(4, Math.min(clientX - width / 2, innerWidth - width - 4))}px`;
  tip.style.top = `${top}px`;
}

/** A finger has no hover, so a long press shows an element's title, and does not click it. */
export function explainTitles() {
  /** @type {PointerEvent | null} */
  let pressed = null;
  let held = false;
  let timer = 0;
  addEventListener(
    "pointerdown",
    (event) => {
      hideTip();
      held = false;
      const titled = event.target instanceof Element && event.target.closest("[title]");
      if (!titled || event.pointerType === "mouse") return;
      pressed = event;
      timer = setTimeout(() => {
        held = true;
        offerTip(titled, event, () => [titled.getAttribute("title")]);
      }, LONG_PRESS);
    },
    { capture: true },
  );
  addEventListener("pointermove", ({ clientX, clientY }) => {
    if (pressed && Math.hypot(clientX - pressed.clientX, clientY - pressed.clientY) > STRAY_PIXELS) clearTimeout(timer);
  });
  for (const end of ["pointerup", "pointercancel"]) addEventListener(end, () => clearTimeout(timer));
  addEventListener("contextmenu", (event) => held && event.preventDefault());
  addEventListener("click", (event) => held && event.detail > 0 && event.stopPropagation(), { capture: true });
}
