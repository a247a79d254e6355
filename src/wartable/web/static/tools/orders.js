// Giving orders by gesture: drag a unit, drop it on an enemy, or point at one. The server says what that would do.

import { button, fill, html, svg } from "../dom.js";
import { measured } from "../lengths.js";
import { forecastElements, woundsText } from "../panels/odds.js";
import { paceBands } from "../table/bands.js";
import { around } from "../table/camera.js";
import { baseOf } from "../table/focus.js";
import { middle } from "../table/terrain.js";
import { verdictParts } from "./draft.js";
import { Latest } from "./latest.js";
import { choiceMenu } from "./menu.js";

/** A unit that is dragged this near to an enemy's base is dropped on it. */
const ONTO = 400;

/**
 * @param {ChoosePrompt} prompt
 * @param {Desk} desk
 * @returns {Tool}
 */
export function ordersTool(prompt, desk) {
  const { board, view, camera } = desk;
  const movable = prompt.movable ?? [];
  const { list, idle } = choiceMenu(prompt, desk);
  const verdict = html("div", { class: "verdict" });
  const actions = html("div", { class: "actions" });
  /** @type {Gesture | null} */
  let gesture = null;
  /** @type {Plan | null} The server's reply to the gesture, or to one just before it. */
  let plan = null;
  let framing = false;

  /** @type {Latest<Gesture, Plan>} */
  const latest = new Latest(
    desk.plan,
    (reply, asked) => {
      if (asked.unit !== gesture?.unit) return;
      plan = reply;
      draw(asked.unit, reply);
      describe(asked.unit, reply);
    },
    verdict,
  );

  /** @param {number} unit */
  const basesOf = (unit) => view.units[unit].figures.map((id) => baseOf(view.figures[id]));
  /** @param {number} unit */
  const isEnemy = (unit) => unit >= 0 && view.units[unit].side !== prompt.side;

  /** @param {Gesture} next */
  function make(next) {
    if (next.unit !== gesture?.unit) {
      plan = null;
      for (const unit of movable) board.flagUnit(unit, "active", unit === next.unit);
    }
    gesture = next;
    desk.keep(next);
    latest.ask(next);
  }

  function cancel() {
    if (prompt.unit !== null) return make({ unit: prompt.unit });
    gesture = null;
    plan = null;
    desk.keep(null);
    board.clearPlans();
    board.label(view);
    for (const { id } of view.units) {
      for (const flag of ["active", "targeted"]) board.flagUnit(id, flag, false);
    }
    const how = prompt.moving ? "Drag a lit unit to a spot, or onto an enemy." : "Pick a lit unit, and then an enemy.";
    fill(verdict, html("p", { class: "hint" }, how));
    fill(actions, ...idle);
  }

  async function commit() {
    const label = plan?.kind;
    await latest.settled();
    if (gesture && plan?.label && plan.kind === label) desk.commit(gesture);
  }

  /** Where the unit would stand. @param {number} unit @param {Plan | null} shown */
  function placeOf(unit, shown) {
    const paths = shown?.answer?.paths;
    if (!shown || !paths) return board.centreOf(unit);
    return middle(shown.figures.map((id, index) => paths[index].at(-1) ?? baseOf(view.figures[id]).at));
  }

  /** @param {number} unit @param {Plan} shown */
  function draw(unit, shown) {
    const { bands, targets, answer, target, label, kind } = shown;
    const bases = basesOf(unit);
    fill(board.guides, ...paceBands(bases, bands, view));
    if (answer) board.showPaths(view, shown, answer, null);
    else fill(board.ghosts);
    const prospects = new Map();
    for (const { id } of view.units) {
      const attacks = targets.filter((each) => each.unit === id);
      board.flagUnit(id, "targeted", attacks.length > 0);
      const best = attacks.find((each) => id === target && each.kind === kind) ?? attacks[0];
      if (best) prospects.set(id, best.wounds === null ? best.verb : `${best.verb}: ${woundsText(best.wounds)}`);
    }
    board.label(view, prospects, answer ? unit : -1);
    const [x1, y1] = kind === "charge" ? board.centreOf(unit) : placeOf(unit, shown);
    const [x2, y2] = target === null ? [x1, y1] : board.centreOf(target);
    const beyond = (around(bases).height / 2 + 600 + 10 * camera.pixel) * (y1 > board.centreOf(unit)[1] ? 1 : -1);
    fill(
      board.marks,
      target !== null && !(kind === "charge" && answer) && svg("line", { class: "blow", x1, y1, x2, y2 }),
      kind === "move" && label && board.tag([x1, y1 + beyond], measured(label.replace(/ and .*/, ""))),
    );
    if (!framing) return;
    framing = false;
    const reach = Math.max(0, ...bands.map(({ length }) => length));
    const reached = bases.map(({ at, radius }) => ({ at, radius: radius + reach }));
    camera.attendTo(around([...reached, ...targets.flatMap((each) => basesOf(each.unit))], 2000));
  }

  /** @param {Plan} shown */
  function nextStep({ kind, bands, targets, target }) {
    if (target !== null) return "";
    const shots = targets.some((each) => each.kind === "shoot");
    if (kind === "move") return shots ? "Pick an orange enemy to shoot it after this move." : "";
    const steps = [
      bands.length > 0 && "Drag it, or pick a spot.",
      targets.some((each) => each.kind === "charge") && "Drop it on an orange enemy to charge.",
      shots && "Pick an orange enemy to shoot.",
    ];
    return steps.filter(Boolean).join(" ");
  }

  /** @param {number} unit @param {Plan} shown */
  function describe(unit, shown) {
    const { kind, label, target, targets, others, bands } = shown;
    const choice = prompt.unit === null && prompt.choices.find((each) => each.unit === unit);
    const toMenu = () => choice && desk.answer({ kind: "choose", key: choice.key });
    const instead = targets.filter((each) => each.unit === target && each.kind === "charge" && kind !== "charge");
    const stuck = !label && bands.length === 0 && targets.length === 0;
    fill(
      verdict,
      choice &&
        html(
          "p",
          { class: "subject" },
          html("b", {}, view.units[unit].name),
          html("small", {}, ` ${measured(choice.note)}`),
        ),
      html("p", { class: "hint" }, nextStep(shown)),
      ...verdictParts(shown),
      choice &&
        others.length > 0 &&
        html("p", { class: "warning" }, measured(`Under All orders: ${others.join(", ")}.`)),
      html(
        "div",
        { class: "row extras" },
        ...instead.map((each) => button(`${each.verb} instead`, () => make({ unit, onto: each.unit }))),
        choice && !stuck && button("All orders", toMenu),
      ),
    );
    const planned = kind !== "stay" && label !== "";
    let main = button(measured(planned ? label : "Nothing planned"), commit, true);
    main.disabled = !planned;
    if (stuck && choice) main = button(`Go on with ${view.units[unit].name}`, toMenu, true);
    fill(
      actions,
      (planned || choice) && button("Cancel", cancel),
      ...(planned || choice ? [] : idle),
      choice && kind === "stay" && label && html("button", { type: "button", class: "idle", onclick: commit }, label),
      (planned || choice) && main,
    );
  }

  /** @param {number} unit */
  function pointAt(unit) {
    if (!gesture) return null;
    const shot = plan?.kind === "move" && plan.targets.some((each) => each.unit === unit && each.kind === "shoot");
    const charge = plan?.targets.some((each) => each.unit === unit && each.kind === "charge");
    if (plan?.kind === "move" && !shot && charge) return { unit: gesture.unit, onto: unit };
    return { unit: gesture.unit, shift: plan?.kind === "move" ? gesture.shift : undefined, target: unit };
  }

  /** @type {(from: Point, to: Point) => Point} */
  const shiftFrom = (from, to) => [Math.round(to[0] - from[0]), Math.round(to[1] - from[1])];

  for (const unit of movable) board.flagUnit(unit, "offered");
  if (desk.kept) make(desk.kept);
  else cancel();

  return {
    panel: html("div", { class: "tool" }, verdict, list),
    actions: [actions],
    cancel,
    click: ({ at, figure, ghost }) => {
      const unit = board.unitOf(figure ?? -1);
      if (ghost) return true;
      if (movable.includes(unit)) {
        framing = true;
        make({ unit });
      } else if (gesture && isEnemy(unit)) {
        make(pointAt(unit) ?? gesture);
      } else if (gesture && figure === null && plan?.bands.length !== 0) {
        make({ unit: gesture.unit, shift: shiftFrom(board.centreOf(gesture.unit), at) });
      } else {
        return false;
      }
      if (unit >= 0) desk.look(unit);
      return true;
    },
    grab: ({ at, figure, ghost }) => {
      const unit = board.unitOf(figure ?? -1);
      if (!movable.includes(unit)) return null;
      const already = shiftFrom(board.centreOf(unit), placeOf(unit, ghost ? plan : null));
      /** @type {Point} */
      const from = [at[0] - already[0], at[1] - already[1]];
      return (to) => {
        const under = board.unitOf(board.figureAt(to, Math.max(ONTO, 6 * camera.pixel)) ?? -1);
        make({ unit, shift: shiftFrom(from, to), onto: isEnemy(under) ? under : undefined });
      };
    },
    explain: async (unit) => {
      const pointing = plan?.targets.some((each) => each.unit === unit) && pointAt(unit);
      const reply = pointing && (await desk.plan(pointing));
      return reply && reply.target === unit
        ? [html("p", {}, html("b", {}, measured(reply.label))), ...forecastElements(reply.odds)]
        : [];
    },
  };
}
