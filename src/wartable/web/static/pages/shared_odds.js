// What a guest sees of an odds link. The answer was worked out when the link was made.

import { call, messageOf } from "../api.js";
import { button, fill, find, html } from "../dom.js";
import { answered } from "../panels/answers.js";
import { useRulesAt } from "../panels/rules.js";

const route = `odds/${location.pathname.split("/").at(-1)}`;
const place = find("#answer", HTMLElement);

/**
 * @param {Answered} whole
 * @param {Cell} [chosen]
 */
function show(whole, chosen) {
  fill(
    place,
    ...answered(chosen ? { ...whole, results: [chosen], refusals: [] } : whole, (cell) => show(whole, cell)),
    chosen && button("Back to the grid", () => show(whole)),
  );
}

useRulesAt(`${route}/rules`);
try {
  show(await call(route));
} catch (error) {
  fill(place, html("p", { class: "problem" }, messageOf(error)));
}
