// What is said of a figure, a name, a marker or a piece of terrain that the player points at.

import { html } from "../dom.js";
import { lengthText, measured } from "../lengths.js";
import { card } from "../panels/card.js";
import { hideTip, offerTip } from "../panels/tips.js";

/** @param {Figure} figure */
function figureNotes({ wounds, full_wounds, aloft, facing }) {
  return [
    full_wounds > 1 && `${wounds} of ${full_wounds} wounds left`,
    aloft && "in the air",
    facing !== undefined && "faces the way of its arrow",
  ];
}

/** @param {Unit} unit @param {Figure} [figure] */
function aboutUnit(unit, figure) {
  const name = figure && figure.name !== unit.name ? `${figure.name}, of ${unit.name}` : unit.name;
  const notes = [
    unit.strength > 1 && `${unit.figures.length} of ${unit.strength} models`,
    ...(figure ? figureNotes(figure) : []),
  ];
  return [
    html("h3", { class: unit.side }, name),
    html("p", { class: "faint" }, notes.filter(Boolean).join(" · ")),
    ...unit.badges.map(({ symbol, label }) => html("p", {}, html("b", { class: "symbol" }, `${symbol} `), label)),
    card(unit.cards.find((each) => each.name === figure?.name) ?? unit.cards[0]),
  ];
}

/** @param {Piece} piece @param {Reason[]} rules */
function aboutPiece({ name }, rules) {
  const effects = rules.map(({ label, effect }) => html("p", {}, html("b", {}, `${label}: `), measured(effect)));
  return [html("h3", {}, name), ...effects];
}

/** @param {Marker} marker @param {MarkerNote} note */
function aboutMarker({ reach }, { title, news, rule }) {
  const how = rule ? measured(rule) : reach > 0 && `Figures within ${lengthText(reach)} count as being at it.`;
  return [html("h3", {}, title), news && html("p", {}, news), how && html("p", { class: "faint" }, how)];
}

/**
 * @param {View} view
 * @param {Press} press
 * @param {PointerEvent} event
 * @param {Tool["explain"]} more what the tool in hand can add about a unit, in place of its card
 */
export function explain(view, press, event, more) {
  const under = document.elementFromPoint(event.clientX, event.clientY);
  const named = under?.closest(".label, .marker, .piece");
  const data = named instanceof SVGElement ? named.dataset : {};
  const figure = view.figures[press.figure ?? -1];
  const unit = view.units[figure?.unit ?? Number(data.unit)];
  const marker = view.markers[Number(data.marker)];
  const piece = view.terrain[Number(data.piece)];
  if (unit) {
    offerTip(figure ?? unit, event, async () => {
      const about = aboutUnit(unit, figure);
      const odds = (await more?.(unit.id)) ?? [];
      return odds.length ? [...about.slice(0, -1), ...odds] : about;
    });
  } else if (marker) offerTip(marker, event, () => aboutMarker(marker, view.marker_notes[Number(data.marker)]));
  else if (piece) offerTip(piece, event, () => aboutPiece(piece, view.terrain_rules[Number(data.piece)]));
  else hideTip();
}
