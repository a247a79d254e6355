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

/**
 * More notes than fit are folded away, so that they cover no figures. The warnings have a fold of their own.
 * @param {string[]} notes
 * @param {string[]} warnings
 */
export function showNotes(notes, warnings) {
  const corner = find("#notes", HTMLElement);
  /** @type {(name: string, summary: string, lines: HTMLElement[]) => HTMLElement} */
  const folded = (name, summary, lines) => {
    const open = Boolean(corner.querySelector(`details.${name}[open]`));
    return html(
      "li",
      {},
      html("details", { class: name, open }, html("summary", {}, summary), html("ul", {}, ...lines)),
    );
  };
  const warned = warnings.map((warning) => html("li", {}, warning));
  const items = notes.map((note) => html("li", { title: note }, note));
  const fits = items.length <= (PHONE.matches ? 1 : NOTES_SHOWN);
  fill(
    corner,
    warned.length > 0 && folded("warning", "Played by another edition", warned),
    ...(fits ? items : [folded("effects", `${items.length} in effect`, items)]),
  );
}
