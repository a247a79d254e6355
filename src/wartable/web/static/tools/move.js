// Moving a unit: drag it or click where it should go, and the server finds each figure's way.

import { fill, inches, svg } from "../dom.js";
import { circle } from "../table/board.js";
import { between, middle } from "../table/terrain.js";
import { Draft } from "./draft.js";

/**
 * @param {MovePrompt} prompt
 * @param {Desk} desk
 * @returns {Tool}
 */
export function moveTool(prompt, desk) {
  const { board, view } = desk;
  const figures = prompt.figures.map((id) => view.figures[id]);
  const starts = figures.map((figure) => figure.at ?? /** @type {Point} */ ([0, 0]));
  const home = middle(starts);
  const allowance = Math.max(...prompt.reaches);
  let ends = starts;

  const draft = new Draft(desk, ({ answer, refusal, cost }) => {
    if (answer?.kind !== "move") return;
    const moves = answer.paths.some((path) => path.length > 0);
    ends = answer.paths.map((path, index) => path.at(-1) ?? starts[index]);
    draft.label = moves ? `Move ${inches(cost ?? 0)}` : "Stay put";
    board.showPaths(view, prompt, answer, refusal);
    fill(
      board.marks,
      moves &&
        board.tag(between(home, middle(ends), 0.5), `${inches(cost ?? 0)} of ${inches(allowance)}`, refusal !== null),
    );
  });

  /** @type {(from: Point, to: Point, offset?: Point) => Point} */
  const shift = (from, to, offset = [0, 0]) => [
    Math.round(to[0] - from[0] + offset[0]),
    Math.round(to[1] - from[1] + offset[1]),
  ];

  const reach = figures.map((figure, index) =>
    circle({ at: starts[index], radius: prompt.reaches[index] + figure.radius }),
  );
  fill(board.guides, svg("g", { class: "allowed" }, ...reach));
  draft.ask({ answer: prompt.suggested });

  return {
    panel: draft.panel(
      `Drag the unit or click a spot, up to ${inches(allowance)}, then confirm.`,
      figures.length > 1 ? "One figure" : "",
    ),
    click: ({ at, figure }) => {
      if (figure !== null && !prompt.figures.includes(figure)) return false;
      if (figure === null) draft.ask({ point: shift(home, at) });
      return true;
    },
    grab: (press) => {
      const { figure } = press;
      const answer = draft.preview?.answer ?? prompt.suggested;
      if (figure === null || !prompt.figures.includes(figure)) return null;
      if (draft.isShifted(press)) return (point) => draft.ask({ answer, goals: { [figure]: point } });
      const already = press.ghost ? shift(home, middle(ends)) : undefined;
      return (at) => draft.ask({ point: shift(press.at, at, already) });
    },
  };
}
