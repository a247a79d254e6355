// The forms of a mission's clauses. The server describes each field, so this knows no clause by name.

import { button, fill, html } from "../dom.js";
import { measured } from "../lengths.js";

export class Clauses {
  #forms;
  #changed;

  /** @param {MissionForms} forms @param {() => void} changed */
  constructor(forms, changed) {
    this.#forms = forms;
    this.#changed = changed;
  }

  /** A section for each part of the mission. @param {Clause} mission */
  parts(mission) {
    return this.#forms.parts.map(({ heading, about, keys }) => {
      const fields = keys.flatMap((key) => this.#forms.records.Mission.filter((field) => field.key === key));
      const words = [html("h2", {}, heading), about && html("p", { class: "faint" }, about)];
      return html("section", { class: "sheet" }, ...words, this.#record(mission, fields, ""));
    });
  }

  /** @param {Clause} record @param {ClauseField[]} fields @param {string} path */
  #record(record, fields, path) {
    const controls = new Map(fields.map((field) => [field, this.#control(record, field, path, () => settle())]));
    /** @param {[string, unknown[]]} condition */
    const holds = ([key, values]) => values.includes(record[key] ?? fields.find((each) => each.key === key)?.default);

    /** A field that no longer applies is hidden, and forgets its value. */
    const showThoseThatApply = () => {
      for (const [field, control] of controls) {
        const applies = Object.entries(field.when ?? {}).every(holds);
        if (!applies && field.key in record) {
          delete record[field.key];
          controls.set(field, this.#control(record, field, path, settle));
          control.replaceWith(controls.get(field) ?? "");
        }
        controls.get(field)?.toggleAttribute("hidden", !applies);
      }
    };
    const settle = () => {
      showThoseThatApply();
      this.#changed();
    };
    /** @param {boolean} rare */
    const those = (rare) => [...controls].filter(([field]) => (field.rare ?? false) === rare).map(([, each]) => each);
    const isUsed = fields.some(({ key, rare }) => rare && key in record);
    const more = [html("summary", {}, "More"), html("div", { class: "record" }, ...those(true))];
    const folded = those(true).length > 0 && html("details", { class: "more", open: isUsed }, ...more);
    const form = html("div", { class: "record" }, ...those(false), folded);
    showThoseThatApply();
    return form;
  }

  /** @param {Clause} record @param {ClauseField} field @param {string} path @param {() => void} settle */
  #control(record, field, path, settle) {
    const { key, label, kind } = field;
    if (kind === "list") return this.#list(record, field, `${path}${key}.`);
    if (kind === "record") return this.#optional(record, field, `${path}${key}.`);
    const input = inputFor(field, record[key]);
    Object.assign(input.dataset, { key, field: `${path}${key}` });
    input.addEventListener("input", () => {
      const value = enteredIn(input);
      if (value === "" || value === field.default) delete record[key];
      else record[key] = value;
      settle();
    });
    const width = kind === "text" && (field.most ?? 0) > 100 ? "long" : kind;
    return kind === "switch"
      ? html("label", { class: width }, input, label)
      : html("label", { class: width }, label, input);
  }

  /** @param {Clause} record @param {ClauseField} field @param {string} path @returns {HTMLElement} */
  #optional(record, { key, label, of = "" }, path) {
    const inner = html("div", { class: "inner" });
    const show = () => fill(inner, record[key] && this.#record(record[key], this.#forms.records[of], path));
    const tick = html("input", { type: "checkbox", checked: key in record, "data-key": key });
    tick.addEventListener("change", () => {
      if (tick.checked) record[key] = structuredClone(Object.values(this.#forms.starters[key])[0]);
      else delete record[key];
      show();
      this.#changed();
    });
    show();
    return html("div", { class: "long" }, html("label", { class: "switch" }, tick, label), inner);
  }

  /** @param {Clause} record @param {ClauseField} field @param {string} path @returns {HTMLElement} */
  #list(record, { key, label, of = "" }, path) {
    const items = html("div", { class: "clauses" });
    const starters = this.#forms.starters[key];
    /** @param {(list: Clause[]) => unknown} change @param {Clause} [opened] */
    const edit = (change, opened) => {
      record[key] ??= [];
      change(record[key]);
      if (record[key].length === 0) delete record[key];
      show(opened);
      this.#changed();
    };
    /** @param {Clause} clause @param {number} index @param {boolean} open */
    const item = (clause, index, open) => {
      const standIn =
        clause.name || `${label.replace(/^an? /, "").replace(/^./, (first) => first.toUpperCase())} ${index + 1}`;
      const actions = [
        index > 0 &&
          button("Move up", () => edit((list) => list.splice(index - 1, 0, ...list.splice(index, 1)), clause)),
        button("Remove", () => edit((list) => list.splice(index, 1))),
      ];
      const summary = html(
        "summary",
        { "data-path": `${path}${index}`, "data-field": `${path}${index}`, "data-stand-in": standIn },
        standIn,
      );
      const form = this.#record(clause, this.#forms.records[of], `${path}${index}.`);
      return html("details", { class: "clause", open }, summary, form, html("div", { class: "row" }, ...actions));
    };
    /** @param {Clause} [opened] */
    function show(opened) {
      /** @type {Clause[]} */
      const list = record[key] ?? [];
      fill(items, ...list.map((clause, index) => item(clause, index, clause === opened)));
    }
    const options = Object.keys(starters).map((name) => html("option", {}, name));
    const heading = html("option", { value: "" }, `Add ${label}…`);
    const adding = html(
      "select",
      { class: "adding", "aria-label": `Add ${label}`, "data-key": key, "data-field": path.slice(0, -1) },
      heading,
      ...options,
    );
    adding.addEventListener("change", () => {
      const clause = structuredClone(starters[adding.value]);
      adding.value = "";
      if (clause) edit((list) => list.push(clause), clause);
    });
    show();
    return html("div", { class: "long" }, items, adding);
  }
}

/** Each clause's heading becomes its rule in words. @param {ParentNode} form @param {Record<string, string>} sentences */
export function showSentences(form, sentences) {
  for (const summary of form.querySelectorAll("summary")) {
    const { path, standIn = "" } = summary.dataset;
    if (path) summary.textContent = measured(sentences[path] ?? standIn);
  }
}

/** @param {ClauseField} field @param {any} given */
function inputFor(field, given) {
  const { kind, none = "", choices = [], least = 0, most = false, whole } = field;
  const value = given ?? field.default;
  if (kind === "switch") return html("input", { type: "checkbox", checked: value === true });
  if (kind === "choice") {
    const all = none ? [["", none], ...choices] : choices;
    return html(
      "select",
      {},
      ...all.map(([each, label]) => html("option", { value: each, selected: each === value }, label)),
    );
  }
  const shown = { value: (none ? given : value) ?? "", placeholder: none || String(field.default ?? "") };
  if (kind === "text") return html("input", { ...shown, maxlength: most });
  return html("input", { ...shown, type: "number", min: least, max: most, step: whole ? 1 : "any" });
}

/** @param {HTMLInputElement | HTMLSelectElement} input */
function enteredIn(input) {
  if (input instanceof HTMLInputElement && input.type === "checkbox") return input.checked;
  return input.type === "number" && input.value !== "" ? Number(input.value) : input.value;
}
