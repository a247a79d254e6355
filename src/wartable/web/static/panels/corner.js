// The corner of the table: the card that is face up, and how the battle stands.

import { fill, find, html } from "../dom.js";

/** @param {NonNullable<Line["card"]>} card */
export function showCard({ face, left }) {
  const card = find("#card", HTMLElement);
  card.hidden = false;
  card.classList.toggle("red-suit", /[♥♦]/.test(face));
  fill(card, html("b", {}, face), html("small", {}, `${left} left`));
}

/** After an undo or a look back, the last card of the log is the one face up. @param {Line[]} lines */
export function showLastCard(lines) {
  const card = lines.findLast((line) => line.card)?.card;
  if (card) showCard(card);
  else find("#card", HTMLElement).hidden = true;
}

/** @param {string[]} notes */
export function showNotes(notes) {
  fill(find("#notes", HTMLElement), ...notes.map((note) => html("li", {}, note)));
}
