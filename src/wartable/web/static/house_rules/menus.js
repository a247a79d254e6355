// The menus in which a house rule's effects and other fields are set. They change the draft in place.

import { html } from "../dom.js";

/** @typedef {(redraw?: boolean) => void} Changed */

/** @type {Record<string, string>} */
const OPERATIONS = { add: "changes by", replace: "becomes", at_least: "is at least", at_most: "is at most" };
const USUAL_NUMBER = "9";

/** @param {string} word */
function spaced(word) {
  return word.replaceAll(/[-_]/g, " ");
}

/**
 * @param {string} label
 * @param {Node[]} options
 * @param {string} chosen
 * @param {(value: string) => void} choose
 */
function menu(label, options, chosen, choose) {
  const select = html("select", { "aria-label": label, onchange: () => choose(select.value) }, ...options);
  select.value = chosen;
  return select;
}

/** @param {Record<string, string>} labels by value */
function optionsOf(labels) {
  return Object.entries(labels).map(([value, label]) => html("option", { value }, label));
}

/**
 * @template {MenuWord} Word
 * @param {Word[]} words
 * @param {(word: Word) => string} labelOf
 */
function grouped(words, labelOf) {
  return [...new Set(words.map(({ group }) => group))].map((label) => {
    const own = words.filter(({ group }) => group === label);
    return html("optgroup", { label }, ...own.map((each) => html("option", { value: each.word }, labelOf(each))));
  });
}

/**
 * @param {string} label
 * @param {string | number} value
 * @param {(value: string) => void} type
 */
function numberBox(label, value, type) {
  const box = html("input", { type: "number", step: "any", "aria-label": label, value });
  box.addEventListener("input", () => type(box.value));
  return box;
}

/**
 * @template Item
 * @param {string} label
 * @param {Item[]} list
 * @param {Item} item
 * @param {Changed} changed
 */
function remover(label, list, item, changed) {
  function remove() {
    list.splice(list.indexOf(item), 1);
    changed(true);
  }
  return html("button", { type: "button", class: "remove", "aria-label": label, title: label, onclick: remove }, "×");
}

/** @param {string} label @param {() => void} onclick */
function adder(label, onclick) {
  return html("button", { type: "button", class: "add", onclick }, `+ ${label}`);
}

/** @param {ConditionWord} word @returns {DraftCondition} */
function newCondition({ word, takes_a_number, choices = {} }) {
  return { word, value: takes_a_number ? USUAL_NUMBER : (Object.keys(choices)[0] ?? ""), negated: false };
}

/** @param {HookWord} hook @returns {DraftEffect} */
export function newEffect({ word, operation, amount }) {
  return { hook: word, operation, amount, conditions: [] };
}

/**
 * @param {RuleMenus} menus
 * @param {DraftEffect} effect
 * @param {DraftCondition} condition
 * @param {Changed} changed
 */
function conditionRow(menus, effect, condition, changed) {
  const word = menus.conditions.find((each) => each.word === condition.word);
  const joints = effect.conditions[0] === condition ? { "": "When", not: "Unless" } : { "": "and", not: "but not" };
  const meaning = html("small");
  function explain() {
    meaning.textContent = word?.meaning.replace(/\bN\b/, () => condition.value || "N") ?? "";
  }
  explain();
  /** @param {string} value */
  function setValue(value) {
    condition.value = value;
    explain();
    changed();
  }
  const joint = menu("When or unless", optionsOf(joints), condition.negated ? "not" : "", (value) => {
    condition.negated = Boolean(value);
    changed();
  });
  const words = grouped(menus.conditions, ({ label }) => label);
  const which = menu("Condition", words, condition.word, (value) => {
    const chosen = menus.conditions.find((each) => each.word === value);
    if (chosen) Object.assign(condition, newCondition(chosen), { negated: condition.negated });
    changed(true);
  });
  return html(
    "div",
    { class: "clause" },
    html(
      "div",
      {},
      joint,
      which,
      word?.choices && menu("Which", optionsOf(word.choices), condition.value, setValue),
      word?.takes_a_number && numberBox("N", condition.value, setValue),
    ),
    remover("Remove this condition", effect.conditions, condition, changed),
    meaning,
  );
}

/**
 * A hook's meaning has an X for its number, or +X where that is a change.
 * @param {RuleMenus} menus
 * @param {HookWord} hook
 * @param {DraftEffect} effect
 */
