// Edits a table of an army file in place, with a control for each field that the server describes.

import { call } from "../api.js";
import { fill, html, showDialog } from "../dom.js";
import { pickRule, ruleLink, useRulesAt } from "../panels/rules.js";
import { offer, RULES } from "./fields.js";

const IDLE = "It does nothing, until a house rule of this name is in force.";
const SPECIAL = /^(\d+x )?(.*?)(?:\((\d+)\))?$/;

/** @type {Record<string, string>} */
const LABELS = { base: "Base, mm", limit: "Points limit", count: "How many", special: "Rules" };

/**
 * Everything that the editors need to know of the page's rule set.
 * @param {string} edition
 * @param {() => void} changed
 * @returns {Promise<Kit>}
 */
export async function loadKit(edition, changed) {
  const query = `${RULES}?edition=${encodeURIComponent(edition)}`;
  /** @type {[Form, RuleText[]]} */
  const [form, rules] = await Promise.all([call(`forms/${query}`), call(`rules/${query}`)]);
  useRulesAt(`rules/${query}`);
  const unitFields = form.fields.find(({ key }) => key === "units")?.fields ?? [];
  return { form, rules, unitFields, changed, unitNames: () => [], ownSpells: () => [] };
}

/** @param {Field} field */
function labelOf({ key }) {
  return LABELS[key] ?? key[0].toUpperCase() + key.slice(1).replaceAll("_", " ");
}

/**
 * A line for each field that has help, and then those of its tables, each under a heading.
 * @param {Field[]} fields
 * @returns {HTMLElement[]}
 */
function meanings(fields) {
  const explained = fields.filter(({ help }) => help).toSorted((a, b) => rank(a) - rank(b));
  const tables = fields.filter(({ kind }) => kind === "table");
  return [
    ...explained.map((field) => html("p", {}, html("b", {}, `${labelOf(field)}. `), field.help)),
    ...tables.flatMap((table) => [html("h3", {}, labelOf(table)), ...meanings(table.fields ?? [])]),
  ];
}

/** @param {Field[]} fields */
export function helpButton(fields) {
  function show() {
    const heading = html("h3", { tabindex: -1, autofocus: true }, "What the fields mean");
    showDialog(heading, ...meanings(fields)).classList.add("meanings");
  }
  return html("button", { type: "button", class: "add help", onclick: show }, "What do the fields mean?");
}

/**
 * @param {Field} field
 * @param {Table} table
 * @param {Kit} kit
 */
function simpleEditor(field, table, kit) {
  const { key, kind, usual } = field;
  const title = field.help ?? false;
  /** @param {unknown} value */
  function set(value) {
    if (value === "") delete table[key];
    else table[key] = value;
    kit.changed();
  }
  if (kind === "switch") {
    const box = html("input", { type: "checkbox", "data-key": key, checked: Boolean(table[key] ?? usual) });
    box.addEventListener("change", () => set(box.checked));
    return html("label", { class: "switch", title }, box, ` ${labelOf(field)}`);
  }
  if (!field.many && (kind === "choice" || kind === "unit")) {
    const select = html("select", { "data-key": key, onchange: () => set(select.value) });
    const choices = () => field.choices ?? kit.unitNames().filter((name) => name !== table.name);
    const refresh = () => offer(select, choices(), field.required || usual ? "" : "—", table[key] ?? usual);
    if (kind === "unit") select.addEventListener("focus", refresh);
    refresh();
    return html("label", { class: "wide", title }, labelOf(field), select);
  }
  const numeric = kind === "number" && !field.many;
  const input = html("input", {
    "data-key": key,
    value: [table[key] ?? []].flat().join(", "),
    placeholder: field.many ? (field.choices ?? []).join(", ") : (usual ?? ""),
    ...(numeric && { type: "number", step: "any", min: field.least ?? false, max: field.most ?? false }),
    oninput: () => set(input.value && (field.many ? input.value.split(",").filter((v) => v.trim()) : input.value)),
  });
  return html("label", { class: key === "name" || field.many ? "wide" : "", title }, labelOf(field), input);
}

/**
 * Special rules or spells, as chips.
 * @param {Field} field
 * @param {Table} table
 * @param {Kit} kit
 */
