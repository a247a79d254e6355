// Where the battle has got to: the phases of a round, who has yet to act, the card that is up, and what is in effect.

import { fill, find, html } from "../dom.js";
import { measured } from "../lengths.js";
import { SIDES } from "../words.js";

const place = find("#sequence", HTMLElement);
place.addEventListener("click", () => place.classList.toggle("whole"));

/** @param {NonNullable<Line["card"]>} card */
function deck({ face, left }) {
  const suit = /[♥♦]/.test(face) ? "red-suit" : "";
  return html("span", { class: "deck" }, html("b", { class: suit }, face), html("small", {}, `${left} left`));
}

/** @param {RealView} view @param {Side} side */
function waiting({ sheet, units }, side) {
  const names = sheet.yet_to_act.flatMap((id) => (units[id].side === side ? [units[id].name] : []));
  const count = html("b", {}, `${names.length} to act`);
  return names.length > 0 && html("p", { class: `waiting ${side}` }, count, ` ${names.join(", ")}`);
}

/** @param {RealView} view @param {Line[]} lines */
export function showSequence(view, lines) {
  const { phases, phase } = view.sheet;
  const card = lines.findLast((line) => line.card)?.card;
  const steps = phases.map((name) => html("li", { "aria-current": name === phase && "step" }, name));
  const list = html("ol", { "aria-label": "The sequence of play" }, ...steps);
  fill(find("#heading", HTMLElement), view.heading);
  fill(
    place,
    phase && html("div", { class: "phases" }, list, card && deck(card)),
    ...SIDES.map((side) => waiting(view, side)),
    view.notes.length > 0 && html("p", { class: "notes" }, measured(view.notes.join(" · "))),
  );
}
