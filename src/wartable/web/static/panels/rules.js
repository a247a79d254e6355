// Rule names that open their text, and lists of rules to search.

import { call, messageOf } from "../api.js";
import { fill, html, matches, showDialog } from "../dom.js";
import { measured } from "../lengths.js";

let route = `rules/${document.body.dataset.rules}`;
/** @type {Map<string, RuleText>} */
const own = new Map();

/** @param {string} where */
export function useRulesAt(where) {
  route = where;
}

/** What an army defines for itself, by name. @param {Record<string, string>} texts */
export function addOwnRules(texts) {
  const basis = { basis: "listed", basis_text: "It comes from the army's list.", kind: "spell", rated: false };
  const rules = Object.entries(texts).map(([name, text]) => ({ name, title: name, text, clauses: [], ...basis }));
  for (const rule of rules) own.set(rule.name, rule);
  return rules;
}

/** @returns {Promise<RuleText[]>} */
export async function ruleTexts() {
  return [...own.values(), ...(await call(route))];
}

/** @param {RuleText} rule */
function heading(rule) {
  return html("h3", {}, `${rule.title} `, html("span", { class: `basis ${rule.basis}` }, rule.basis));
}

/** A sentence that we add to the author's rule. @param {ClauseText} clause */
function added({ text, basis, basis_text }) {
  const label = html("span", { class: `basis ${basis}`, title: basis_text }, basis);
  return html("p", { class: "clause" }, label, ` ${measured(text)}`);
}

/** @param {string} text */
function smallPrint(text) {
  return html("p", {}, html("small", {}, text));
}

/**
 * One that is made from its name, such as an aura. A battle's own route lists those of its armies already.
 * @param {string} name
 * @returns {Promise<RuleText | undefined>}
 */
async function unlisted(name) {
  if (!route.startsWith("rules/")) return undefined;
  return (await call(`${route}${route.includes("?") ? "&" : "?"}only=${encodeURIComponent(name)}`))[0];
}

/** @param {string} name */
async function explanation(name) {
  try {
    const rules = await ruleTexts();
    const listed = [name, name.replace(/ ?\(.*/, "")].map((each) => rules.find((r) => r.name === each)).find(Boolean);
    const rule = listed ?? (await unlisted(name));
    if (!rule) return [html("h3", {}, name), html("p", {}, "This one comes from the army's own list.")];
    const ours = rule.clauses.flatMap((clause) => [added(clause), smallPrint(clause.basis_text)]);
    return [heading(rule), html("p", {}, measured(rule.text)), smallPrint(rule.basis_text), ...ours];
  } catch (error) {
    return [html("p", { class: "problem" }, messageOf(error))];
  }
}

/**
 * @param {string} name
 * @param {string} label
 */
export function ruleLink(name, label = name) {
  /** The text takes a moment to come, so a double click would open it twice. @param {Event} event */
  async function open(event) {
    if (event instanceof MouseEvent && event.detail > 1) return;
    showDialog(...(await explanation(name)));
  }
  return html("button", { type: "button", class: "rule", onclick: open }, label);
}

/**
 * @param {Reason[]} reasons
 * @param {string} separator
 */
export function reasonLinks(reasons, separator) {
  return reasons.flatMap((reason, index) => {
    const parts = [ruleLink(reason.rule, reason.label), reason.effect && ` ${measured(reason.effect)}`];
    return [index > 0 && separator, ...(reason.applied ? parts : [html("span", { class: "unmet" }, ...parts)])];
  });
}

/** @param {Refusal} refusal */
export function refusalParts({ rule, text }) {
  return [rule && ruleLink(rule, `${rule}:`), ` ${measured(text)}`];
}

/**
 * A search box, over the rules that it finds. Those found by name come first.
 * @param {RuleText[]} rules
 * @param {(rule: RuleText) => void} [choose]
 */
export function ruleSearch(rules, choose) {
  const list = html("div", { class: "rule-list" });
  const search = html("input", { type: "search", placeholder: "Search", "aria-label": "Search", oninput: draw });
  function draw() {
    /** @param {RuleText} rule */
    const named = (rule) => Number(matches(rule.name, search.value));
    /** @param {RuleText} rule */
    const words = (rule) => [rule.title, rule.text, ...rule.clauses.map((clause) => clause.text)].join(" ");
    const found = rules.filter((rule) => matches(words(rule), search.value));
    const entries = found
      .toSorted((a, b) => named(b) - named(a))
      .map((rule) => {
        const parts = [heading(rule), html("p", {}, measured(rule.text)), ...rule.clauses.map(added)];
        return choose
          ? html("button", { type: "button", "data-rule": rule.name, onclick: () => choose(rule) }, ...parts)
          : html("article", {}, ...parts);
      });
    fill(list, ...entries, entries.length === 0 && "No rule has those words.");
  }
  draw();
  return [search, list];
}

/**
 * @param {RuleText[]} rules
 * @param {string} kind
 * @returns {Promise<RuleText | null>}
 */
export function pickRule(rules, kind) {
  const offered = rules.filter((rule) => rule.kind === kind).toSorted((a, b) => a.name.localeCompare(b.name));
  return new Promise((resolve) => {
    const dialog = showDialog(
      ...ruleSearch(offered, (rule) => {
        resolve(rule);
        dialog.close();
      }),
    );
    dialog.addEventListener("close", () => resolve(null));
  });
}
