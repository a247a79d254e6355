// Whose turn it is, and both armies with their cards.

import { fill, find, html } from "../dom.js";
import { SIDES } from "../words.js";
import { card } from "./card.js";
import { ruleLink } from "./rules.js";

const roster = find("#roster", HTMLElement);
const tabs = [...find("#tabs", HTMLElement).querySelectorAll("button")];

/** @param {string} name */
export function selectTab(name) {
  if (!find(`#${name}`, HTMLElement).hidden) return;
  for (const tab of tabs) {
    const panel = tab.getAttribute("aria-controls");
    tab.setAttribute("aria-selected", String(panel === name));
    find(`#${panel}`, HTMLElement).hidden = panel !== name;
  }
  const log = find("#log", HTMLElement);
  log.scrollTop = log.scrollHeight;
}

export function wireTabs() {
  for (const tab of tabs) tab.addEventListener("click", () => selectTab(tab.getAttribute("aria-controls") ?? ""));
}

/** @param {View} view */
export function showTurn(view) {
  /** @param {Side} side */
  const army = (side) => html("span", { class: `army ${side}` }, view.seats[side].army);
  const phase = html("span", { class: "phase" }, view.heading);
  const side = view.awaiting;
  const whose = view.prompt && Object.values(view.seats).some(({ seat }) => seat !== "human") ? "You" : side;
  const turn = side && html("span", { class: `whose ${side}` }, `${whose} to play`);
  const now = html("span", { class: "now" }, phase, turn);
  fill(find("#score", HTMLElement), army("red"), now, army("blue"));
}

/**
 * How a unit stands, in a line.
 * @param {Unit} unit
 * @param {View} view
 */
export function condition(unit, view) {
  const hurt = view.figures.filter((figure) => unit.figures.includes(figure.id) && figure.wounds < figure.full_wounds);
  const notes = [
    unit.strength > 1 && `${unit.figures.length} of ${unit.strength}`,
    ...hurt.map((figure) => `${figure.wounds} of ${figure.full_wounds} wounds`),
    ...unit.badges.map((badge) => badge.label),
  ];
  return notes.filter(Boolean).join(" · ");
}

/** @param {Unit} unit */
export function cardsOf(unit) {
  return [
    ...unit.cards.map((profile) => card(profile, unit.cards.length > 1)),
    html("div", { class: "row conditions" }, ...unit.badges.map(({ rule, label }) => rule && ruleLink(rule, label))),
  ];
}

/**
 * @param {Unit} unit
 * @param {View} view
 * @param {boolean} open
 */
function entry(unit, view, open) {
  return html(
    "details",
    { "data-unit": unit.id, class: unit.figures.length ? "" : "gone", open },
    html("summary", {}, unit.name, html("small", {}, condition(unit, view))),
    ...cardsOf(unit),
  );
}

/** @param {View} view */
export function showRoster(view) {
  const open = [...roster.querySelectorAll("details")].filter((unit) => unit.open).map((unit) => unit.dataset.unit);
  const armies = SIDES.map((side) => {
    const units = view.units.filter((unit) => unit.side === side);
    const entries = units.map((unit) => entry(unit, view, open.includes(String(unit.id))));
    return html("section", { class: side }, html("h3", {}, view.seats[side].army), ...entries);
  });
  fill(roster, ...armies);
}
