// The table and the panels round it, as any view of the battle shows them: the present one, or a look back.

import { find } from "./dom.js";
import { keepNames } from "./lengths.js";
import { showCard, showLastCard, showNotes } from "./panels/corner.js";
import { Log } from "./panels/log.js";
import { selectTab, showRoster, showTurn } from "./panels/roster.js";
import { PHONE } from "./panels/sheet.js";
import { hideTip } from "./panels/tips.js";
import { deselect, refreshCard } from "./panels/unit.js";
import { Animator } from "./table/animation.js";
import { Board } from "./table/board.js";
import { Camera } from "./table/camera.js";
import { focusOf } from "./table/focus.js";

export const table = find("#table", SVGSVGElement);
export const board = new Board(table);
export const camera = new Camera(table);
export const log = new Log(find("#log", HTMLElement));
export const animator = new Animator(board, camera, find("#caption", HTMLElement), find("#speed", HTMLSelectElement));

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
  keepNames(view);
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
  hideTip();
  board.show(view);
  showNotes(view.notes, view.warnings);
  showTurn(view);
  showRoster(view);
  refreshCard(view);
  log.scrollToEnd();
}

/** Turns the camera to what the prompt is about. @param {View} view */
export function attend(view) {
  const focus = focusOf(view, PHONE.matches);
  camera.base = 2 * Math.min(...view.figures.map(({ radius }) => radius));
  if (focus) camera.attendTo(focus);
}
