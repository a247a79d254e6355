// Setting down a unit or a marker.

import { fill, svg } from "../dom.js";
import { circle, drawZone } from "../table/board.js";
import { drawMarker } from "../table/markers.js";
import { middle } from "../table/terrain.js";
import { Draft } from "./draft.js";

/**
 * @param {PlacePrompt} prompt
 * @param {Desk} desk
 * @returns {Tool}
 */
export function placeTool(prompt, desk) {
  const { board, view } = desk;
  let pinned = false;

  const draft = new Draft(desk, ({ answer, refusal }) => {
    const points = answer?.kind === "place" ? answer.points : [];
    const ghosts = points.map((at, index) => {
      const figure = view.figures[prompt.figures[index]];
      return figure
        ? board.ghost(figure, view.units[figure.unit].side, at, refusal?.figure === figure.id)
        : drawMarker({ at, reach: 0, owner: null, kind: "objective" }, "?");
    });
    fill(board.ghosts, ...ghosts);
  });

  desk.suggest = (answer) => {
    pinned = true;
    draft.ask({ answer });
  };
  fill(
    board.guides,
    svg("g", { class: "allowed" }, prompt.inside ? circle(prompt.inside) : drawZone(prompt.zone)),
    svg("g", { class: "forbidden" }, ...prompt.outside.map(circle)),
  );

  return {
    ...draft.parts("Pick a spot in the lit area, then confirm.", prompt.figures.length > 1 ? "One figure" : ""),
    hover: (point) => pinned || draft.ask({ point }),
    click: ({ at, figure, ghost }) => {
      pinned = true;
      draft.ask({ point: at });
      if (figure !== null && !ghost) desk.look(board.unitOf(figure));
      return true;
    },
    grab: (press) => {
      const answer = draft.preview?.answer;
      if (answer?.kind !== "place" || (!press.ghost && prompt.figures.length > 0)) return null;
      pinned = true;
      const index = prompt.figures.indexOf(press.figure ?? -1);
      if (index >= 0 && draft.isShifted(press))
        return (at) => draft.ask({ answer: { ...answer, points: answer.points.with(index, at) } });
      const [x, y] = index >= 0 ? middle(answer.points) : press.at;
      return (at) => draft.ask({ point: [Math.round(x + at[0] - press.at[0]), Math.round(y + at[1] - press.at[1])] });
    },
  };
}
