// The panel that says whose turn it is and what they may do.

import { fill, find, html } from "../dom.js";

const panel = find("#prompt", HTMLElement);

/**
 * @param {View} view
 * @param {Prompt} prompt
 * @param {HTMLElement} tool
 * @param {(action: string, body: object) => void} act
 * @param {string} [problem]
 */
export function showPrompt(view, prompt, tool, act, problem) {
  const shared = Object.values(view.seats).every(({ seat }) => seat === "human");
  /** @type {(label: string, action: string, body: object) => HTMLElement} */
  const aid = (label, action, body) => html("button", { type: "button", onclick: () => act(action, body) }, label);
  const phase = view.phase.replace(/ of \d+$/, "").toLowerCase();
  panel.className = prompt.side;
  fill(
    panel,
    html("p", { class: "turn" }, shared ? `${prompt.side} to play` : `Your turn, ${prompt.side}`),
    html("h2", {}, prompt.title),
    prompt.hint && html("p", { class: "hint" }, prompt.hint),
    problem && html("p", { class: "problem", role: "alert" }, problem),
    tool,
    html(
      "div",
      { class: "row aids" },
      ...prompt.asides.map(({ key, label }) => aid(label, "answer", { answer: { kind: "choose", key } })),
      view.can_undo && aid("← Back", "undo", {}),
      aid("Decide for me", "delegate", {}),
      !shared && aid(`Finish ${phase} for me`, "delegate", { whole_phase: true }),
    ),
  );
}

/** @param {() => void} skip */
export function showWaiting(skip) {
  panel.className = "";
  fill(
    panel,
    html("p", { class: "turn" }, "On the table"),
    html("div", { class: "row" }, html("button", { type: "button", onclick: skip }, "Skip ahead")),
  );
}

/** @param {View} view */
export function showResult(view) {
  const battle = find("#battle", HTMLElement).dataset.id;
  const survivors = Object.entries(view.seats).map(([side, { army }]) =>
    html("p", {}, html("a", { href: `/api/battles/${battle}/survivors/${side}` }, `Download what is left of ${army}`)),
  );
  panel.className = view.result?.winner ?? "";
  fill(
    panel,
    html("p", { class: "turn" }, view.phase),
    html("h2", {}, view.result?.text),
    ...(view.has_survivors ? survivors : []),
    html("p", {}, html("a", { href: `/?rules=${view.rules}` }, "Fight another battle")),
  );
}
