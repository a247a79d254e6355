// Answers to a question about odds: one pair in detail, or a grid of many.

import { fill, html } from "../dom.js";
import { amount, mean } from "./odds.js";
import { reasonLinks } from "./rules.js";

const NEGLIGIBLE = 0.0005;

/** @param {number} chance */
function percent(chance) {
  if (chance > 1e-12 && chance < NEGLIGIBLE) return "< 0.1%";
  return chance > 1 - NEGLIGIBLE && chance < 1 - 1e-12 ? "> 99.9%" : `${(100 * chance).toFixed(1)}%`;
}

/** @param {number} share */
function bar(share) {
  const filled = html("i");
  filled.style.width = `${100 * share}%`;
  return html("td", { class: "meter" }, filled);
}

/** @param {string} name @param {...import("../dom.js").Child} cells */
const row = (name, ...cells) =>
  html(
    "tr",
    {},
    ...cells.map((cell) => (cell instanceof HTMLTableCellElement ? cell : html(name === "th" ? "th" : "td", {}, cell))),
  );

/** @param {string} title @param {number[] | undefined} chances */
function spread(title, chances) {
  if (!chances) return null;
  const tallest = Math.max(...chances);
  const rows = chances.flatMap((chance, count) => {
    const atLeast = chances.slice(count).reduce((sum, each) => sum + each, 0);
    return chance < NEGLIGIBLE
      ? []
      : row("td", String(count), bar(chance / tallest), percent(chance), percent(atLeast));
  });
  return html(
    "table",
    { class: "spread" },
    row("th", html("th", { colspan: 2 }, title), "Exactly", "At least"),
    ...rows,
  );
}

/** @param {Working} line */
function working({ text, reasons, stages }) {
  const steps = stages.map(({ stage, need, dice, passes }) =>
    row("td", stage, `${dice.toFixed(2)} dice`, need && `on ${need}`, passes !== null && `${passes.toFixed(2)} pass`),
  );
  return html(
    "li",
    {},
    text,
    steps.length > 0 && html("table", {}, ...steps),
    html("div", { class: "faint" }, ...reasonLinks(reasons, " · ")),
  );
}

/** @param {string[]} names */
const unmodelled = (names) =>
  names.length > 0 && html("p", { class: "warning" }, `Not modelled, and left out: ${[...new Set(names)].join(", ")}.`);

const SINGLY = "Where figures are attacked singly, the target is one figure of its entry.";

/**
 * A whole answer, with the terms that it holds for.
 * @param {Answered} answer
 * @param {(cell: Cell) => void} choose
 */
export function answered({ results, refusals, terms, terms_text }, choose) {
  return [
    html("p", { class: "terms" }, terms_text),
    ...(terms.warnings ?? []).map((warning) => html("p", { class: "warning" }, warning)),
    ...(results.length === 1 ? detail(results[0]) : grid(results, choose)),
    ...(results.length > 1 && results.some(({ one_of }) => one_of) ? [html("p", { class: "faint" }, SINGLY)] : []),
    ...refusals.map((refusal) => html("p", { class: "faint" }, refusal)),
  ];
}