function rulesEditor(field, table, kit) {
  const group = html("div", { class: "chips", role: "group", "aria-label": labelOf(field), "data-key": field.key });
  /** @type {string[]} */
  const chosen = [table[field.key] ?? []].flat();

  function store() {
    if (chosen.length) table[field.key] = field.many ? [...chosen] : chosen[0];
    else delete table[field.key];
    kit.changed();
  }

  /** @param {string} written @param {number} index */
  function chip(written, index) {
    const [, count = "", name, rating] = SPECIAL.exec(written) ?? [];
    const level = html("input", { type: "number", min: 0, value: rating, "aria-label": `${name}'s rating` });
    level.addEventListener("input", () => {
      chosen[index] = `${count}${name}(${Number(level.value)})`;
      store();
    });
    function remove() {
      chosen.splice(index, 1);
      store();
      draw();
    }
    const cross = html("button", { type: "button", "aria-label": `Remove ${name}`, onclick: remove }, "×");
    const known = field.kind === "spell" || kit.rules.some((rule) => [name, name.split("(")[0]].includes(rule.name));
    const label = known ? ruleLink(name, count + name) : html("s", { class: "warning", title: IDLE }, count + name);
    return html("span", { class: "chip" }, label, rating !== undefined && level, cross);
  }

  async function add() {
    const wanted = field.kind === "spell" ? "spell" : "special";
    const rule = await pickRule([...(wanted === "spell" ? kit.ownSpells() : []), ...kit.rules], wanted);
    if (!rule || chosen.includes(rule.name)) return;
    chosen.push(rule.rated && wanted === "special" ? `${rule.name}(1)` : rule.name);
    store();
    draw();
    group.querySelector("button.add")?.scrollIntoView({ block: "nearest" });
  }

  function draw() {
    const label = field.many ? `+ ${field.kind}` : `+ ${labelOf(field).toLowerCase()}`;
    const room = field.many || chosen.length === 0;
    fill(group, ...chosen.map(chip), room && html("button", { type: "button", class: "add", onclick: add }, label));
  }
  draw();
  return group;
}

/**
 * A list of tables, such as weapons.
 * @param {Field} field
 * @param {Table} table
 * @param {Kit} kit
 */
export function listEditor(field, table, kit) {
  const list = html("div", { class: "tables", "data-key": field.key });
  const noun = field.key.replace(/s$/, "");
  const fields = field.fields ?? [];

  /** @param {Table[]} items */
  function replace(items) {
    table[field.key] = items;
    kit.changed();
    draw();
  }

  function fresh() {
    const needed = fields.filter((each) => each.required).map(({ key, least }) => [key, least ?? 4]);
    return { ...Object.fromEntries(needed), name: `New ${noun}` };
  }

  function draw() {
    /** @type {Table[]} */
    const items = table[field.key] ?? [];
    const rows = items.map((item, index) => {
      const remove = () => replace(items.toSpliced(index, 1));
      const cross = html("button", { type: "button", "aria-label": `Remove this ${noun}`, onclick: remove }, "×");
      return html("div", { class: "entry" }, tableEditor(fields, item, kit), cross);
    });
    const add = () => replace([...items, fresh()]);
    fill(list, ...rows, html("button", { type: "button", class: "add", onclick: add }, `+ ${noun}`));
  }
  draw();
  return list;
}

/**
 * @param {Field[]} fields
 * @param {Table} table
 * @param {Kit} kit
 * @returns {HTMLElement}
 */
export function tableEditor(fields, table, kit) {
  /** @param {...string} kinds */
  const of = (...kinds) => fields.filter(({ kind }) => kinds.includes(kind));
  const simple = of("text", "number", "choice", "unit", "switch").toSorted((a, b) => rank(a) - rank(b));
  return html(
    "div",
    { class: "editor" },
    html("div", { class: "controls" }, ...simple.map((field) => simpleEditor(field, table, kit))),
    html("div", { class: "row" }, ...of("rule", "spell").map((field) => rulesEditor(field, table, kit))),
    ...of("table").map((field) => listEditor(field, table, kit)),
  );
}

/** What is seldom needed goes last. @param {Field} field */
function rank({ key, kind }) {
  return kind === "switch" ? 2 : Number(key === "base" || kind === "unit");
}
