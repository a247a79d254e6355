// The corner of the table: the card that is face up, and what is in effect.

import { fill, find, html } from "../dom.js";
import { PHONE } from "./sheet.js";

const NOTES_SHOWN = 4;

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

/** More than fit are folded away, so that they cover no figures. @param {string[]} notes */
export function showNotes(notes) {
  const corner = find("#notes", HTMLElement);
  const items = notes.map((note) => html("li", { title: note }, note));
  if (items.length <= (PHONE.matches ? 1 : NOTES_SHOWN)) return fill(corner, ...items);
  const open = Boolean(corner.querySelector("details[open]"));
  const summary = html("summary", {}, `${items.length} in effect`);
  fill(corner, html("li", {}, html("details", { open }, summary, html("ul", {}, ...items))));
}
