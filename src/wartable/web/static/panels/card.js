// A unit's profile.

import { html } from "../dom.js";
import { measured } from "../lengths.js";
import { reasonLinks } from "./rules.js";

/**
 * @param {Card} profile
 * @param {boolean} named
 */
export function card(profile, named = false) {
  const stats = profile.stats.map(([name, value]) =>
    html("span", { class: "stat" }, `${name} `, html("b", {}, measured(value))),
  );
  return html(
    "div",
    { class: "card" },
    named && html("p", {}, html("strong", {}, profile.name)),
    html("p", {}, ...stats, ...reasonLinks(profile.special, ", ")),
    ...profile.weapons.map(({ name, numbers, special }) =>
      html(
        "p",
        {},
        `${name} `,
        html("span", { class: "faint" }, `${measured(numbers)} `),
        ...reasonLinks(special, ", "),
      ),
    ),
    profile.prices.length > 0 &&
      html("p", { class: "faint" }, `Points: ${profile.prices.map(([item, cost]) => `${item} = ${cost}`).join(", ")}`),
    profile.unmodelled.length > 0 && html("p", { class: "warning" }, `Not modelled: ${profile.unmodelled.join(", ")}`),
  );
}
