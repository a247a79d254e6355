// The part of the table that a prompt is about, for the camera to show.

import { around } from "./camera.js";

const MARGIN = 3000;
/** Room to drag a unit into. */
const ROOM_TO_MOVE = 7000;
/** On a small screen, an enemy farther off than this is left out of view. */
const NEAR_ENEMY = 14000;

/** @param {Figure} figure @returns {Circle} */
export const baseOf = ({ at, radius }) => ({ at: at ?? [0, 0], radius });

/** @param {View} view @param {Prompt} prompt */
function subjects(view, prompt) {
  const choices = prompt.kind === "choose" ? prompt.choices : [];
  const units = [prompt.unit, ...choices.map((choice) => choice.unit)];
  const figures = [...("figures" in prompt ? prompt.figures : []), ...choices.map((choice) => choice.figure)];
  return view.figures.filter(
    ({ id, unit, status }) => status === "table" && (units.includes(unit) || figures.includes(id)),
  );
}

/**
 * @param {View} view
 * @param {Figure[]} figures
 * @param {Side} side
 */
function nearestEnemy(view, figures, side) {
  /** @param {Figure} enemy */
  function gap(enemy) {
    const [x, y] = baseOf(enemy).at;
    return Math.min(...figures.map(baseOf).map(({ at }) => Math.hypot(at[0] - x, at[1] - y)));
  }
  return view.figures
    .filter(({ unit, status }) => status === "table" && view.units[unit].side !== side)
    .map((enemy) => ({ enemy, gap: gap(enemy) }))
    .filter(({ gap }) => gap <= NEAR_ENEMY)
    .toSorted((a, b) => a.gap - b.gap)
    .slice(0, 1)
    .map(({ enemy }) => baseOf(enemy));
}

/**
 * Null if the camera may stay where it is.
 * @param {View} view
 * @param {boolean} small whether the screen is a phone's
 */
export function focusOf(view, small) {
  const { prompt, table } = view;
  if (!prompt)
    return view.result ? new DOMRect(-MARGIN, -MARGIN, table.right + 2 * MARGIN, table.bottom + 2 * MARGIN) : null;
  if ("inside" in prompt && prompt.inside) return around([prompt.inside], MARGIN);
  if (prompt.kind === "place") {
    const { left, top, right, bottom } = prompt.zone;
    return new DOMRect(left - MARGIN, top - MARGIN, right - left + 2 * MARGIN, bottom - top + 2 * MARGIN);
  }
  const figures = subjects(view, prompt);
  if (figures.length === 0) return null;
  let room = prompt.kind === "choose" && prompt.movable?.length === 1 ? ROOM_TO_MOVE : 0;
  if (prompt.kind === "move" && !prompt.most) room = Math.max(...prompt.reaches);
  const own = figures.map(baseOf).map(({ at, radius }) => ({ at, radius: radius + room }));
  const everyone = view.figures.filter(({ status }) => status === "table").map(baseOf);
  return around([...own, ...(small ? nearestEnemy(view, figures, prompt.side) : everyone)], MARGIN);
}
