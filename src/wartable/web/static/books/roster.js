// The list so far: its units, its points, and how much of each limit it has used.

import { fill, html } from "../dom.js";
import { remarks } from "../forms/report.js";
import { counted } from "../words.js";

/** @typedef {import("./list.js").List} List */

/** @param {List} list */
export function spent({ built, choices }) {
  const points = built?.report.points ?? 0;
  return { points, over: choices.limit !== null && points > choices.limit };
}

/** @param {HTMLElement} place @param {List} list */
export function drawTotals(place, list) {
  const { limit } = list.choices;
  const { points, over } = spent(list);
  const rest = limit === null ? "" : over ? `${points - limit} over` : `${limit - points} left`;
  const allowances = (list.built?.allowances ?? []).map(({ name, used, most }) =>
    html("span", { class: used > most && "problem" }, `${name} `, html("b", {}, `${used}/${most}`)),
  );
  fill(
    place,
    html(
      "p",
      { class: over && "problem" },
      html("strong", { id: "points" }, String(points)),
      limit === null ? " points" : ` of ${limit} points`,
      html("span", { class: "rest" }, rest),
    ),
    limit !== null &&
      html("progress", { max: limit, value: points, class: over && "over", "aria-label": "Points spent" }),
    html("p", { class: "allowances" }, ...allowances),
  );
}

/** @param {List} list @param {BuiltList} built @param {UnitChoice} choice @param {(key: string) => void} show */
function row(list, built, choice, show) {
  const index = built.choices.units.indexOf(choice);
  const unit = built.report.units[index];
  return html(
    "button",
    {
      type: "button",
      class: "line",
      "data-focus": `unit ${choice.key}`,
      "aria-current": choice.key === list.shown && "true",
      onclick: () => show(choice.key),
    },
    html(
      "span",
      { class: "title" },
      unit.name,
      unit.models > 1 && html("span", { class: "faint" }, ` [${unit.models}]`),
    ),
    html("span", { class: "price" }, String(unit.points)),
    html("small", {}, unit.upgrades.join(", ")),
    built.illegal[index].length > 0 &&
      html("small", { class: "problem" }, "It has a choice that the book does not allow."),
  );
}

/**
 * A hero stands above the unit that he joins.
 * @param {List} list
 * @param {BuiltList} built
 * @param {(key: string) => void} show
 */
export function roster(list, built, show) {
  const { units } = built.choices;
  const hosts = units.filter((unit) => !units.some((other) => other.key === unit.joins && !other.joins));
  const groups = hosts.map((host) => {
    const members = [...units.filter((unit) => unit.joins === host.key && !host.joins), host];
    return html(
      "div",
      { class: members.length > 1 ? "group joined" : "group" },
      ...members.map((m) => row(list, built, m, show)),
    );
  });
  const { report } = built;
  const brought = report.units.slice(units.length).map(({ name }) => name);
  return [
    ...report.problems.map((problem) => html("p", { class: "problem" }, problem)),
    ...groups,
    brought.length > 0 && html("p", { class: "faint" }, `Brought on by other units: ${brought.join(", ")}.`),
    report.problems.length === 0 &&
      html("p", { class: "fine" }, `It breaks no list rule. It has ${counted(report.models, "model")}.`),
    html("div", { class: "remarks" }, ...remarks({ ...report, problems: [] })),
  ];
}
