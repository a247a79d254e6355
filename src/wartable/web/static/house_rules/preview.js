// Shows a draft house rule in words, and what it does to some odds.

import { html } from "../dom.js";
import { RULES } from "../forms/fields.js";

/** @param {ExampleFigure} figure */
function bars({ label, without, with_it, is_chance }) {
  const whole = is_chance ? 1 : Math.max(without ?? 0, with_it);
  /** @param {string} name @param {number} value @param {string} kind */
  function bar(name, value, kind) {
    const filled = html("span", { class: kind });
    filled.style.width = `${(100 * value) / whole}%`;
    const shown = is_chance ? `${(100 * value).toFixed(value < 0.1 ? 1 : 0)}%` : value.toFixed(2);
    return [html("span", {}, name), html("span", { class: "track" }, filled), html("b", {}, shown)];
  }
  const rows =
    without === null ? bar("", with_it, "with") : [...bar("Without", without, ""), ...bar("With", with_it, "with")];
  return html("div", { class: "figure" }, html("span", { class: "what" }, label), ...rows);
}

/** @param {RuleDraft} draft @param {RulePreview} preview */
export function previewOf(draft, { text, toml, notices, examples }) {
  const unseen =
    draft.effects.length > 0 &&
    examples.length === 0 &&
    html(
      "p",
      { class: "faint" },
      "It changed no odds among the ready-made troops that were tried. A rule about moving shows only in whole battles: ",
      html("a", { href: `/simulate?rules=${RULES}` }, "simulate some"),
      ".",
    );
  return [
    html("p", { class: "wording" }, html("strong", {}, `${draft.name}. `), text),
    ...notices.map((notice) => html("p", { class: "warning" }, notice)),
    ...examples.flatMap(({ question, figures }) => [html("p", { class: "faint" }, question), ...figures.map(bars)]),
    unseen,
    html("details", {}, html("summary", {}, "As a pack writes it"), html("pre", {}, toml)),
  ];
}
