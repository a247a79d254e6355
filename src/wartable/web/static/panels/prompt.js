// The panel that says whose turn it is and what they may do.

import { button, fill, find, html } from "../dom.js";
import { measured } from "../lengths.js";
import { fileLinks, invitations } from "./menu.js";

/** @typedef {import("../dom.js").Child} Child */

const page = find("#battle", HTMLElement);
const panel = find("#prompt", HTMLElement);
const UNDO = { free: "← Back", logged: "Undo past the roll", "by-consent": "Ask to undo" };

/** @param {string} side @param {string} turn @param {...Child} children */
function show(side, turn, ...children) {
  const focused = panel.contains(document.activeElement);
  panel.className = side;
  panel.tabIndex = -1;
  fill(panel, html("p", { class: "turn" }, turn), ...children);
  if (focused) panel.focus();
}

/** @param {string | undefined} problem */
const alert = (problem) => problem && html("p", { class: "problem", role: "alert" }, measured(problem));

/** @param {Controls} controls @param {Act} act */
function undoButton({ undo, undo_wanted_by, undo_loses }, act) {
  if (!undo || undo_wanted_by) return null;
  const control = button(UNDO[undo], () => act("undo"));
  control.title = `Takes back ${undo_loses}`;
  return control;
}

/** @param {Controls} controls @param {Act} act */
function undoRequest({ undo_wanted_by: asker, undo_loses, undo_refused, sides }, act) {
  if (undo_refused && !asker) return html("p", { class: "request warning" }, "Your request for an undo was refused.");
  if (!asker || sides.length === 0) return null;
  const refuse = () => act("consent", { agreed: false });
  const parts = sides.some((side) => side !== asker)
    ? [
        `${asker === "red" ? "Red" : "Blue"} asks for an undo. It would take back ${undo_loses}.`,
        button("Agree", () => act("consent", { agreed: true })),
        button("Refuse", refuse),
      ]
    : [`You have asked for an undo. It would take back ${undo_loses}.`, button("Withdraw", refuse)];
  return html("div", { class: "row request warning" }, ...parts);
}

/**
 * @param {SeatState} shown
 * @param {Prompt} prompt
 * @param {{tool: HTMLElement, act: Act, hint: () => Promise<string>, problem?: string}} parts
 */
export function showPrompt({ view, controls }, prompt, { tool, act, hint, problem }) {
  const shared = controls.sides.length > 1;
  const rolling = prompt.kind === "dice";
  const phase = view.phase.replace(/ of \d+$/, "").toLowerCase();
  const advice = html("p", { class: "advice", role: "status", hidden: true });
  async function advise() {
    advice.textContent = measured(await hint());
    advice.hidden = false;
  }
  show(
    rolling ? "" : prompt.side,
    rolling ? "Your own dice" : shared ? `${prompt.side} to play` : `Your turn, ${prompt.side}`,
    undoRequest(controls, act),
    html("h2", {}, measured(prompt.title)),
    prompt.hint && html("p", { class: "hint" }, measured(prompt.hint)),
    alert(problem),
    advice,
    tool,
    html(
      "div",
      { class: "row aids" },
      ...prompt.asides.map(({ key, label }) => button(label, () => act("answer", { answer: { kind: "choose", key } }))),
      undoButton(controls, act),
      !rolling && button("Hint", advise),
      button(rolling ? "Roll for me" : "Decide for me", () => act("delegate")),
      !shared && !rolling && button(`Finish ${phase} for me`, () => act("delegate", { whole_phase: true })),
    ),
  );
}

/**
 * Someone else has the prompt.
 * @param {SeatState} shown
 * @param {Act} act
 * @param {string} [problem]
 */
export function showAwaiting({ view, controls }, act, problem) {
  const side = view.awaiting ?? "red";
  const invite = controls.links[side] && invitations({ ...controls, links: { [side]: controls.links[side] } });
  show(
    side,
    controls.sides.length ? `You are ${controls.sides[0]}` : "You are watching",
    undoRequest(controls, act),
    html("h2", {}, `Waiting for ${view.seats[side].army}`),
    alert(problem),
    ...(invite || []),
    html("div", { class: "row aids" }, undoButton(controls, act)),
  );
}

/**
 * A panel with no prompt in it: a tool, a look back, or something being acted out.
 * @param {string} title
 * @param {Child} body
 * @param {HTMLElement[]} buttons
 * @param {string} [problem]
 */
export function showAside(title, body, buttons, problem) {
  show("", title, alert(problem), body, html("div", { class: "row" }, ...buttons));
}

/** @param {SeatState} shown @param {Act} act @param {() => void} replay */
export function showResult({ view, controls }, act, replay) {
  const survivors = Object.entries(view.seats).map(([side, { army }]) => {
    const href = `/api/battles/${page.dataset.key}/survivors/${side}`;
    return html("p", {}, html("a", { href }, `Download what is left of ${army}`));
  });
  show(
    view.result?.winner ?? "",
    view.phase,
    undoRequest(controls, act),
    html("h2", {}, view.result?.text),
    fileLinks(),
    ...(view.has_survivors ? survivors : []),
    "host" in page.dataset && html("p", {}, html("a", { href: `/?rules=${view.rules}` }, "Fight another battle")),
    html("div", { class: "row aids" }, button("Watch it again", replay), undoButton(controls, act)),
  );
}
