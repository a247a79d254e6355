// The selected unit: its card, how far it moves and shoots, and whom it could attack.

import { fill, find, html, svg } from "../dom.js";
import { lengthText, measured } from "../lengths.js";
import { circle } from "../table/board.js";
import { forecastElements } from "./odds.js";
import { cardsOf, condition, selectTab } from "./roster.js";

const MOST_TARGETS = 8;
const panel = find("#unit", HTMLElement);
let selections = 0;

/** @param {import("../table/board.js").Board} board */
export function deselect(board) {
  selections++;
  fill(board.ranges);
  for (const { figure } of board.standing) board.flagFigure(figure.id, "targeted", false);
  fill(panel, html("p", { class: "faint" }, "Click a unit on the table for its card, reach and targets."));
}

/**
 * The edge of the ground that lies within a length of any of some bases.
 * @param {Circle[]} bases
 * @param {Outlook["reaches"][number]} reach
 * @param {number} index
 */
function band(bases, { length, kind }, index) {
  /** @param {number} more */
  const discs = (more) => bases.map(({ at, radius }) => circle({ at, radius: radius + length + more }));
  const [outer, inner] = [svg("g", { fill: "#fff" }, ...discs(0)), svg("g", { fill: "#000" }, ...discs(-130))];
  return svg(
    "g",
    { class: kind },
    svg("mask", { id: `band-${index}` }, outer, inner),
    svg("g", { mask: `url(#band-${index})` }, ...discs(0)),
  );
}

/**
 * @param {Unit} unit
 * @param {View} view
 * @param {import("../table/board.js").Board} board
 * @param {Promise<Outlook> | null} asked
 */
export async function select(unit, view, board, asked) {
  deselect(board);
  const turn = selections;
  const title = html("h3", { class: unit.side }, unit.name, html("small", {}, ` ${condition(unit, view)}`));
  fill(panel, title, ...cardsOf(unit));
  selectTab("unit");
  const outlook = await asked;
  if (!outlook || turn !== selections) return;
  const { reaches, prospects, gaps } = outlook;
  const bases = unit.figures.map((id) => ({ at: view.figures[id].at ?? [0, 0], radius: view.figures[id].radius }));
  fill(board.ranges, ...reaches.map((reach, index) => band(/** @type {Circle[]} */ (bases), reach, index)));
  for (const { target } of prospects) board.flagUnit(target, "targeted");
  const key = reaches.map(({ label, length, kind }) => html("span", { class: kind }, `${label} ${lengthText(length)}`));
  const targets = prospects.slice(0, MOST_TARGETS).map(({ action, target, odds, note }) => {
    const label = html("b", {}, `${action} ${view.units[target].name}`);
    const detail = html("small", {}, ` ${measured(note) || `${lengthText(gaps[target])} away`}`);
    return html("div", { class: "prospect" }, label, detail, ...forecastElements(odds));
  });
  const none = targets.length === 0 && html("p", { class: "faint" }, "It has no target from here.");
  fill(panel, title, ...cardsOf(unit), html("div", { class: "row reaches" }, ...key), ...targets, none);
}
