// Choosing one option, from the list or by clicking its unit.

import { fill, html } from "../dom.js";
import { forecastElements, mean } from "../panels/odds.js";

/**
 * @param {ChoosePrompt} prompt
 * @param {Desk} desk
 * @returns {Tool}
 */
export function chooseTool(prompt, { board, answer }) {
  const onTable = prompt.choices.flatMap((choice) =>
    choice.unit !== null && board.holds(choice.unit) ? [{ ...choice, unit: choice.unit }] : [],
  );
  for (const { unit } of onTable) board.flagUnit(unit, "offered");
  fill(
    board.marks,
    ...onTable.map(
      ({ unit, odds }) =>
        odds.length > 0 && board.tag(board.centreOf(unit), `${mean(odds[0].wounds).toFixed(1)} wounds`),
    ),
  );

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
      html("strong", {}, label),
      note && html("small", {}, note),
      ...forecastElements(odds),
    );
  }

  return {
    panel: html("div", { class: "tool" }, ...prompt.choices.map(button)),
    click: ({ figure }) => {
      const choice = onTable.find(({ unit }) => figure !== null && unit === board.unitOf(figure));
      if (choice) answer({ kind: "choose", key: choice.key });
      return Boolean(choice);
    },
  };
}
