// Both armies as cards, each with its unit's part of the record sheet.

import { fill, find, html } from "../dom.js";
import { measured } from "../lengths.js";
import { condition } from "../panels/roster.js";
import { counted, SIDES } from "../words.js";

const MOST_PIPS = 30;

/** A pip for each model, filled as far as it has wounds left. A lone figure has one for each wound.
 * @param {Unit} unit @param {View} view */
function pips(unit, view) {
  const figures = view.figures.filter((figure) => figure.unit === unit.id);
  const left = figures.map(({ id, wounds }) => (unit.figures.includes(id) ? wounds : 0));
  const shares = figures[1]
    ? figures.map(({ full_wounds }, index) => left[index] / full_wounds).sort((a, b) => b - a)
    : Array.from({ length: figures[0].full_wounds }, (_, wound) => Number(wound < left[0]));
  if (shares.length < 2 || shares.length > MOST_PIPS) return null;
  const marks = shares.map((share) => {
    const pip = html("i");
    pip.style.setProperty("--left", `${100 * share}%`);
    return pip;
  });
  return html("span", { class: figures[1] ? "pips" : "pips wounds", "aria-hidden": "true" }, ...marks);
}

/** @param {Unit} unit @param {RealView} view @param {(unit: number) => void} open */
function unitCard(unit, view, open) {
  const { morale, foes } = view.sheet.units[unit.id];
  const isGone = unit.figures.length === 0;
  const [troops] = unit.cards.toSorted((a, b) => b.models - a.models);
  const isNamed = unit.strength === 1 && !unit.name.startsWith(troops.name);
  const stats = troops.stats.map(([name, value]) => `${name}\u00a0${measured(value)}`).join(" · ");
  const state = isGone ? "gone" : unit.badges.some(({ dims }) => dims) ? "spent" : "";
  const tags = [
    view.sheet.yet_to_act.includes(unit.id) && html("em", { class: "to-act" }, "Yet to act"),
    ...unit.badges.map(({ label }) => html("em", {}, measured(label))),
    foes?.length ? html("em", {}, `⚔ ${foes.map((foe) => view.units[foe].name).join(", ")}`) : null,
  ];
  return html(
    "button",
    { type: "button", class: `unit-card ${state}`, "data-unit": unit.id, onclick: () => open(unit.id) },
    html("strong", {}, unit.name),
    html("span", { class: "strength" }, pips(unit, view), isGone ? "Lost" : condition({ ...unit, badges: [] }, view)),
    !isGone && html("small", {}, isNamed && `${troops.name} · `, stats),
    html("span", { class: "tags" }, ...tags),
    morale && html("small", { class: "morale" }, morale),
  );
}

/** @param {RealView} view @param {(unit: number) => void} open */
export function showArmies(view, open) {
  const armies = SIDES.map((side) => {
    const units = view.units.filter((unit) => unit.side === side);
    const standing = units.reduce((sum, { figures }) => sum + figures.length, 0);
    const note = [counted(standing, "model"), view.sheet.morale[side]];
    const inOrder = units.toSorted((a, b) => Number(b.figures.length > 0) - Number(a.figures.length > 0));
    return html(
      "section",
      { class: side },
      html("h3", {}, view.seats[side].army),
      html("p", { class: "faint" }, note.filter(Boolean).join(" · ")),
      html("div", { class: "unit-cards" }, ...inOrder.map((unit) => unitCard(unit, view, open))),
    );
  });
  const warnings = view.warnings.map((warning) => html("p", { class: "warning" }, warning));
  fill(find("#roster", HTMLElement), ...warnings, ...armies);
}
