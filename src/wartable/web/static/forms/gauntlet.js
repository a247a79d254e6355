// The field of a gauntlet: the foes that are ticked, generated or picked as files.

import { ServerError } from "../api.js";
import { find } from "../dom.js";
import { field, RULES } from "./fields.js";
import { encoded } from "./files.js";

/** @typedef {import("./chooser.js").Chooser} Chooser */

const KEPT = "kept:";

/**
 * Generated foes have the size of `ours`, and seeds from 1 up.
 * @param {HTMLFormElement} form
 * @param {Chooser} ours
 * @param {Chooser} blue
 * @returns {Promise<ArmySource[]>}
 */
export async function chosenFoes(form, ours, blue) {
  const ticked = new FormData(form).getAll("foe").map(String);
  const files = [...(find("[name=foe-files]", HTMLInputElement).files ?? [])];
  const seeds = Array.from({ length: Number(field("generated-foes").value) }, (_, index) => index + 1);
  const foes = await Promise.all([
    ...ticked.map((value) => (value === "blue" ? blue.source() : named(value))),
    ...files.map(async (file) => ({ rules: RULES, file: await encoded(file), origin: file.name })),
    ...seeds.map((seed) => ({ rules: RULES, generated: { ...ours.toMatch, seed } })),
  ]);
  if (foes.length === 0) throw new ServerError("The field is empty. Tick a foe, or ask for generated ones.", 400);
  return foes;
}

/** @param {string} value @returns {ArmySource} */
function named(value) {
  return value.startsWith(KEPT) ? { kept: value.slice(KEPT.length) } : { bundled: value };
}

/** @param {HTMLFormElement} form */
export function chosenMissions(form) {
  const missions = new FormData(form).getAll("mission");
  if (missions.length === 0) throw new ServerError("Tick at least one mission.", 400);
  return missions;
}
