// One unit in full: its record, which can be corrected, its profile, and its odds against each enemy.

import { call } from "../api.js";
import { button, fill, html, showDialog } from "../dom.js";
import { measured } from "../lengths.js";
import { forecastElements } from "../panels/odds.js";
import { cardsOf } from "../panels/roster.js";
import { chip, stepper, switchRow, together } from "./controls.js";

/** @typedef {(correction: Correction) => unknown} Send */

/** @type {((view: RealView) => void) | null} Draws the dialog that is open. */
let redraw = null;

/** Like models lose wounds one model at a time. @param {Figure[]} models @param {Unit} unit @param {Send} send */
function woundsRow(models, unit, send) {
  const { name, full_wounds } = models[0];
  const standing = models.filter(({ id }) => unit.figures.includes(id));
  const hurt = standing.findLast(({ wounds }) => wounds < full_wounds);
  const victim = hurt ?? standing.at(-1);
  const patient = hurt ?? models.find(({ status }) => status === "gone");
  /** @param {Figure | undefined} figure @param {number} by */
  const change = (figure, by) => figure !== undefined && (() => send({ kind: "wounds", figure: figure.id, by }));
  const left = standing.reduce((sum, { wounds }) => sum + wounds, 0);
  const what = full_wounds > 1 || !models[1] ? "Wounds" : "Models";
  const label = name === unit.name ? `${what} left` : `${what} left, ${name}`;
  return stepper(label, `${left} of ${full_wounds * models.length}`, change(victim, -1), change(patient, 1));
}

/** @param {SheetEntry} entry @param {Send} send */
function entryRow({ mark, holder, label, value, most }, send) {
  /** @param {number} by */
  const change = (by) => () => by && send({ kind: "tally", mark, holder, by });
  if (most > 1) return stepper(label, String(value), value > 0 && change(-1), value < most && change(1));
  const ends = ["No", "Yes"].map((word, end) => chip(word, () => value === end, change(end - value)));
  return switchRow(label, ends).element;
}

/** @param {Unit} unit @param {number[]} foes @param {RealView} view @param {Send} send */
function meleeRow(unit, foes, view, send) {
  const enemies = view.units.filter(({ side, status }) => side !== unit.side && status === "table");
  const chips = enemies.map(({ id, name }) =>
    chip(
      name,
      () => foes.includes(id),
      () => send({ kind: "melee", unit: unit.id, enemy: id, is_in: !foes.includes(id) }),
    ),
  );
  const names = html("b", {}, foes.map((foe) => view.units[foe].name).join(", ") || "Nobody");
  const summary = html("summary", {}, html("span", {}, "In melee with"), names);
  return html("details", { class: "fold" }, summary, together("chips", chips).element);
}

/** @param {Unit} unit @param {RealView} view @param {Send} send */
function corrections(unit, view, send) {
  const { entries, effects, foes } = view.sheet.units[unit.id];
  const figures = view.figures.filter((figure) => figure.unit === unit.id);
  const kinds = [...new Set(figures.map(({ name, full_wounds }) => `${full_wounds} ${name}`))];
  const like = kinds.map((kind) => figures.filter(({ name, full_wounds }) => `${full_wounds} ${name}` === kind));
  if (!["table", "gone"].includes(unit.status)) return [html("p", { class: "faint" }, "It is not on the table.")];
  /** @param {string} text @param {string} label @param {Correction} correction */
  const offer = (text, label, correction) =>
    html(
      "div",
      { class: "entry" },
      html("span", {}, measured(text)),
      button(label, () => send(correction)),
    );
  return [
    ...like.map((models) => woundsRow(models, unit, send)),
    ...entries.map((entry) => entryRow(entry, send)),
    ...effects.map(({ source, until }) =>
      offer(`${source}, ${until}`, "End it", { kind: "effect", unit: unit.id, source }),
    ),
    foes && meleeRow(unit, foes, view, send),
    unit.status === "table" && offer("Its ranges, sight and cover", "Ask again", { kind: "ask-again", unit: unit.id }),
  ];
}

/** @param {string} route @param {Unit} unit @param {View} view */
function odds(route, unit, view) {
  const fold = html("details", { class: "odds" }, html("summary", {}, "Its odds, if in reach"));
  async function load() {
    /** @type {Outlook | null} */
    const outlook = await call(`${route}/units/${unit.id}/outlook`).catch(() => null);
    const prospects = (outlook?.prospects ?? []).map(({ action, target, odds }) =>
      html(
        "div",
        { class: "prospect" },
        html("b", {}, `${action} ${view.units[target].name}`),
        ...forecastElements(odds),
      ),
    );
    fold.append(...(prospects.length ? prospects : [html("p", { class: "faint" }, "It has no target now.")]));
  }
  fold.addEventListener("toggle", load, { once: true });
  return fold;
}

/** @param {string} route @param {number} id @param {RealView} view @param {Correct} correct */
export function openUnit(route, id, view, correct) {
  const unit = view.units[id];
  const record = html("div", { class: "record" });
  const profile = html("div");
  const problem = html("p", { class: "problem", role: "alert" });
  /** @type {Send} */
  const send = async (correction) => fill(problem, await correct?.(correction));
  redraw = (now) => {
    if (!now.units[id]) return dialog.close();
    const wasOpen = record.querySelector("[open]");
    const focused = [...record.querySelectorAll("button")].findIndex((each) => each.matches(":focus"));
    fill(record, ...(correct && !now.result ? corrections(now.units[id], now, send) : []));
    fill(profile, ...cardsOf(now.units[id]));
    if (wasOpen) record.querySelector("details")?.setAttribute("open", "");
    record.querySelectorAll("button")[focused]?.focus();
  };
  const title = html("h3", { class: unit.side, tabindex: -1, autofocus: true }, unit.name);
  const dialog = showDialog(title, profile, record, problem, unit.status === "table" && odds(route, unit, view));
  dialog.id = "unit-sheet";
  redraw(view);
}

/** @param {RealView} view */
export function refreshUnit(view) {
  if (document.querySelector("#unit-sheet")) redraw?.(view);
}