/** @param {OddsCell} cell */
function detail(cell) {
  /** @type {(a?: number[], b?: number[]) => number[] | undefined} */
  const unless = (a, b) => (String(a) === String(b) ? undefined : a);
  const attack = cell.attack !== "morale";
  const figures = [
    cell.works !== undefined && [percent(cell.works), "the spell works"],
    attack && [amount(cell.mean_wounds), "wounds"],
    attack && [amount(cell.mean_kills), "kills"],
    attack && [percent(cell.wipe_out), cell.one_of ? "it falls" : "wipe-out"],
    cell.own_kills && [amount(mean(cell.own_kills)), "own models lost"],
    (cell.wasted ?? 0) >= 0.005 && [amount(cell.wasted ?? 0), "damage wasted"],
    cell.rounds && [cell.rounds.toFixed(1), "rounds"],
  ].flatMap((figure) => (figure ? html("div", {}, html("b", {}, figure[0]), figure[1]) : []));
  const outcomes = cell.outcomes.map(({ label, chance }) => row("td", label, bar(chance), percent(chance)));
  return [
    html("h2", {}, attack ? `${cell.attacker} on ${cell.target}` : cell.target, html("small", {}, ` ${cell.attack}`)),
    cell.one_of !== undefined && html("p", { class: "faint" }, `The target is one figure of the ${cell.one_of}.`),
    unmodelled(cell.unmodelled),
    html("div", { class: "figures" }, ...figures),
    outcomes.length > 0 && html("table", { class: "outcomes" }, ...outcomes),
    spread("Success level", cell.levels),
    attack && spread("Kills", cell.kills),
    attack && spread("Wounds", unless(cell.wounds, cell.kills)),
    spread("Own models lost", cell.own_kills),
    spread("Own wounds lost", unless(cell.own_wounds, cell.own_kills)),
    html("h3", {}, "The working"),
    cell.working.length
      ? html("ol", { class: "working" }, ...cell.working.map(working))
      : html("p", {}, "It has no weapon for this attack, or none that carries this far."),
  ];
}

/** @type {[string, (cell: OddsCell) => number | undefined, (value: number) => string][]} */
const MEASURES = [
  ["Mean wounds", (cell) => (cell.attack === "morale" ? undefined : cell.mean_wounds), amount],
  ["Chance that the spell works", (cell) => cell.works, percent],
  ["Mean kills", (cell) => (cell.attack === "morale" ? undefined : cell.mean_kills), amount],
  ["Wounds for each 100 points", (cell) => cell.wounds_per_100, amount],
  ["Points destroyed for each 100", (cell) => cell.points_per_100, (value) => value.toFixed(0)],
  ["Chance of a wipe-out", (cell) => (cell.attack === "morale" ? undefined : cell.wipe_out), percent],
  [
    "Chance that the attacker wins",
    (cell) => cell.outcomes.find(({ key }) => key === "attacker_wins")?.chance,
    percent,
  ],
];
let favourite = MEASURES[0][0];

/**
 * @param {Cell[]} cells
 * @param {(cell: Cell) => void} choose
 */
function grid(cells, choose) {
  const warning = unmodelled(cells.flatMap((cell) => cell.unmodelled));
  if (cells[0].attack === "morale") {
    // Where a whole side tests at once, each of its units has the same outcomes.
    const outcomes = new Map(cells.flatMap((cell) => cell.outcomes).map((each) => [each.label + each.chance, each]));
    const rows = [...outcomes.values()].map(({ label, chance }) => row("td", label, bar(chance), percent(chance)));
    return [warning, html("table", { class: "outcomes" }, ...rows)];
  }
  const measures = MEASURES.filter(([, value]) => cells.some((cell) => value(cell) !== undefined));
  const options = measures.map(([name]) => html("option", { selected: name === favourite }, name));
  const select = html("select", { "aria-label": "What the grid shows", onchange: draw }, ...options);
  const table = html("table", { class: "grid" });
  const targets = [...new Set(cells.map((cell) => cell.target))];

  function draw() {
    const [name, value, format] = measures[select.selectedIndex];
    const most = Math.max(1e-9, ...cells.map((cell) => value(cell) ?? 0));
    favourite = name;
    /** @param {Cell | undefined} cell */
    function square(cell) {
      const size = cell && value(cell);
      if (!cell || size === undefined) return "";
      const button = html("button", { type: "button", onclick: () => choose(cell) }, format(size));
      button.style.setProperty("--heat", String(size / most));
      return button;
    }
    const rows = [...new Map(cells.map((cell) => [cell.attacker, cell.attack]))].map(([attacker, attack]) =>
      row(
        "td",
        html("th", { scope: "row" }, attacker, html("small", {}, ` ${attack}`)),
        ...targets.map((target) => square(cells.find((cell) => cell.attacker === attacker && cell.target === target))),
      ),
    );
    fill(table, row("th", "", ...targets), ...rows);
  }
  draw();
  const hint = html("p", { class: "faint" }, "Each row attacks each column. Pick a square for its spread and working.");
  return [select, html("div", { class: "scroller" }, table), hint, warning];
}
