// Picking figures.

import { Draft } from "./draft.js";

/**
 * @param {PickPrompt} prompt
 * @param {Desk} desk
 * @returns {Tool}
 */
export function pickTool(prompt, desk) {
  let picked = prompt.suggested.figures;
  const flag = prompt.casualties ? "picked" : "selected";
  const draft = new Draft(desk, () => {});

  function update() {
    for (const figure of prompt.figures) desk.board.flagFigure(figure, flag, picked.includes(figure));
    draft.ask({ answer: { kind: "pick", figures: picked } });
  }

  desk.suggest = (answer) => {
    if (answer.kind === "pick") picked = answer.figures;
    update();
  };
  desk.board.flagUnit(prompt.unit ?? -1, "active", false);
  for (const figure of prompt.figures) desk.board.flagFigure(figure, "offered");
  update();
  return {
    ...draft.parts(
      `The ${prompt.casualties ? "crossed" : "white-ringed"} figures are picked. Pick others to swap them.`,
    ),
    click: ({ figure }) => {
      if (figure === null || !prompt.figures.includes(figure)) return false;
      picked = picked.includes(figure)
        ? picked.filter((other) => other !== figure)
        : [...picked, figure].slice(-prompt.count);
      update();
      return true;
    },
  };
}
