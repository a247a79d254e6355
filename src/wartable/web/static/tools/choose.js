// Choosing one option: from the list, or by pointing at its unit or figure and then confirming.

import { button, html } from "../dom.js";
import { measured } from "../lengths.js";
import { forecastElements, mean, woundsText } from "../panels/odds.js";
import { choiceMenu } from "./menu.js";

/**
 * @param {ChoosePrompt} prompt
 * @param {Desk} desk
 * @returns {Tool}
 */
export function chooseTool(prompt, desk) {
  const { board, view } = desk;
  const { list, idle, buttons } = choiceMenu(prompt, desk);
  const onTable = prompt.choices.filter(({ unit, figure }) =>
    board.holds(view.figures[figure ?? -1]?.unit ?? unit ?? -1),
  );
  /** @type {Choice | null} */
  let pointed = null;
  const confirm = button("Or pick on the table", () => pointed && desk.answer({ kind: "choose", key: pointed.key }));
  confirm.disabled = true;

  const prospects = new Map();
  for (const choice of onTable.toReversed()) {
    board.flagChoice(choice, "offered");
    if (choice.odds.length > 0 && choice.figure === null)
      prospects.set(choice.unit, woundsText(mean(choice.odds[0].wounds)));
  }
  board.label(view, prospects);

  /** @param {Choice} choice */
  function point(choice) {
    if (pointed) board.flagChoice(pointed, "selected", false);
    pointed = choice;
    board.flagChoice(choice, "selected");
    for (const [key, each] of buttons) each.classList.toggle("pointed", key === choice.key);
    buttons.get(choice.key)?.scrollIntoView({ block: "nearest" });
    confirm.textContent = measured(choice.label);
    confirm.className = "primary";
    confirm.disabled = false;
  }

  /** Where several choices are about one unit, each click on it goes on to the next. @param {number} figure */
  function choiceAt(figure) {
    const own = onTable.filter((choice) => choice.figure === figure);
    const found = own.length
      ? own
      : onTable.filter((choice) => choice.figure === null && choice.unit === board.unitOf(figure));
    return found.at(pointed ? (found.indexOf(pointed) + 1) % found.length : 0);
  }

  return {
    panel: html("div", { class: "tool" }, list),
    actions: [...idle, onTable.length > 0 && confirm],
    click: ({ figure }) => {
      const choice = figure === null ? undefined : choiceAt(figure);
      if (figure === null || !choice) return false;
      point(choice);
      desk.look(board.unitOf(figure));
      return true;
    },
    explain: async (unit) => forecastElements(onTable.find((choice) => choice.unit === unit)?.odds ?? []),
  };
}
