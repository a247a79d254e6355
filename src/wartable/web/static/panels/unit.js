// The selected unit: its card, how far it moves and shoots, and whom it could attack.

import { fill, find, html } from "../dom.js";
import { lengthText, measured } from "../lengths.js";
import { bandEdge } from "../table/bands.js";
import { baseOf } from "../table/focus.js";
import { forecastElements } from "./odds.js";
import { cardsOf, condition, selectTab } from "./roster.js";

const MOST_TARGETS = 8;
const panel = find("#unit", HTMLElement);
const peek = find("#peek", HTMLElement);
let selections = 0;
/** The unit whose card is in the panel. */
let carded = -1;

/** Takes a unit's reach and targets off the table. @param {import("../table/board.js").Board} board */
export function deselect(board) {
  selections++;
  peek.hidden = true;
  if (!board.ranges.hasChildNodes()) return;
  fill(board.ranges);
  for (const { figure } of board.standing) board.flagFigure(figure.id, "targeted", false);
}

/** @param {Unit} unit @param {View} view */
function showCard(unit, view) {
  carded = unit.id;
  const title = html("h3", { class: unit.side }, unit.name, html("small", {}, ` ${condition(unit, view)}`));
  fill(panel, title, ...cardsOf(unit));
}

/** The card stays from one answer to the next, brought up to date. @param {View} view */
export function refreshCard(view) {
  const unit = view.units[carded] ?? view.units[view.prompt?.unit ?? -1];
  if (unit) showCard(unit, view);
  else fill(panel, html("p", { class: "faint" }, "Pick a unit on the table for its card, reach and targets."));
}

/**
 * Shows a unit's card. With a `board`, its reach and its targets are drawn there too.
 * @param {Unit} unit
 * @param {View} view
 * @param {Promise<Outlook | null> | null} asked
 * @param {import("../table/board.js").Board} [board]
 */
export async function select(unit, view, asked, board) {
  const turn = ++selections;
  showCard(unit, view);
  selectTab("unit");
  peek.textContent = `${unit.name}: see its card`;
  peek.hidden = false;
  const outlook = await asked;
  if (!outlook || turn !== selections) return;
  const { reaches, prospects, gaps } = outlook;
  if (board) {
    const bases = unit.figures.map((id) => baseOf(view.figures[id]));
    fill(board.ranges, ...reaches.map((reach) => bandEdge(bases, reach)));
    for (const { target } of prospects) board.flagUnit(target, "targeted");
  }
  const key = reaches.map(({ label, length, kind }) => html("span", { class: kind }, `${label} ${lengthText(length)}`));
  const targets = prospects.slice(0, MOST_TARGETS).map(({ action, target, odds, note }) => {
    const label = html("b", {}, `${action} ${view.units[target].name}`);
    const detail = html("small", {}, ` ${measured(note) || `${lengthText(gaps[target])} away`}`);
    return html("div", { class: "prospect" }, label, detail, ...forecastElements(odds));
  });
  const none = targets.length === 0 ? [html("p", { class: "faint" }, "It has no target from here.")] : [];
  panel.append(html("div", { class: "row reaches" }, ...key), ...targets, ...none);
}
