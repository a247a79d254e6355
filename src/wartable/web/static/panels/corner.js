// The corner of the table: the card that is face up, and how the battle stands.

import { fill, find, html } from "../dom.js";

/** @param {NonNullable<Line["card"]>} card */
export function showCard({ face, left }) {
  const card = find("#card", HTMLElement);
  card.hidden = false;
  card.classList.toggle("red-suit", /[♥♦]/.test(face));
  fill(card, html("b", {}, face), html("small", {}, `${left} left`));
}

/** @param {string[]} notes */
export function showNotes(notes) {
  fill(find("#notes", HTMLElement), ...notes.map((note) => html("li", {}, note)));
}
