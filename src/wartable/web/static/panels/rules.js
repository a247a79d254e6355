// Rule names that open their text.

import { call, messageOf } from "../api.js";
import { html } from "../dom.js";

let ruleSet = "";

/** @param {string} name */
export function useRulesOf(name) {
  ruleSet = name;
}

/** @param {string} name */
async function explanation(name) {
  try {
    /** @type {RuleText[]} */
    const rules = await call(`rules/${ruleSet}`);
    const rule = rules.find((candidate) => candidate.name === name);
    if (!rule) return [html("h3", {}, name), html("p", {}, "This one comes from the army's own list.")];
    return [
      html("h3", {}, `${rule.title} `, html("span", { class: `basis ${rule.basis}` }, rule.basis)),
      html("p", {}, rule.text),
      html("p", {}, html("small", {}, rule.basis_text)),
    ];
  } catch (error) {
    return [html("p", { class: "problem" }, messageOf(error))];
  }
}

/**
 * @param {string} name
 * @param {string} label
 */
export function ruleLink(name, label = name) {
  async function open() {
    const close = html("form", { method: "dialog" }, html("button", {}, "Close"));
    const dialog = html(
      "dialog",
      { closedby: "any", onclose: () => dialog.remove() },
      ...(await explanation(name)),
      close,
    );
    document.body.append(dialog);
    dialog.showModal();
  }
  return html("button", { type: "button", class: "rule", onclick: open }, label);
}

/**
 * @param {Reason[]} reasons
 * @param {string} separator
 */
export function reasonLinks(reasons, separator) {
  return reasons.flatMap((reason, index) => [
    index > 0 && separator,
    ruleLink(reason.rule, reason.label),
    reason.effect && ` ${reason.effect}`,
  ]);
}
