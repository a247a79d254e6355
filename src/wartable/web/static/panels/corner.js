// The corner of the table: the card that is face up, and how the battle stands.

import { fill, find, html } from "../dom.js";

const NOTES_SHOWN = 3;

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
  const corner = find("#notes", HTMLElement);
  const items = notes.map((note) => html("li", { title: note }, note));
  const rest = items.length > NOTES_SHOWN + 1 ? items.splice(NOTES_SHOWN) : [];
  const open = Boolean(corner.querySelector("details[open]"));
  const more = html("details", { open }, html("summary", {}, `${rest.length} more`), html("ul", {}, ...rest));
  fill(corner, ...items, rest.length > 0 && html("li", {}, more));
}
