// A prompt's choices as buttons, with why the others are not offered.

import { html } from "../dom.js";
import { measured } from "../lengths.js";
import { forecastElements } from "../panels/odds.js";
import { condition } from "../panels/roster.js";
import { refusalParts } from "../panels/rules.js";

/** A bare name says little, so it is given the unit's state and weapons. @param {Choice} choice @param {View} view */
function noteFor({ note, unit: id, label }, view) {
  const unit = view.units[id ?? -1];
  if (note || unit?.name !== label) return note;
  const weapons = new Set(unit.cards.flatMap((card) => card.weapons.map(({ name }) => name.replace(/^\d+x /, ""))));
  return [condition(unit, view), [...weapons].slice(0, 3).join(", ")].filter(Boolean).join(" · ");
}

/**
 * Those that do nothing are `idle`: they are set apart, and always in view.
 * @param {ChoosePrompt} prompt
 * @param {Pick<Desk, "view" | "answer"> & Partial<Desk>} desk a real table's has no board
 */
export function choiceMenu(prompt, desk) {
  const { board, view } = desk;

  /** @param {Choice} choice */
  function choiceButton(choice) {
    const { key, label, odds, idle } = choice;
    const note = noteFor(choice, view);
    return html(
      "button",
      {
        type: "button",
        class: idle ? "choice idle" : "choice",
        "data-key": key,
        onclick: () => desk.answer({ kind: "choose", key }),
        onpointerenter: () => board?.flagChoice(choice, "pointed"),
        onpointerleave: () => board?.flagChoice(choice, "pointed", false),
      },
      html("strong", {}, measured(label)),
      note && html("small", {}, measured(note)),
      ...forecastElements(odds),
    );
  }

  const buttons = new Map(prompt.choices.map((choice) => [choice.key, choiceButton(choice)]));
  const idle = [...buttons.values()].filter((each) => each.matches(".idle"));
  const barred = (prompt.barred ?? []).map(({ label, refusal }) =>
    html("p", {}, html("b", {}, `${label}. `), ...refusalParts(refusal)),
  );
  const list = html(
    "div",
    { class: "choices" },
    ...[...buttons.values()].filter((each) => !idle.includes(each)),
    barred.length > 0 && html("details", { class: "barred" }, html("summary", {}, "Why not…"), ...barred),
  );
  desk.suggest = (hint) => hint.kind === "choose" && buttons.get(hint.key)?.focus();
  return { list, idle, buttons };
}
