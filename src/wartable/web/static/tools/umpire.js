// The umpire's hand: moves, wounds, heals or removes any figure.

import { button, fill, html } from "../dom.js";

/**
 * @param {View} view
 * @param {import("../table/board.js").Board} board
 * @param {Act} act
 * @returns {Tool}
 */
export function umpireTool(view, board, act) {
  const panel = html("div", { class: "tool" }, "Drag any figure, or pick it. Every edit goes in the log.");
  /** @type {Figure | null} */
  let held = null;
  /** @type {Point | null} */
  let dragged = null;

  /** @param {object} change */
  const edit = (change) => held && act("umpire", { edit: { figure: held.id, ...change } });

  /** @param {number} id */
  function hold(id) {
    if (held) board.flagFigure(held.id, "selected", false);
    held = view.figures[id];
    board.flagFigure(id, "selected");
    const { name, wounds, full_wounds } = held;
    const choices = [
      wounds > 1 && button("Wound", () => edit({ wounds: wounds - 1 })),
      wounds < full_wounds && button("Heal", () => edit({ wounds: wounds + 1 })),
      button("Remove", () => edit({ wounds: 0 })),
    ];
    const state = `${name}: ${wounds} of ${full_wounds}. Click a spot to put it there.`;
    fill(panel, html("p", {}, state), html("div", { class: "row" }, ...choices));
  }

  return {
    panel,
    click: ({ at, figure }) => {
      if (figure === null) edit({ at });
      else hold(figure);
      return true;
    },
    grab: ({ figure }) => {
      if (figure === null) return null;
      hold(figure);
      return (at) => {
        dragged = at;
        fill(board.overlay, board.ghost(view.figures[figure], view.units[board.unitOf(figure)].side, at, false));
      };
    },
    drop: () => dragged && edit({ at: dragged }),
  };
}
