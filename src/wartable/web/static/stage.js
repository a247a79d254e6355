// The table and the panels round it, as any view of the battle shows them: the present one, or a look back.

import { find } from "./dom.js";
import { showCard, showLastCard, showNotes } from "./panels/corner.js";
import { Log } from "./panels/log.js";
import { selectTab, showRoster, showScore } from "./panels/roster.js";
import { deselect } from "./panels/unit.js";
import { Animator } from "./table/animation.js";
import { Board } from "./table/board.js";
import { Camera } from "./table/camera.js";

export const table = find("#table", SVGSVGElement);
export const board = new Board(table);
export const camera = new Camera(table);
export const log = new Log(find("#log", HTMLElement));
export const animator = new Animator(board, find("#caption", HTMLElement), find("#speed", HTMLSelectElement));

/** @type {Line[]} */
let told = [];

/** @param {Line} line */
function tell(line) {
  told.push(line);
  log.add(line);
  if (line.card) showCard(line.card);
  if (line.dice) selectTab("log");
}

/**
 * Brings the log up to a view, acting out what is new if asked to.
 * @param {View} view
 * @param {boolean} acted
 */
export async function catchUp(view, acted) {
  log.truncate(view.first_line);
  told = told.slice(0, view.first_line);
  showLastCard(told);
  board.clearPlans();
  deselect(board);
  if (acted) await animator.perform(view, tell);
  else view.lines.forEach(tell);
}

/** @param {View} view */
export function draw(view) {
  const subject = view.prompt?.unit ?? -1;
  const onTable = view.units[subject]?.status === "table";
  if (!onTable && matchMedia("(max-width: 760px)").matches) camera.zoom(0);
  board.show(view);
  if (onTable) {
    camera.attendTo(board.centreOf(subject));
    board.label(view);
  }
  showNotes(view.notes);
  showScore(view);
  showRoster(view);
  log.scrollToEnd();
}
