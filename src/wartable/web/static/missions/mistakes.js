// Points to a mistake: at its control in the forms, or at its line in the pack's text.

import { find } from "../dom.js";

/** The controls of the plan's own keys. Those of its mission carry their paths. @type {Record<string, string>} */
const CONTROLS = {
  title: "[name=title]",
  text: "[name=text]",
  table: "[name=width]",
  terms: "[name=length]",
  pairs: "[name^=pairs-]",
  zones: "#drawing svg",
  markers: "#drawing svg",
  pieces: "#drawing svg",
};

/** The nearest control to a path, such as `mission.scores.0.side`. @param {string} path */
function controlAt(path) {
  const [key, ...steps] = path.split(".");
  if (key !== "mission") return CONTROLS[key] ? document.querySelector(CONTROLS[key]) : null;
  for (; steps.length > 0; steps.pop()) {
    const control = document.querySelector(`[data-field="${CSS.escape(steps.join("."))}"]`);
    if (control) return control;
  }
  return document.querySelector("[data-field=decide]");
}

/** Marks its control and no other, and gives its words and a way there. @param {MissionMistake | null} mistake */
export function markMistake(mistake) {
  for (const marked of document.querySelectorAll(".mistaken")) marked.classList.remove("mistaken");
  const control = mistake && controlAt(mistake.path);
  if (!mistake || !(control instanceof HTMLElement || control instanceof SVGElement)) return null;
  const folds = [...document.querySelectorAll("details")].filter((fold) => fold.contains(control));
  for (const part of [control, ...folds.filter((fold) => fold.matches(".clause"))]) part.classList.add("mistaken");
  const goThere = () => {
    for (const fold of folds) fold.open = true;
    control.focus({ preventScroll: true });
    control.scrollIntoView({ block: "center" });
  };
  const label = control instanceof HTMLInputElement && control.closest("label")?.textContent?.trim();
  return { text: label ? `${label}: ${mistake.text}` : mistake.text, goThere };
}

/** @param {number} number */
export function goToLine(number) {
  const source = find("[name=pack]", HTMLTextAreaElement);
  const lines = source.value.split("\n");
  const start = lines.slice(0, number - 1).join("\n").length + Math.min(number - 1, 1);
  find("#source", HTMLDetailsElement).open = true;
  source.focus();
  source.setSelectionRange(start, start + (lines[number - 1]?.length ?? 0));
  source.scrollTop = (source.scrollHeight * (number - 4)) / lines.length;
  source.scrollIntoView({ block: "center" });
}
