// The units that an army book offers.

import { fill, html, matches } from "../dom.js";

const GROUPS = { hero: "Heroes", troops: "Troops", single: "Monsters and machines" };

/** @param {Card} card */
function inBrief({ stats, special, weapons, unmodelled }) {
  const numbers = stats.map(([name, value]) => `${name[0]}${value}`).join(" ");
  const names = [...weapons.map(({ name }) => name.replace(/^\d+x /, "")), ...special.map(({ label }) => label)];
  return `${numbers} · ${[...names, ...unmodelled].join(", ")}`;
}

/**
 * @param {BookListing} listing
 * @param {ListChoices} choices
 * @param {(purchase: Purchase) => void} add
 */
function row({ purchase, card }, choices, add) {
  const copies = choices.units.filter(
    ({ bought }) => bought[0].book === purchase.book && bought[0].unit === purchase.unit,
  );
  return html(
    "button",
    {
      type: "button",
      class: "line",
      "data-focus": `add ${purchase.unit}`,
      "aria-label": `Add ${purchase.name}, ${card.points} points`,
      onclick: (event) => /** @type {MouseEvent} */ (event).detail < 2 && add(purchase),
    },
    html(
      "span",
      { class: "title" },
      purchase.name,
      card.models > 1 && html("span", { class: "faint" }, ` [${card.models}]`),
      copies.length > 0 && html("span", { class: "count", title: "In your list" }, `×${copies.length}`),
    ),
    html("span", { class: "price" }, String(card.points), html("b", { class: "plus" }, "+")),
    html("small", {}, inBrief(card)),
  );
}

/**
 * @param {HTMLElement} place
 * @param {BookListing[]} listings
 * @param {string} search
 * @param {ListChoices} choices
 * @param {(purchase: Purchase) => void} add
 */
export function drawCatalogue(place, listings, search, choices, add) {
  const found = listings.filter(({ card }) => matches(`${card.name} ${inBrief(card)}`, search));
  const groups = Object.entries(GROUPS).flatMap(([role, heading]) => {
    const rows = found.filter((each) => each.role === role).map((each) => row(each, choices, add));
    return rows.length > 0 ? [html("h3", {}, heading), ...rows] : [];
  });
  fill(
    place,
    ...groups,
    listings.length > 0 && !found.length && html("p", { class: "faint" }, "No unit has those words."),
  );
}
