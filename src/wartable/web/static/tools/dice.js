// Entering the player's own dice, by their faces or as a count, or the card that they drew.

import { button, html } from "../dom.js";
import { countingPanel } from "./counting.js";

/** @param {Side | undefined} roller */
const preference = (roller) => `dice-by-faces-${roller}`;

/** Whether this browser gives a side's dice by their faces, where a count would do. @param {Side | undefined} roller @param {boolean} byFaces */
export function preferFaces(roller, byFaces) {
  localStorage.setItem(preference(roller), byFaces ? "yes" : "");
}

/**
 * @param {DicePrompt} prompt
 * @param {Pick<Desk, "answer">} desk
 * @returns {Tool}
 */
export function diceTool(prompt, desk) {
  const { count, sides, names, outcomes = [] } = prompt;
  /** @param {number[]} faces */
  const give = (faces) => desk.answer({ kind: "dice", sides, faces });
  if (names.length) {
    const cards = names.map((name, index) => {
      const card = button(name, () => give([index + 1]));
      card.dataset.key = name;
      card.classList.toggle("red-suit", /[♥♦]/.test(name));
      return card;
    });
    return { panel: html("div", { class: "tool" }, html("div", { class: "faces cards" }, ...cards)) };
  }

  const typed = html("input", {
    id: "faces",
    form: "throw",
    oninput: update,
    inputmode: "numeric",
    autocomplete: "off",
    placeholder: "The faces",
    "aria-label": "The faces",
  });
  const faces = () => (typed.value.match(sides < 10 ? /\d/g : /\d+/g) ?? []).map(Number);
  const confirm = html("button", { class: "primary", form: "throw" });
  function update() {
    const wrong = faces().find((face) => face < 1 || face > sides);
    confirm.disabled = wrong !== undefined || faces().length !== count;
    confirm.textContent = wrong === undefined ? `${faces().length} of ${count} entered` : `No face is ${wrong}`;
    if (!confirm.disabled) confirm.textContent = "Use these";
  }
  const pad = Array.from({ length: sides }, (_, index) =>
    button(String(index + 1), () => {
      typed.value = `${typed.value} ${index + 1}`.trim();
      update();
    }),
  );
  const panel = html("form", { id: "throw", class: "tool" }, html("div", { class: "faces" }, ...pad));
  panel.addEventListener("submit", (event) => {
    event.preventDefault();
    give(faces());
  });
  update();
  const counting =
    outcomes.length > 0 &&
    countingPanel(prompt, (all) => desk.answer({ kind: "dice", sides, faces: all, counted: true }));
  const change = button("", () => {
    preferFaces(prompt.roller, Boolean(panel.hidden));
    show();
  });
  function show() {
    const byFaces = !counting || Boolean(localStorage.getItem(preference(prompt.roller)));
    for (const part of [panel, typed, confirm]) part.hidden = !byFaces;
    if (counting) counting.hidden = byFaces;
    change.textContent = byFaces ? "Give a count instead" : "Give the faces instead";
    if (byFaces && matchMedia("(pointer: fine)").matches) requestAnimationFrame(() => typed.focus());
  }
  show();
  return { panel: html("div", { class: "tool" }, counting, panel, counting && change), actions: [typed, confirm] };
}
