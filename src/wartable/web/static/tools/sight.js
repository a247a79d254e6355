// The sight check: who a unit sees, and what is in the way.

import { fill, html, svg } from "../dom.js";
import { lengthText } from "../lengths.js";
import { reasonLinks } from "../panels/rules.js";

/**
 * @param {View} view
 * @param {import("../table/board.js").Board} board
 * @param {(unit: number) => Promise<SightCheck[]>} look
 * @returns {Tool}
 */
export function sightTool(view, board, look) {
  const panel = html("div", { class: "tool" }, "Click a unit to see what it sees.");

  /** @param {Unit} unit */
  async function show(unit) {
    const checks = (await look(unit.id)).filter(({ target }) => view.units[target].side !== unit.side);
    if (!panel.isConnected) return;
    const [x1, y1] = board.centreOf(unit.id);
    const lines = checks.map(({ target, seeing }) => {
      const [x2, y2] = board.centreOf(target);
      return svg("line", { class: seeing.length ? "sight" : "sight blocked", x1, y1, x2, y2 });
    });
    const rows = checks
      .toSorted((a, b) => a.gap - b.gap)
      .map(({ target, gap, seeing, reasons }) => {
        const who = unit.figures.length > 1 ? `seen by ${seeing.length} of ${unit.figures.length}` : "in sight";
        const verdict = `, ${lengthText(gap)}: ${seeing.length ? who : "hidden"}. `;
        return html("p", {}, html("b", {}, view.units[target].name), verdict, ...reasonLinks(reasons, " · "));
      });
    fill(board.overlay, ...lines);
    fill(panel, html("p", { class: "hint" }, `From ${unit.name}. A broken line is blocked.`), ...rows);
  }

  return {
    panel,
    click: ({ figure }) => {
      if (figure !== null) show(view.units[board.unitOf(figure)]);
      return true;
    },
  };
}
