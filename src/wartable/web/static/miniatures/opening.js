// Before the battle: the mission as instructions and a diagram, a link for the phone, and names for the figures.

import { call, messageOf } from "../api.js";
import { button, fill, find, html, showDialog } from "../dom.js";
import { briefPanel } from "../panels/brief.js";
import { invitations } from "../panels/friends.js";

const LONGEST_NAME = 40;

/** @param {View} view */
export const singles = ({ units }) => units.filter(({ strength, figures }) => strength === 1 && figures.length > 0);

/** @param {View} view @param {NonNullable<Correct>} correct */
export function showNames(view, correct) {
  const boxes = singles(view).map((unit) => {
    const label = `A name for ${unit.side}'s ${unit.name}`;
    const box = html("input", { class: unit.side, value: unit.name, maxlength: LONGEST_NAME, "aria-label": label });
    box.addEventListener("focus", () => box.select());
    return { unit, box };
  });
  const problem = html("p", { class: "problem", role: "alert" });
  const form = html("form", { id: "names" }, ...boxes.map(({ box }) => box));
  form.addEventListener("submit", async (event) => {
    event.preventDefault();
    const changed = boxes.filter(({ unit, box }) => box.value.trim() && box.value.trim() !== unit.name);
    const names = Object.fromEntries(changed.map(({ unit, box }) => [unit.id, box.value]));
    const fault = changed.length > 0 && (await correct({ kind: "names", names }));
    if (!fault) return dialog.close();
    fill(problem, fault);
    problem.scrollIntoView({ block: "center" });
  });
  const dialog = showDialog(
    html("h3", { tabindex: -1, autofocus: true }, "Name the figures"),
    html("p", { class: "faint" }, "Orders go by these names, so match them to the models: “Green hood”, “Big axe”."),
    form,
    problem,
  );
  dialog.lastElementChild?.append(html("button", { class: "primary", form: "names" }, "Use these names"));
}

/**
 * @param {string} key
 * @param {SeatState} shown
 * @param {(() => void) | null} name opens the figures' names
 */
export async function showMission(key, { view, controls }, name) {
  const brief = await call(`battles/${key}/brief`).then(briefPanel, (error) =>
    html("p", { class: "problem" }, messageOf(error)),
  );
  if (document.querySelector("#opening")) return;
  const links = { [controls.role]: key, ...controls.links };
  const dialog = showDialog(
    html("h3", { tabindex: -1, autofocus: true }, "Set the table"),
    brief,
    html("details", {}, html("summary", {}, "Open it on a phone"), ...invitations({ links })),
  );
  dialog.id = "opening";
  const foot = find("form", HTMLFormElement, dialog);
  if (name && singles(view).length > 0) foot.prepend(button("Name the figures", name));
  const close = find("button:last-child", HTMLButtonElement, foot);
  close.className = "primary";
  if (view.sheet?.fresh) close.textContent = "Ready";
}