function meaningOf(menus, hook, { operation, amount, conditions }) {
  const number = operation === "add" && amount !== null && amount >= 0 ? `+${amount}` : String(amount);
  const isUsual = operation === hook.operation || amount === null;
  const words = isUsual
    ? hook.meaning.replace(/\+?X/, number)
    : `${hook.meaning}, where X ${OPERATIONS[operation]} ${number}`;
  const defending = conditions.some(({ word }) => menus.conditions.find((each) => each.word === word)?.defending);
  return `${defending ? "In the attack on the bearer" : "It means"}: ${words}.`;
}

/**
 * @param {RuleMenus} menus
 * @param {RuleDraft} draft
 * @param {DraftEffect} effect
 * @param {Changed} changed
 */
function changeRow(menus, draft, effect, changed) {
  const hook = menus.hooks.find((each) => each.word === effect.hook);
  const meaning = html("small");
  function explain() {
    meaning.textContent = hook ? meaningOf(menus, hook, effect) : "";
  }
  explain();
  const hooks = grouped(menus.hooks, ({ word }) => spaced(word));
  const which = menu("What changes", hooks, effect.hook, (value) => {
    const chosen = menus.hooks.find((each) => each.word === value);
    if (chosen) Object.assign(effect, newEffect(chosen), { conditions: effect.conditions });
    changed(true);
  });
  const how = menu("How it changes", optionsOf(OPERATIONS), effect.operation, (value) => {
    effect.operation = value;
    explain();
    changed();
  });
  const amount = numberBox(hook?.is_length ? "Inches" : "Amount", effect.amount ?? "", (value) => {
    effect.amount = Number(value);
    explain();
    changed();
  });
  const parts = effect.amount === null ? [which] : [which, how, amount];
  return html(
    "div",
    { class: "clause" },
    html("div", {}, html("strong", {}, effect.conditions.length ? "then" : "Always"), ...parts),
    remover("Remove this effect", draft.effects, effect, changed),
    meaning,
  );
}

/**
 * @param {RuleMenus} menus
 * @param {RuleDraft} draft
 * @param {Changed} changed
 */
export function effectMenus(menus, draft, changed) {
  if (draft.kind === "keyword") return [];
  const effects = draft.effects.map((effect) => {
    function addCondition() {
      effect.conditions.push(newCondition(menus.conditions[0]));
      changed(true);
    }
    return html(
      "div",
      { class: "effect" },
      ...effect.conditions.map((condition) => conditionRow(menus, effect, condition, changed)),
      changeRow(menus, draft, effect, changed),
      menus.conditions.length > 0 && adder("A condition", addCondition),
    );
  });
  function addEffect() {
    draft.effects.push(newEffect(menus.hooks[0]));
    changed(true);
  }
  const first = draft.kind === "spell" ? "An effect on its target" : "An effect";
  return [...effects, adder(effects.length ? "Another effect" : first, addEffect)];
}

/** @param {EntryField} field @param {string} typed @returns {DraftValue} */
function typedValue(field, typed) {
  /** @param {string} word */
  const one = (word) => (field.kind === "number" && Number.isFinite(Number(word)) ? Number(word) : word);
  return field.many
    ? typed
        .split(/[\s,]+/)
        .filter(Boolean)
        .map(one)
    : one(typed);
}

/**
 * @param {EntryField} field
 * @param {RuleDraft} draft
 * @param {Changed} changed
 */
export function fieldControl(field, draft, changed) {
  const { key, kind, many, choices = [] } = field;
  const held = draft.fields[key] ?? "";
  /** @param {DraftValue} value */
  function set(value) {
    if (value === "" || value === false) delete draft.fields[key];
    else draft.fields[key] = value;
    changed();
  }
  const title = spaced(key[0].toUpperCase() + key.slice(1));
  const help = html("small", {}, field.help);
  if (kind === "switch") {
    const box = html("input", { type: "checkbox", checked: held === true, onchange: () => set(box.checked) });
    return html("div", {}, html("label", { class: "switch" }, box, ` ${title}`), help);
  }
  if (kind === "choice" && !many) {
    const labels = Object.fromEntries([["", "as usual"], ...choices.map((choice) => [choice, choice])]);
    return html("label", {}, title, menu(title, optionsOf(labels), String(held), set), help);
  }
  const type = kind === "number" && !many ? "number" : "text";
  const value = Array.isArray(held) ? held.join(", ") : String(held);
  const box = html("input", { type, value, min: field.least ?? false, max: field.most ?? false });
  box.addEventListener("input", () => set(box.value.trim() && typedValue(field, box.value)));
  return html("label", {}, title, box, help);
}
