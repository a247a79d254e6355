// Choosing one option, from the list or by clicking its unit.

import { html } from "../dom.js";
import { measured } from "../lengths.js";
import { amount, forecastElements, mean } from "../panels/odds.js";
import { refusalParts } from "../panels/rules.js";

/**
 * @param {ChoosePrompt} prompt
 * @param {Desk} desk
 * @returns {Tool}
 */
export function chooseTool(prompt, desk) {
  const { board, view, answer } = desk;
  const onTable = prompt.choices.flatMap((choice) =>
    choice.unit !== null && board.holds(choice.unit) ? [{ ...choice, unit: choice.unit }] : [],
  );
  for (const { unit } of onTable) board.flagUnit(unit, "offered");
  const prospects = new Map();
  for (const { unit, label, odds } of onTable.filter((choice) => choice.odds.length > 0).reverse()) {
    const verb = label.endsWith(view.units[unit].name) ? label.slice(0, -view.units[unit].name.length) : "";
    prospects.set(unit, `▸ ${verb}${amount(mean(odds[0].wounds))}`);
  }
  board.label(view, prospects);

  /** @param {Choice} choice */
  function button({ key, label, note, unit, odds }) {
    return html(
      "button",
      {
        type: "button",
        class: "choice",
        "data-key": key,
        onclick: () => answer({ kind: "choose", key }),
        onpointerenter: () => board.flagUnit(unit ?? -1, "pointed"),
        onpointerleave: () => board.flagUnit(unit ?? -1, "pointed", false),
      },
      html("strong", {}, measured(label)),
      note && html("small", {}, measured(note)),
      ...forecastElements(odds),
    );
  }

  const barred = (prompt.barred ?? []).map(({ label, refusal }) =>
    html("p", {}, html("b", {}, `${label}. `), ...refusalParts(refusal)),
  );
  const buttons = prompt.choices.map(button);
  const whyNot = barred.length > 0 && html("details", { class: "barred" }, html("summary", {}, "Why not…"), ...barred);
  desk.suggest = (hint) => buttons.find((each) => hint.kind === "choose" && each.dataset.key === hint.key)?.focus();

  return {
    panel: html("div", { class: "tool" }, ...buttons, whyNot),
    click: ({ figure }) => {
      const choice = onTable.find(({ unit }) => figure !== null && unit === board.unitOf(figure));
      if (choice) answer({ kind: "choose", key: choice.key });
      return Boolean(choice);
    },
  };
}
