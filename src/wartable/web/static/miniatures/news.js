// The log, with what has happened since the player's last answer picked out, and the models to take off the table.

import { fill, find, html } from "../dom.js";
import { Log } from "../panels/log.js";
import { inWords } from "./controls.js";

const element = find("#log", HTMLElement);
const log = new Log(element);

/** @type {Line[]} The whole log. */
export const lines = [];
/** How many lines were in view when the player last answered. The server knows only in which step that was. */
let read = 0;
/** @type {string[] | null} The orders of the card that was answered last. Small ones get no card, and only a line. */
let carriedOut = null;

/** @param {Prompt | null} prompt the one that is being answered */
export function markAsRead(prompt) {
  read = lines.length;
  carriedOut = prompt?.kind === "tell" ? prompt.card.questions.map(({ heading }) => heading) : [];
}

/** It also says how many stay, so that nobody takes the same models off twice. @param {Line[]} news @param {View} view */
function casualties(news, { figures, units }) {
  const fallen = news.flatMap((line) => (line.tone === "action" ? [] : (line.fallen ?? [])));
  return units.map((unit) => {
    const lost = [...new Set(fallen)].filter((id) => figures[id].unit === unit.id && figures[id].status !== "table");
    const options = lost.map((value) => ({ value, label: figures[value].name }));
    const count = lost.length === 1 && unit.strength > 1 && options[0].label === unit.name ? "1 " : "";
    const left = unit.figures.length > 0 && lost.length < unit.strength ? `, leaving ${unit.figures.length}` : "";
    return lost.length > 0 && html("b", { class: unit.side }, `Take off ${count}${inWords(options, lost)}${left}`);
  });
}

/** @param {RealView} view */
export function showNews(view) {
  const before = lines.splice(view.first_line, Infinity, ...view.lines);
  const changed = before.findIndex((line, index) => line.text !== view.lines[index]?.text);
  if (changed >= 0) read = Math.min(read, view.first_line + changed);
  const news = Math.max(read, view.sheet.news);
  log.truncate(view.first_line);
  for (const line of view.lines) log.add(line);
  for (const [index, line] of [...element.children].entries()) {
    const { tone, text } = lines[index];
    line.classList.toggle("old", index < news);
    line.classList.toggle("to-do", index >= news && tone === "order" && carriedOut?.includes(text) === false);
    line.classList.toggle("on-the-card", index === lines.length - 1 && text === view.prompt?.hint);
  }
  fill(find("#casualties", HTMLElement), ...casualties(lines.slice(news), view));
  log.scrollToEnd();
}
