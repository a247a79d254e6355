// A scenario's brief: a diagram of its table, and its rules in words. Its styles are in brief.css.

import { html } from "../dom.js";
import { measured } from "../lengths.js";
import { diagram } from "../table/diagram.js";

/** @param {Passage[]} passages */
export function inWords(passages) {
  return passages.flatMap(({ heading, lines }) => [
    html("h4", {}, heading),
    html("ul", {}, ...lines.map((line) => html("li", {}, measured(line)))),
  ]);
}

/** @param {Brief} brief */
export function briefPanel(brief) {
  const words = [html("h3", {}, brief.title), html("p", {}, measured(brief.text)), ...inWords(brief.passages)];
  return html("div", { class: "brief" }, diagram(brief), html("div", { class: "passages" }, ...words));
}
