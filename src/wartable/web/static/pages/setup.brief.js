// Shows the brief of whichever scenario and deployment are chosen in the set-up form.

import { call, messageOf } from "../api.js";
import { button, fill, find, html } from "../dom.js";
import { chosenDeployment, RULES } from "../forms/fields.js";
import { briefPanel } from "../panels/brief.js";

let asked = 0;

/** Offers the armies that suit a mission, if both are on the lists. @param {Brief} brief */
function armiesOffer({ armies }) {
  const lists = ["red-army", "blue-army"].map((name) => find(`[name=${name}]`, HTMLSelectElement));
  const options = lists.map((list, index) => [...list.options].find(({ value }) => value === armies[index]));
  if (options.includes(undefined)) return null;
  const take = () => {
    for (const [index, list] of lists.entries()) {
      list.value = armies[index];
      list.dispatchEvent(new Event("change", { bubbles: true }));
    }
    offer.lastChild?.replaceWith("They are chosen.");
  };
  const names = options.map((option) => option?.text).join(" against ");
  const offer = html("p", { class: "suited" }, `It suits ${names}. `, button("Use these armies", take));
  return offer;
}

/** @param {number[] | null} size the table's, if it is not the scenario's own */
export async function showBrief(size) {
  const place = find("#brief", HTMLElement);
  const chosen = find("[name=scenario]:checked", HTMLInputElement);
  const scenario = chosen.value;
  find("#chosen", HTMLElement).textContent =
    (chosen.parentElement?.querySelector("bdi") ?? chosen.parentElement)?.textContent?.trim() ?? "";
  const request = ++asked;
  const shown = await call("briefs", { rules: RULES, scenario, deployment: chosenDeployment(), size }).then(
    (brief) => [briefPanel(brief), armiesOffer(brief)],
    (error) => [html("p", { class: "problem" }, messageOf(error))],
  );
  if (request === asked) fill(place, ...shown);
}
