// The panel that says whose turn it is and what they may do.

import { button, fill, find, html, revealFolds, showDialog } from "../dom.js";
import { measured } from "../lengths.js";
import { SIDE_NAMES } from "../words.js";
import { inviteButton, whereabouts } from "./friends.js";
import { fileLinks } from "./menu.js";
import { handle } from "./sheet.js";

/** @typedef {import("../dom.js").Child} Child */
/** @typedef {{side?: string, turn?: string, title?: string}} Caption What heads a prompt, in place of the usual. */

const page = find("#battle", HTMLElement);
const panel = find("#prompt", HTMLElement);
const UNDO = { free: "← Back", logged: "Undo", "by-consent": "Ask to undo" };

revealFolds(panel);

/**
 * Only the `body` scrolls, so the `actions` are always in view. On a phone the `helpers` are in a menu.
 * @param {{side?: string, turn: string, title?: string, undo?: Child, body: Child[], actions?: Child[], helpers?: Child[]}} parts
 */
function show({ side = "", turn, title, undo, body, actions = [], helpers = [] }) {
  const focused = panel.contains(document.activeElement);
  const heading = html("div", {}, html("p", { class: "turn" }, turn), title && html("h2", {}, measured(title)));
  panel.className = side;
  panel.tabIndex = -1;
  fill(
    panel,
    html("div", { class: "head" }, heading, undo, handle),
    html("div", { class: "scroller" }, ...body),
    html("div", { class: "actions" }, ...actions),
    html("div", { class: "row aids" }, ...helpers),
  );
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
        `${SIDE_NAMES[asker]} asks for an undo. It would take back ${undo_loses}.`,
        button("Agree", () => act("consent", { agreed: true })),
        button("Refuse", refuse),
      ]
    : [`You have asked for an undo. It would take back ${undo_loses}.`, button("Withdraw", refuse)];
  return html("div", { class: "row request warning" }, ...parts);
}

/** @param {string} phase @param {Act} act @param {boolean} withFriend @param {() => void} [finishBattle] */
function askToFinish(phase, act, withFriend, finishBattle) {
  /** @param {() => void} then */
  const closing = (then) => () => {
    dialog.close();
    then();
  };
  const finishPhase = () => act("delegate", { whole_phase: true });
  const dialog = showDialog(
    html("h3", {}, `Let the computer finish ${phase}?`),
    html("p", {}, "It makes all your choices until then, and you can undo them."),
    withFriend && html("p", {}, "Keep this page open while your friend plays."),
    button("Yes, finish it", closing(finishPhase), true),
    finishBattle && button("Finish the whole battle", closing(finishBattle)),
  );
  dialog.id = "finishing";
  find("form button", HTMLElement, dialog).textContent = "Cancel";
}

/**
 * @param {SeatState} shown
 * @param {Prompt} prompt
 * @param {{tool: Tool, act: Act, aside: (key: string) => void, hint: () => Promise<string>, coach?: () => void, finishBattle?: () => void, problem?: string, caption?: Caption}} parts
 */
export function showPrompt({ view, controls }, prompt, parts) {
  const { tool, act, aside, hint, coach, finishBattle, problem, caption } = parts;
  const shared = controls.sides.length > 1;
  const withFriend = Object.values(view.seats).every(({ seat }) => seat === "human");
  const rolling = prompt.kind === "dice";
  const phase = view.phase.includes(":") ? "this phase" : view.phase.replace(/ of \d+$/, "").toLowerCase();
  const advice = html("p", { class: "advice", role: "status", hidden: true });
  async function advise() {
    advice.textContent = measured(await hint());
    advice.hidden = false;
    advice.scrollIntoView({ block: "nearest" });
  }
  const asides = prompt.asides.map(({ key, label, note }) =>
    html(
      "button",
      { type: "button", "data-key": key, title: measured(note), onclick: () => aside(key) },
      measured(label),
    ),
  );
  const turn = shared ? `${prompt.side} to play` : `Your turn, ${prompt.side}`;
  show({
    side: rolling ? "" : prompt.side,
    turn: rolling ? "Your own dice" : turn,
    title: prompt.title,
    ...caption,
    undo: undoButton(controls, act),
    body: [
      undoRequest(controls, act),
      alert(problem),
      advice,
      prompt.hint &&
        !("movable" in prompt && prompt.unit === null) &&
        html("p", { class: "hint" }, measured(prompt.hint)),
      tool.panel,
      html("div", { class: "row asides" }, ...asides),
      !view.sheet && inviteButton(controls),
    ],
    actions: tool.actions,
    helpers:
      prompt.kind === "tell"
        ? []
        : [
            !rolling && button("Hint", advise),
            !rolling && coach && button("Coach", coach),
            button(rolling ? "Roll for me" : "Decide for me", () => act("delegate")),
            !shared &&
              !rolling &&
              !view.sheet &&
              button(`Finish ${phase} for me`, () => askToFinish(phase, act, withFriend, finishBattle)),
          ],
  });
}

/**
 * Someone else has the prompt.
 * @param {SeatState} shown
 * @param {Act} act
 * @param {string} [problem]
 * @param {() => void} [takeOver] given while the computer is finishing the phase for this player
 */
export function showAwaiting(shown, act, problem, takeOver) {
  const { view, controls } = shown;
  const side = view.awaiting ?? "red";
  const finishing = takeOver && html("p", {}, "The computer is finishing this phase for you, while this page is open.");
  show({
    side: controls.sides[0] ?? side,
    turn: controls.sides.length ? `You are ${controls.sides[0]}` : "You are watching",
    title: `Waiting for ${view.seats[side].army}`,
    undo: undoButton(controls, act),
    body: [undoRequest(controls, act), alert(problem), finishing, ...whereabouts(shown, side)],
    actions: [takeOver && button("Take over again", takeOver)],
  });
}

/**
 * A panel with no prompt in it: a tool, a look back, or something being acted out.
 * @param {string} title
 * @param {Child} body
 * @param {HTMLElement[]} buttons
 * @param {string} [problem]
 */
export function showAside(title, body, buttons, problem) {
  show({ turn: title, body: [alert(problem), body], actions: buttons });
}

export function showThinking() {
  show({ turn: "The strategist is thinking…", body: [html("progress", { id: "thinking", "aria-label": "Thinking" })] });
}

/**
 * A real table can be neither replayed nor reviewed.
 * @param {SeatState} shown
 * @param {Act} act
 * @param {{replay: () => void, review: () => void}} [back]
 */
export function showResult({ view, controls }, act, back) {
  const survivors = Object.entries(view.seats).map(([side, { army }]) => {
    const href = `/api/battles/${page.dataset.key}/survivors/${side}`;
    return html("p", { class: "links" }, html("a", { href }, `Download what is left of ${army}`));
  });
  const next = view.sheet ? `/setup?rules=${view.rules}&with=miniatures` : `/?rules=${view.rules}`;
  const again = html("a", { class: "button primary", href: next }, "Fight another battle");
  show({
    side: view.result?.winner ?? "",
    turn: view.phase,
    title: view.result?.text,
    // Here "Back" would seem to leave the page.
    undo: undoButton({ ...controls, undo: controls.undo === "free" ? "logged" : controls.undo }, act),
    body: [
      undoRequest(controls, act),
      back && button("Review it with the coach", back.review),
      fileLinks(controls),
      ...(view.has_survivors ? survivors : []),
    ],
    actions: [back && button("Watch it again", back.replay), "host" in page.dataset && again],
  });
}
