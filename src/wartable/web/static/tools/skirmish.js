// Moving figures that act singly: select any number, send them off together, and repeat until the move is made.

import { button, fill, html, svg } from "../dom.js";
import { lengthText } from "../lengths.js";
import { box, circle } from "../table/board.js";
import { middle } from "../table/terrain.js";
import { Draft } from "./draft.js";
import { Waypoints } from "./waypoints.js";

/**
 * @param {MovePrompt} prompt
 * @param {Desk} desk
 * @returns {Tool}
 */
export function skirmishTool(prompt, desk) {
  const { board, view } = desk;
  const most = prompt.most ?? prompt.figures.length;
  let planned = prompt.suggested;
  /** @type {number[]} */
  let selected = [];
  /** @type {(() => void) | null} */
  let onDrop = null;
  const boxing = html("input", { type: "checkbox" });

  /** @param {number} id @returns {Point} */
  const startOf = (id) => view.figures[id].at ?? [0, 0];
  /** @param {number} id */
  const pathOf = (id) => planned.paths[prompt.figures.indexOf(id)];

  const draft = new Draft(desk, ({ answer, refusal, cost }) => {
    if (answer?.kind !== "move") return;
    planned = answer;
    const movers = prompt.figures.filter((id) => pathOf(id).length);
    if (movers.length) draft.label = `Move ${movers.length} of ${most}`;
    else if (Object.keys(answer.facings ?? {}).length) draft.label = "Turn";
    else draft.doNothing("Move nobody", "Drag a figure");
    board.showPaths(view, prompt, answer, refusal);
    const [x, y] = middle(movers.map((id) => pathOf(id).at(-1) ?? startOf(id)));
    fill(board.marks, movers.length > 0 && board.tag([x, y - 1000], lengthText(cost ?? 0), refusal !== null));
  });

  /** @type {number[]} */
  let lastSent = [];
  const waypoints = new Waypoints(draft, prompt, () => select(lastSent));

  /** @param {number[]} figures */
  function select(figures) {
    selected = figures;
    for (const id of prompt.figures) board.flagFigure(id, "selected", selected.includes(id));
    const reach = selected.map((id) =>
      circle({ at: startOf(id), radius: prompt.reaches[prompt.figures.indexOf(id)] + view.figures[id].radius }),
    );
    fill(board.guides, svg("g", { class: "allowed" }, ...reach));
  }

  /**
   * Sends as many of the selection as may still move, those in front first.
   * @param {Point} shift
   */
  function send([dx, dy]) {
    const others = prompt.figures.filter((id) => pathOf(id).length && !selected.includes(id));
    /** @param {number} id */
    const lead = (id) => startOf(id)[0] * dx + startOf(id)[1] * dy;
    const going = selected.toSorted((a, b) => lead(b) - lead(a)).slice(0, Math.max(1, most - others.length));
    const paths = prompt.figures.map((id) => (others.includes(id) ? pathOf(id) : []));
    const goals = going.map((id) => [id, [Math.round(startOf(id)[0] + dx), Math.round(startOf(id)[1] + dy)]]);
    lastSent = going;
    draft.ask({
      answer: { kind: "move", paths, facings: facingsBut(selected) },
      goals: Object.fromEntries(goals),
      legs: waypoints.legs,
    });
  }

  /** @param {number[]} figures */
  function facingsBut(figures) {
    return Object.fromEntries(Object.entries(planned.facings ?? {}).filter(([id]) => !figures.includes(Number(id))));
  }

  /** @param {Point} spot */
  function face([x, y]) {
    const facings = { ...planned.facings };
    for (const id of selected) {
      const [endX, endY] = pathOf(id).at(-1) ?? startOf(id);
      facings[id] = (Math.round((Math.atan2(y - endY, x - endX) * 180) / Math.PI) + 360) % 360;
    }
    draft.ask({ answer: { ...planned, facings } });
    select([]);
  }

  /** @param {Point} from */
  function lasso(from) {
    onDrop = () => {
      fill(board.marks);
      boxing.checked = false;
    };
    return (/** @type {Point} */ to) => {
      const [[left, right], [top, bottom]] = [0, 1].map((axis) => [from[axis], to[axis]].toSorted((a, b) => a - b));
      fill(board.marks, svg("rect", { class: "lasso", ...box({ left, top, right, bottom }) }));
      select(
        prompt.figures.filter(
          (id) =>
            left <= startOf(id)[0] && startOf(id)[0] <= right && top <= startOf(id)[1] && startOf(id)[1] <= bottom,
        ),
      );
    };
  }

  for (const id of prompt.figures) board.flagFigure(id, "offered");
  draft.ask({ answer: planned });

  return {
    ...draft.parts(
      "Drag a figure, or select several and drag them together. Pick a planned figure to call it back.",
      view.figures[prompt.figures[0]].facing === undefined ? "" : "Turn to face",
      button("Select all", () => select(prompt.figures)),
      html("label", { title: "Or hold Shift as you drag" }, boxing, " Select by a box"),
      ...waypoints.buttons,
    ),
    click: (press) => {
      const { at, figure, ghost } = press;
      if (draft.isShifted(press) && selected.length && !prompt.figures.includes(figure ?? -1)) {
        face(at);
      } else if (!prompt.figures.includes(figure ?? -1) && selected.length) {
        const [x, y] = middle(selected.map(startOf));
        send([at[0] - x, at[1] - y]);
        select([]);
      } else if (figure === null || !prompt.figures.includes(figure)) {
        return false;
      } else if (ghost && !draft.isShifted(press)) {
        const paths = planned.paths.with(prompt.figures.indexOf(figure), []);
        draft.ask({ answer: { kind: "move", paths, facings: facingsBut([figure]) } });
      } else {
        select(selected.includes(figure) ? selected.filter((id) => id !== figure) : [...selected, figure]);
      }
      return true;
    },
    grab: ({ at: from, figure, ghost, shift }) => {
      if (boxing.checked) return lasso(from);
      // While the whole table is in view there is nowhere to pan to, so the drag is free to draw a box.
      if (figure === null || !prompt.figures.includes(figure))
        return shift || desk.camera.showsAll ? lasso(from) : null;
      if (!selected.includes(figure)) select([figure]);
      const [start, end] = [startOf(figure), (ghost && pathOf(figure).at(-1)) || startOf(figure)];
      onDrop = () => select([]);
      return (to) => send([end[0] - start[0] + to[0] - from[0], end[1] - start[1] + to[1] - from[1]]);
    },
    drop: () => onDrop?.(),
    cancel: () => select([]),
  };
}
