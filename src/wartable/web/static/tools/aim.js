// Laying a shape on the table: a wall, a cone, a circle or a direction.

import { fill, svg } from "../dom.js";
import { circle } from "../table/board.js";
import { Draft } from "./draft.js";

/**
 * @param {AimPrompt} prompt
 * @param {Desk} desk
 * @returns {Tool}
 */
export function aimTool(prompt, desk) {
  const { board, view } = desk;
  const draft = new Draft(desk, ({ outline, caught, refusal }) => {
    fill(board.marks, svg("polygon", { class: refusal ? "template faulty" : "template", points: outline.join(" ") }));
    for (const { id } of view.figures) board.flagFigure(id, "picked", caught.includes(id));
  });
  /** @type {(at: Point, toward: Point) => void} */
  const aim = (at, toward) => draft.ask({ answer: { kind: "aim", at, toward } });

  fill(board.guides, svg("g", { class: "allowed" }, prompt.inside && circle(prompt.inside)));
  draft.ask({ answer: prompt.suggested });
  return {
    ...draft.parts("Pick a spot or drag to aim, then confirm. Figures that it catches are crossed."),
    click: ({ at }) => {
      aim(at, at);
      return true;
    },
    grab: (press) => (toward) => aim(press.at, toward),
  };
}
