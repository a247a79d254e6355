// Who holds each marker, and the score's corrections.

import { button, fill, find, html } from "../dom.js";
import { chip, stepper, switchRow } from "./controls.js";

/** @type {[string, Side | null][]} */
const HOLDERS = [
  ["Red", "red"],
  ["Nobody", null],
  ["Blue", "blue"],
];

/** @param {RealView} view @param {Correct} correct @param {() => void} showMission */
export function showObjectives({ sheet, marker_notes, result }, correct, showMission) {
  const problem = html("p", { class: "problem", role: "alert" });
  const mayCorrect = correct !== null && !result;
  /** @param {Correction} correction */
  async function send(correction) {
    const fault = await correct?.(correction);
    fill(find("#objectives .problem", HTMLElement), fault);
  }
  const markers = marker_notes.map(({ shows, number, title, caption }, marker) => {
    if (!shows) return null;
    if (number === null) return html("p", {}, `On the table: ${title}`);
    const owner = sheet.holders[marker];
    const chips = HOLDERS.map(([label, side]) => {
      const control = chip(
        label,
        () => owner === side,
        () => owner !== side && send({ kind: "holder", marker, side }),
        side ?? "",
      );
      control.element.toggleAttribute("disabled", !mayCorrect);
      return control;
    });
    return switchRow(title.toLowerCase().includes(caption) ? title : `${title} (${caption})`, chips).element;
  });
  const points = HOLDERS.map(([label, side]) => {
    /** @param {number} by */
    const change = (by) => side !== null && (() => send({ kind: "points", side, by }));
    return side && stepper(`${label}'s score`, "", change(-1), change(1));
  });
  fill(
    find("#objectives", HTMLElement),
    button("The mission and the table", showMission),
    ...markers,
    ...(sheet.has_points && mayCorrect ? points : []),
    problem,
  );
}
