// A review's two charts, from one side's point of view: its chance of winning, and the sum of what moved it.

import { html, svg } from "../dom.js";
import { SIDE_NAMES } from "../words.js";

const FRAME = { left: 38, right: 12, top: 18, bottom: 20 };
const PIN = 9;
/** The least room for a round's number, in pixels. */
const ROUND_ROOM = 22;
const LETTER_ROOM = 11;
/** A bar is drawn at full length only for so many points, or more. */
const LEAST_SCALE = 50;

/** The letter that marks a turning point. @param {number} index */
export const letterOf = (index) => String.fromCharCode("A".charCodeAt(0) + index);

/**
 * @param {Swing[]} swings
 * @param {{width: number, height: number, low: number, high: number, label: string}} shape
 * @param {[number, string][]} levels the lines across, with their labels
 */
function frame(swings, { width, height, low, high, label }, levels) {
  const foot = height - FRAME.bottom;
  /** @param {number} index */
  const x = (index) => FRAME.left + ((width - FRAME.left - FRAME.right) * index) / (swings.length - 1);
  /** @param {number} value */
  const y = (value) => foot - ((foot - FRAME.top) * (value - low)) / (high - low);
  const chart = svg("svg", { class: "chart", viewBox: `0 0 ${width} ${height}`, role: "img", "aria-label": label });
  for (const [value, text] of levels) {
    chart.append(
      svg("line", { class: "grid", x1: x(0), x2: width - FRAME.right, y1: y(value), y2: y(value) }),
      svg("text", { class: "level", x: FRAME.left - 5, y: y(value) }, text),
    );
  }
  let last = -Infinity;
  for (const [index, { turn }] of swings.slice(0, -1).entries()) {
    if (turn === swings[index - 1]?.turn || x(index) - last < ROUND_ROOM) continue;
    last = x(index);
    chart.append(
      svg("line", { class: "grid", x1: last, x2: last, y1: FRAME.top, y2: foot + 4 }),
      svg("text", { class: "round", x: last, y: height - 3 }, String(turn)),
    );
  }
  /** @param {number[]} values */
  const points = (values) => values.map((value, index) => `${x(index)},${y(value)}`).join(" ");
  return { chart, x, y, points };
}

/** @param {Swing[]} swings @param {Side} side */
export const chancesOf = (swings, side) => swings.map(({ chance }) => (side === "red" ? chance : 1 - chance));

/**
 * @param {Review} review
 * @param {Side} side
 * @param {number} width
 * @param {(scene: number) => void} lookBack
 */
export function chanceChart({ swings, mistakes, turning_points }, side, width, lookBack) {
  const chances = chancesOf(swings, side);
  const shape = { width, height: 170, low: 0, high: 1, label: "The chance of winning, over the battle" };
  const levels = [0, 0.5, 1].map((value) => /** @type {[number, string]} */ ([value, `${100 * value}%`]));
  const { chart, x, y, points } = frame(swings, shape, levels);
  /** @param {string} kind @param {(a: number, b: number) => number} bound */
  function lead(kind, bound) {
    const edge = withCrossings(chances).map(([index, chance]) => `${x(index)},${y(bound(chance, 0.5))}`);
    return svg("polygon", {
      class: `lead ${kind}`,
      points: `${x(0)},${y(0.5)} ${edge.join(" ")} ${x(swings.length - 1)},${y(0.5)}`,
    });
  }
  const pins = mistakes.map((mistake, number) => {
    const index = Math.max(0, mistake.swings - 1);
    return svg(
      "g",
      { class: `pin ${mistake.side}`, transform: `translate(${x(index)} ${y(chances[index])})` },
      svg("circle", { r: PIN }),
      svg("text", {}, String(number + 1)),
    );
  });
  let lettered = -Infinity;
  const turns = turning_points.map(({ swing }, index) => {
    const [from, to] = [x(swing - 1), x(swing)];
    const latest = width - LETTER_ROOM * (turning_points.length - index - 0.5);
    lettered = Math.min(Math.max((from + to) / 2, lettered + LETTER_ROOM), latest);
    return svg(
      "g",
      { class: "turn" },
      svg("line", { x1: from, y1: y(chances[swing - 1]), x2: to, y2: y(chances[swing]) }),
      svg("text", { x: lettered, y: FRAME.top - 6 }, letterOf(index)),
    );
  });
  chart.append(
    lead(side, Math.max),
    lead(side === "red" ? "blue" : "red", Math.min),
    svg("polyline", { class: "course", points: points(chances) }),
    ...turns,
    ...pins.toReversed(),
  );
  chart.classList.add("pickable");
  chart.addEventListener("click", ({ clientX }) => {
    const box = chart.getBoundingClientRect();
    const index = Math.round((((clientX - box.left) * width) / box.width - x(0)) / (x(1) - x(0)));
    lookBack(swings[Math.min(Math.max(index, 0), swings.length - 1)].scene);
  });
  return chart;
}

/** Each chance with its index, and the points between them where the lead changes hands. @param {number[]} chances */
function withCrossings(chances) {
  return chances.flatMap((chance, index) => {
    const before = chances[index - 1] ?? chance;
    const crosses = (before - 0.5) * (chance - 0.5) < 0;
    return [...(crosses ? [[index - (chance - 0.5) / (chance - before), 0.5]] : []), [index, chance]];
  });
}

/** @param {number} points */
const signed = (points) => (points ? `${points > 0 ? "+" : "−"}${Math.abs(points)}` : "0");

/**
 * A sum from the first chance to the last, with a bar for each cause. What is unexplained takes up the rounding.
 * @param {Swing[]} swings
 * @param {Side} side
 */
export function causeTable(swings, side) {
  const chances = chancesOf(swings, side);
  const [start, end] = [chances[0], chances[chances.length - 1]].map((chance) => Math.round(100 * chance));
  /** @param {string} name @param {(swing: Swing) => number} part */
  function cause(name, part) {
    const total = swings.reduce((sum, swing) => sum + part(swing), 0);
    const points = Math.round(100 * (side === "red" ? total : -total));
    return { name, points, kind: "known" };
  }
  const weighed = /** @type {Side[]} */ (["red", "blue"]).filter((each) => swings.some(({ choices }) => choices[each]));
  const causes = [
    ...weighed.map((each) => cause(`${SIDE_NAMES[each]}'s orders`, ({ choices }) => choices[each])),
    cause("Dice", ({ dice }) => dice),
  ];
  const unexplained = causes.reduce((rest, { points }) => rest - points, end - start);
  causes.push({ name: "Unexplained", points: unexplained, kind: "other" });
  const longest = Math.max(LEAST_SCALE, ...causes.map(({ points }) => Math.abs(points)));
  /** @param {{points: number, kind: string}} cause */
  function bar({ points, kind }) {
    const width = (50 * Math.abs(points)) / longest;
    return svg(
      "svg",
      { viewBox: "0 0 100 10", preserveAspectRatio: "none", "aria-hidden": "true" },
      svg("rect", { class: kind, x: points < 0 ? 50 - width : 50, y: 2, width, height: 6 }),
      svg("line", { x1: 50, x2: 50, y1: 0, y2: 10 }),
    );
  }
  /** @param {string} name @param {string} figure @param {Element} [picture] */
  const row = (name, figure, picture) =>
    html("tr", {}, html("th", { scope: "row" }, name), html("td", {}, figure), html("td", { class: "bar" }, picture));
  return html(
    "table",
    { class: "sum" },
    row("At the start", `${start}%`),
    ...causes.map((each) => row(each.name, signed(each.points), bar(each))),
    row("At the end", `${end}%`),
  );
}
