// The log, with what has happened since the player's last answer picked out, and the models to take off the table.

import { find, html } from "../dom.js";
import { Log } from "../panels/log.js";
import { inWords } from "./controls.js";

const element = find("#log", HTMLElement);
const log = new Log(element);

/** @type {Line[]} The whole log. */
export const lines = [];

/** @param {number[]} fallen @param {View} view */
function casualties(fallen, { figures }) {
  const options = fallen.map((value) => ({ value, label: figures[value].name, unit: figures[value].unit }));
  return html("div", { class: `take-off ${figures[fallen[0]].owner}` }, `Take off ${inWords(options, fallen)}`);
}

/** @param {RealView} view */
export function showNews(view) {
  lines.splice(view.first_line, Infinity, ...view.lines);
  log.truncate(view.first_line);
  for (const line of view.lines) {
    log.add(line);
    if (line.fallen?.length) element.lastElementChild?.append(casualties(line.fallen, view));
  }
  for (const [index, line] of [...element.children].entries()) line.classList.toggle("old", index < view.sheet.news);
  log.scrollToEnd();
}
