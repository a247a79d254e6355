// On a phone: the sheet that slides up over the table, and the menu of helpers.

import { find, html, preventFlings } from "../dom.js";

const SWIPE_PIXELS = 30;

export const PHONE = matchMedia("(max-width: 760px), (max-height: 500px)");
const page = find("#battle", HTMLElement);
const panel = find("#prompt", HTMLElement);
const helpers = () => find("#open-helpers", HTMLElement);

/** Raises and lowers the sheet, and says how many choices are out of view. */
export const handle = html("button", {
  type: "button",
  id: "lift",
  onclick: () => slide(isDown() ? "choices" : "down"),
});

const isDown = () => page.dataset.sheet === "down";

/** @param {"down" | "choices" | "tabs"} how */
export function slide(how) {
  page.dataset.sheet = how;
  countHidden();
}

function countHidden() {
  const foot = panel.querySelector(".scroller")?.getBoundingClientRect().bottom ?? Infinity;
  const choices = [...panel.querySelectorAll(".scroller [data-key]")];
  const hidden = choices.filter((choice) => choice.getBoundingClientRect().top + 30 > foot).length;
  handle.textContent = `${isDown() ? "▲" : "▼"}${hidden ? ` ${hidden} more` : ""}`;
  handle.ariaLabel = isDown() ? "Show all the choices, and the log" : "Show the table";
  handle.ariaExpanded = String(!isDown());
}

/** @param {boolean} open */
function showHelpers(open) {
  page.toggleAttribute("data-helpers", open);
  helpers().ariaExpanded = String(open);
}

export function wireSheet() {
  /** @type {number | null} */
  let from = null;
  panel.addEventListener("pointerdown", ({ target, clientY }) => {
    from = target instanceof Element && target.closest(".head") && PHONE.matches ? clientY : null;
  });
  addEventListener("pointermove", ({ clientY, buttons }) => {
    if (from === null || !buttons || Math.abs(clientY - from) < SWIPE_PIXELS) return;
    slide(clientY < from ? "choices" : "down");
    from = null;
  });
  addEventListener("pointerup", () => {
    from = null;
  });
  preventFlings(panel, ".head, .head :not(button)");
  panel.addEventListener("scroll", countHidden, { capture: true });
  new ResizeObserver(countHidden).observe(panel);
  new MutationObserver((changes) => changes.some(({ target }) => target !== handle) && countHidden()).observe(panel, {
    childList: true,
    subtree: true,
  });
  for (const opener of ["#tabs", "#peek"]) find(opener, HTMLElement).addEventListener("click", () => slide("tabs"));
  find("#table", SVGSVGElement).addEventListener("pointerdown", () => {
    slide("down");
    showHelpers(false);
  });
  helpers().addEventListener("click", () => showHelpers(!page.hasAttribute("data-helpers")));
  page.addEventListener("click", ({ target }) => {
    if (target instanceof Element && target.closest(".aids button, #aids button, #open-menu")) showHelpers(false);
  });
  slide("down");
}
