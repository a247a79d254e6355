// A review's two charts, from one side's point of view: its chance of winning, and what moved that chance.

import { html, svg } from "../dom.js";

const FRAME = { left: 38, right: 12, top: 12, bottom: 20 };
const PIN = 9;
/** The least room for a round's number, in pixels. */
const ROUND_ROOM = 22;

/** @typedef {{name: string, kind: string, totals: number[]}} Cause What it has added to the chance, at each lull. */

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
export function chanceChart({ swings, mistakes }, side, width, lookBack) {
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
  chart.append(
    lead(side, Math.max),
    lead(side === "red" ? "blue" : "red", Math.min),
    svg("polyline", { class: "course", points: points(chances) }),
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

/** @param {Swing[]} swings @param {Side} side @returns {Cause[]} */
export function causesOf(swings, side) {
  /** @param {string} name @param {string} kind @param {(swing: Swing) => number} part */
  function cause(name, kind, part) {
    let total = 0;
    const totals = swings.map((swing) => {
      total += side === "red" ? part(swing) : -part(swing);
      return total;
    });
    return { name, kind, totals };
  }
  return [
    cause("Red's choices", "red", ({ choices }) => choices.red),
    cause("Blue's choices", "blue", ({ choices }) => choices.blue),
    cause("Dice", "dice", ({ dice }) => dice),
    cause("Everything else", "other", ({ other }) => other),
  ];
}

/** @param {number} points */
const signed = (points) => (points ? `${points > 0 ? "+" : "−"}${Math.abs(points)}` : "0");

/** @param {Swing[]} swings @param {Cause[]} causes @param {number} width */
export function causeChart(swings, causes, width) {
  const tenths = causes.flatMap(({ totals }) => totals).map((total) => 10 * total);
  const low = Math.min(-1, Math.floor(Math.min(...tenths))) / 10;
  const high = Math.max(1, Math.ceil(Math.max(...tenths))) / 10;
  const shape = { width, height: 140, low, high, label: "What choices and dice have added, over the battle" };
  const levels = [low, 0, high].map(
    (value) => /** @type {[number, string]} */ ([value, signed(Math.round(100 * value))]),
  );
  const { chart, points } = frame(swings, shape, levels);
  const lines = causes.map(({ kind, totals }) => svg("polyline", { class: `cause ${kind}`, points: points(totals) }));
  chart.append(...lines.toReversed());
  return chart;
}

/** The chart's key, as a sum. The last cause takes up the rounding. @param {number[]} chances @param {Cause[]} causes */
export function causeTable(chances, causes) {
  const [start, end] = [chances[0], chances[chances.length - 1]].map((chance) => Math.round(100 * chance));
  const points = causes.slice(0, -1).map(({ totals }) => Math.round(100 * totals[totals.length - 1]));
  points.push(points.reduce((rest, each) => rest - each, end - start));
  /** @param {string} name @param {string} figure */
  const row = (name, figure, kind = "") =>
    html("tr", { class: kind && `cause ${kind}` }, html("th", { scope: "row" }, name), html("td", {}, figure));
  return html(
    "table",
    { class: "sum" },
    row("At the start", `${start}%`),
    ...causes.map(({ name, kind }, index) => row(name, signed(points[index]), kind)),
    row("At the end", `${end}%`),
  );
}
