// Shows the brief of whichever scenario and deployment are chosen in the set-up form.

import { call, messageOf } from "../api.js";
import { fill, find, html } from "../dom.js";
import { chosenDeployment, RULES } from "../forms/fields.js";
import { briefPanel } from "../panels/brief.js";

let asked = 0;

/** @param {number[] | null} size the table's, if it is not the scenario's own */
export async function showBrief(size) {
  const place = find("#brief", HTMLElement);
  const scenario = find("[name=scenario]:checked", HTMLInputElement).value;
  const request = ++asked;
  const shown = await call("briefs", { rules: RULES, scenario, deployment: chosenDeployment(), size }).then(
    briefPanel,
    (error) => html("p", { class: "problem" }, messageOf(error)),
  );
  if (request === asked) fill(place, shown);
}
