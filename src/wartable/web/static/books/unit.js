// One unit of the list: its card, whom it joins, and its upgrades.

import { fill, html } from "../dom.js";
import { measured } from "../lengths.js";
import { card } from "../panels/card.js";
import { reasonLinks, ruleLink } from "../panels/rules.js";
import { counted } from "../words.js";
import { setting } from "./list.js";

/** @typedef {import("./list.js").List} List */
/** @typedef {(action: "take" | "drop") => void} Picked */

/** @param {number} points */
function priced(points) {
  return html("span", { class: "price" }, points === 0 ? "free" : `${points > 0 ? "+" : "−"}${Math.abs(points)}`);
}

/** A button whose double click counts as one. @param {string} label @param {() => void} act */
function once(label, act) {
  const onclick = (/** @type {Event} */ event) => /** @type {MouseEvent} */ (event).detail < 2 && act();
  return html("button", { type: "button", onclick }, label);
}

/** An option that is just one rule has no need of a second line. @param {Offer} offer */
function soleRule({ name, gives: [first, ...others] }) {
  const rules = first && !first.name && others.length === 0 ? first.special : [];
  return rules.length === 1 && rules[0].label === name && rules[0].applied ? rules[0].rule : null;
}

/** What an option gives. A weapon's name is not said twice. @param {Offer} offer */
function gives(offer) {
  return offer.gives.map(({ name, numbers, special }) =>
    html(
      "small",
      {},
      name && name !== offer.name && `${name}: `,
      measured(numbers),
      numbers && special.length > 0 && ", ",
      ...reasonLinks(special, ", "),
    ),
  );
}

/** @param {Offer} offer @param {string} focus @param {Picked} picked */
function stepper(offer, focus, picked) {
  /** @param {"take" | "drop"} action @param {string} sign @param {string} label @param {boolean} disabled */
  function step(action, sign, label, disabled) {
    const attributes = { type: "button", "aria-label": `${label} ${offer.name}`, "data-focus": `${focus} ${action}` };
    return html("button", { ...attributes, disabled, onclick: () => picked(action) }, sign);
  }
  return html(
    "span",
    { class: "stepper" },
    step("drop", "−", "One fewer", offer.taken === 0),
    html("output", {}, String(offer.taken)),
    step("take", "+", "One more", offer.refusal !== ""),
    html("span", {}, offer.name),
  );
}

/** A round box is one of a kind, and can be unticked. @param {Offer} offer @param {boolean} round @param {string} focus @param {Picked} picked */
function tick(offer, round, focus, picked) {
  const box = html("input", {
    type: "checkbox",
    class: round && "round",
    checked: offer.taken > 0,
    disabled: offer.taken === 0 && offer.refusal !== "",
    "data-focus": focus,
    onchange: () => picked(box.checked ? "take" : "drop"),
  });
  return html("label", {}, box, offer.name, offer.taken > 1 && ` ×${offer.taken}`);
}

/** @param {List} list @param {string} key @param {OfferedSection} section */
function upgrades(list, key, { id, heading, picks, offers }) {
  const open = offers.some((offer) => offer.refusal === "");
  const shared = !open && offers.every((offer) => offer.taken === 0 && offer.refusal === offers[0].refusal);
  const rows = offers.map((offer) => {
    /** @type {Picked} */
    const picked = (action) => list.edit({ key, action, section: id, option: offer.id });
    const focus = `offer ${id} ${offer.id}`;
    const rule = soleRule(offer);
    const barred = offer.taken === 0 && offer.refusal !== "";
    return html(
      "div",
      { class: `offer${offer.taken ? " taken" : ""}${barred ? " barred" : ""}`, title: barred && offer.refusal },
      picks === "number" ? stepper(offer, focus, picked) : tick(offer, picks === "one", focus, picked),
      html("span", { class: "aside" }, rule && ruleLink(rule, "what it does"), priced(offer.points)),
      ...(rule ? [] : gives(offer)),
      barred && open && html("small", { class: "warning" }, offer.refusal),
    );
  });
  const why = shared && offers.length > 0 && html("small", { class: "warning" }, offers[0].refusal);
  return html("fieldset", { class: picks }, html("legend", {}, heading), why, ...rows);
}

/** @param {List} list @param {UnitChoice} choice @param {number} models */
function combining(list, { key, bought }, models) {
  if (models === 1) return null;
  const box = html("input", {
    type: "checkbox",
    checked: bought.length > 1,
    "data-focus": "combine",
    onchange: () => list.edit({ key, action: box.checked ? "combine" : "separate" }),
  });
  return html("label", { class: "combine" }, box, "Combined unit ", html("small", {}, "two of these, as one"));
}

/** @param {List} list @param {BuiltList} built @param {UnitChoice} choice */
function joining(list, built, choice) {
  const options = built.choices.units.flatMap(({ key }, index) => {
    if (key !== choice.joins && !built.hosts.includes(key)) return [];
    return html("option", { value: key, selected: key === choice.joins }, built.report.units[index].name);
  });
  if (options.length === 0) return null;
  const select = html(
    "select",
    { name: "joins", "data-focus": "joins", onchange: () => list.change(setting(choice.key, { joins: select.value })) },
    html("option", { value: "" }, "Nobody: fights alone"),
    ...options,
  );
  return html("label", { class: "joins" }, "Joins", select);
}

/**
 * @param {HTMLElement} place
 * @param {List} list
 * @param {{copy: (choice: UnitChoice) => void, remove: (choice: UnitChoice, name: string) => void}} actions
 */
export function drawUnit(place, list, actions) {
  const { built } = list;
  const index = built?.choices.units.findIndex(({ key }) => key === list.shown) ?? -1;
  if (!built || index < 0) {
    fill(place, html("p", { class: "empty" }, "Pick a unit in your list to see its upgrades."));
    return;
  }
  const choice = built.choices.units[index];
  const unit = built.report.units[index];
  const name = html("input", {
    name: "unit-name",
    value: choice.name || choice.bought[0].name,
    placeholder: choice.bought[0].name,
    maxlength: 190,
    autocomplete: "off",
    "aria-label": "The unit's name",
    title: "Type here to rename it",
    "data-focus": `name ${choice.key}`,
    onchange: () => list.change(setting(choice.key, { name: name.value.trim() })),
  });
  const size = `${choice.name ? `${choice.bought[0].name}, ` : ""}${counted(unit.models, "model")}`;
  fill(
    place,
    html("header", {}, name, html("strong", { class: "price" }, `${unit.points} points`)),
    html(
      "p",
      { class: "row size" },
      html("span", { class: "faint" }, size),
      once("Copy", () => actions.copy(choice)),
      once("Remove", () => actions.remove(choice, unit.name)),
    ),
    html("div", { class: "result" }, card(unit.card)),
    ...built.illegal[index].map((fault) => html("p", { class: "problem" }, fault[0].toUpperCase() + fault.slice(1))),
    combining(list, choice, unit.models),
    joining(list, built, choice),
    ...built.sections.map((section) => upgrades(list, choice.key, section)),
    built.sections.length === 0 && html("p", { class: "faint" }, "The book offers it no upgrades."),
  );
}
