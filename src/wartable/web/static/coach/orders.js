// The coach's orders: a list with their chances, and the one that is picked drawn on the table.

import { fill, html, svg } from "../dom.js";
import { measured } from "../lengths.js";
import { PHONE } from "../panels/sheet.js";
import { board, camera } from "../stage.js";
import { around } from "../table/camera.js";
import { middle } from "../table/terrain.js";

const MARGIN = 3000;

/** Nothing is certain until the battle is over. @param {number} chance */
export function percent(chance) {
  if (chance > 0 && chance < 0.005) return "<1%";
  return chance < 1 && chance >= 0.995 ? ">99%" : `${Math.round(100 * chance)}%`;
}

/** @param {CoachedOrder} order @param {View} view */
function sketch({ unit, targets, figures, move, outline }, view) {
  board.clearPlans();
  for (const { id } of view.units) {
    board.flagUnit(id, "active", id === unit);
    board.flagUnit(id, "targeted", targets.includes(id));
  }
  if (move) board.showPaths(view, { figures }, move, null);
  const ends = move?.paths.flatMap((path) => path.slice(-1)) ?? [];
  const isThere = unit !== null && board.holds(unit);
  const blows = (isThere ? targets.filter((target) => board.holds(target)) : []).map((target) => {
    const [[x1, y1], [x2, y2]] = [ends.length ? middle(ends) : board.centreOf(unit ?? -1), board.centreOf(target)];
    return svg("line", { class: "blow", x1, y1, x2, y2 });
  });
  fill(board.marks, ...blows, outline.length > 0 && svg("polygon", { class: "template", points: outline.join(" ") }));
  const movers = figures.filter((_, index) => move?.paths[index].length);
  const involved = board.standing.filter(
    ({ figure }) => figure.unit === unit || targets.includes(figure.unit) || movers.includes(figure.id),
  );
  const points = [...involved.map(({ at }) => at), ...ends, ...outline];
  if (points.length === 0) return;
  const area = around(points.map((at) => ({ at, radius: MARGIN })));
  if (PHONE.matches) camera.attendTo(area);
  else camera.reveal(area);
}

/**
 * The first is shown at once.
 * @param {{order: CoachedOrder, note?: string, action?: HTMLElement}[]} entries
 * @param {View} view
 */
export function orderList(entries, view) {
  const pickers = entries.map(({ order, note }, index) =>
    html(
      "button",
      { type: "button", class: "order", onclick: () => pick(index) },
      html("span", {}, measured(order.label), note && html("small", {}, note)),
      html("b", {}, percent(order.chance)),
    ),
  );
  /** @param {number} picked */
  function pick(picked) {
    for (const [index, picker] of pickers.entries()) picker.ariaPressed = String(index === picked);
    sketch(entries[picked].order, view);
  }
  if (entries.length) pick(0);
  const rows = entries.map(({ action }, index) => html("li", {}, pickers[index], action));
  return html("ul", { class: "orders" }, ...rows);
}
