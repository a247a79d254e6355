// How a mission stands: the score, how each point was won, and what can still be scored.
// It reads nothing but its arguments, so any page can show it. Its styles are in score.css.

import { html } from "../dom.js";
import { measured } from "../lengths.js";
import { SIDE_NAMES, SIDES } from "../words.js";

/** @param {Standing} standing @param {Record<Side, string>} players */
function scores({ counts, scores, roles }, players) {
  const rows = SIDES.map((side) => {
    const name = html("b", {}, SIDE_NAMES[side], roles[side] && `, the ${roles[side]}`, ": ");
    return html(
      "tr",
      { class: side },
      html("td", {}, name, players[side]),
      html("td", { class: "total" }, scores[side]),
    );
  });
  return html("table", { class: "standings" }, html("tr", {}, html("th"), html("th", {}, counts)), ...rows);
}

/** @param {Standing} standing @param {string} round the game's word for one */
function ledger({ ledger, values }, round) {
  if (ledger.length === 0) return [];
  const rows = ledger.map(({ round: number, side, points, text }, index) =>
    html(
      "tr",
      { class: side },
      html("th", {}, ledger[index - 1]?.round !== number && `${round} ${number}`),
      html("td", {}, html("b", {}, `${SIDE_NAMES[side]}: `), measured(text)),
      html("td", {}, points > 0 ? `+${points}` : `−${-points}`),
    ),
  );
  const paid = ledger.reduce((sum, { points }) => sum + points, 0);
  const hasMore = values.red + values.blue > paid;
  return [
    html("h4", {}, "How the points were won"),
    html("table", { class: "standings ledger" }, ...rows),
    hasMore && html("p", { class: "faint" }, "The score also has what the battle's end would add, if it came now."),
  ];
}

/** What is open to both sides is said once. @param {Standing} standing */
function stillOpen({ open }) {
  const shared = open.red.filter((line) => open.blue.includes(line));
  /** @param {string} heading @param {string[]} lines */
  const list = (heading, lines, side = "") =>
    lines.length > 0 &&
    html(
      "div",
      { class: side },
      html("h4", {}, heading),
      html("ul", {}, ...lines.map((line) => html("li", {}, measured(line)))),
    );
  const own = SIDES.map((side) =>
    list(
      `Still open to ${SIDE_NAMES[side]}`,
      open[side].filter((line) => !shared.includes(line)),
      side,
    ),
  );
  return [...own, list("For both sides", shared)];
}

/**
 * @param {Standing} standing as `missions.standing` gives it
 * @param {Record<Side, string>} players who plays each side
 * @param {string} round the game's word for one, with a capital
 */
export function scorePanel(standing, players, round) {
  return html(
    "div",
    { class: "score-panel" },
    scores(standing, players),
    ...ledger(standing, round),
    ...stillOpen(standing),
  );
}
