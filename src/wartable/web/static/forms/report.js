// What the server found in an army list.

import { html } from "../dom.js";
import { card } from "../panels/card.js";
import { counted } from "../words.js";

const NOTICES_SHOWN = 3;
const UNMODELLED_SHOWN = 8;

/** @param {ArmyReport} report */
export function headline(report) {
  const size = [
    report.points && `${report.points} points`,
    counted(report.models, "model"),
    report.activations < report.models && counted(report.activations, "unit"),
  ];
  return html("p", {}, html("strong", {}, report.name), `: ${size.filter(Boolean).join(", ")}`);
}

/** @param {string[]} names */
function notPlayed(names) {
  const all = html("p", { class: "warning" }, `Not modelled, so they will do nothing: ${names.join(", ")}.`);
  if (names.length <= UNMODELLED_SHOWN) return all;
  return html("details", {}, html("summary", { class: "warning" }, `${names.length} rules are not modelled`), all);
}

/** Broken list rules, rules and spells that are not played, and what was assumed. @param {ArmyReport} report */
export function remarks({ problems, unmodelled, unread_spells, notices, warnings }) {
  const others = notices.filter((notice) => !notice.startsWith("This list is for edition"));
  const assumed = others.map((notice) => html("p", { class: "faint" }, notice));
  return [
    ...warnings.map((warning) => html("p", { class: "warning" }, warning)),
    ...problems.map((problem) => html("p", { class: "problem" }, problem)),
    unmodelled.length > 0 && notPlayed(unmodelled),
    unread_spells.length > 0 &&
      html("p", { class: "warning" }, `These spells cannot be cast: ${unread_spells.join(", ")}.`),
    ...(assumed.length > NOTICES_SHOWN
      ? [html("details", {}, html("summary", {}, `${assumed.length} things were assumed`), ...assumed)]
      : assumed),
  ];
}

/** @param {ArmyReport} report */
export function inFull(report) {
  const units = report.units.map((unit) => {
    const title = `${unit.models > 1 ? `${unit.models} ` : ""}${unit.name}${unit.joins ? `, with ${unit.joins}` : ""}`;
    const price = unit.points !== null && html("span", {}, String(unit.points));
    return html("details", {}, html("summary", {}, title, price), card(unit.card));
  });
  return [headline(report), ...remarks(report), ...units];
}
