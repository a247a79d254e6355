// Moving a unit: drag it or click where it should go, and the server finds each figure's way.

import { fill, svg } from "../dom.js";
import { lengthText } from "../lengths.js";
import { circle } from "../table/board.js";
import { between, middle } from "../table/terrain.js";
import { Draft } from "./draft.js";
import { Waypoints } from "./waypoints.js";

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
  /** Where the unit stands at its last waypoint. */
  let corner = home;

  const draft = new Draft(desk, ({ answer, refusal, cost }) => {
    if (answer?.kind !== "move") return;
    const moves = answer.paths.some((path) => path.length > 0);
    ends = answer.paths.map((path, index) => path.at(-1) ?? starts[index]);
    if (moves) draft.label = `Move ${lengthText(cost ?? 0)}`;
    else draft.doNothing("Stay put", "Drag it to move");
    board.showPaths(view, prompt, answer, refusal);
    fill(
      board.marks,
      moves &&
        board.tag(
          between(home, middle(ends), 0.5),
          `${lengthText(cost ?? 0)} of ${lengthText(allowance)}`,
          refusal !== null,
        ),
    );
  });

  /** @type {(from: Point, to: Point, offset?: Point) => Point} */
  const shift = (from, to, offset = [0, 0]) => [
    Math.round(to[0] - from[0] + offset[0]),
    Math.round(to[1] - from[1] + offset[1]),
  ];

  const waypoints = new Waypoints(draft, prompt, () => {
    corner = waypoints.legs ? middle(ends) : home;
  });

  const reach = figures.map((figure, index) =>
    circle({ at: starts[index], radius: prompt.reaches[index] + figure.radius }),
  );
  fill(board.guides, svg("g", { class: "allowed" }, ...reach));
  draft.ask(
    desk.kept?.shift && desk.kept.onto === undefined ? { point: desk.kept.shift } : { answer: prompt.suggested },
  );

  return {
    ...draft.parts(
      `Drag the unit or pick a spot, up to ${lengthText(allowance)}, then confirm.`,
      figures.length > 1 ? "One figure" : "",
      ...waypoints.buttons,
    ),
    click: ({ at, figure }) => {
      if (figure !== null && prompt.figures.includes(figure)) return true;
      draft.ask({ point: shift(corner, at), legs: waypoints.legs });
      if (figure !== null) desk.look(board.unitOf(figure));
      return true;
    },
    grab: (press) => {
      const { figure } = press;
      const answer = draft.preview?.answer ?? prompt.suggested;
      if (figure === null || !prompt.figures.includes(figure)) return null;
      if (draft.isShifted(press))
        return (point) => draft.ask({ answer, goals: { [figure]: point }, legs: waypoints.legs });
      const already = shift(corner, press.ghost ? middle(ends) : home);
      return (at) => draft.ask({ point: shift(press.at, at, already), legs: waypoints.legs });
    },
  };
}
