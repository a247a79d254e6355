// Choosing an army: a ready-made or kept one, a generated one, a pasted list, a file, or a profile typed on the spot.

import { call, messageOf, ServerError } from "../api.js";
import { fill, find, html } from "../dom.js";
import { addOwnRules, useRulesAt } from "../panels/rules.js";
import { helpButton, loadKit, tableEditor } from "./editor.js";
import { field, patient, RULES } from "./fields.js";
import { acceptDrops, encoded } from "./files.js";
import { Generating } from "./generating.js";

const QUICK = "quick:";
const GENERATED = "generated:";
const KEPT = "kept:";
const TRIAL = "kept:trial-";
const QUICK_NAME = "Quick profile";

export class Chooser {
  #panel;
  #choice;
  #text;
  #describe;
  #changed;
  #generating;
  /** Whether something was typed since the last check began. */
  #isStale = false;
  /** @type {Chooser} Itself, until it faces another. */
  #rival = this;
  /** @type {File[]} The list, and then its books. */
  #files = [];
  /** @type {Table | null} */
  #profile = null;
  /** @type {Promise<Checked | null>} */
  #checking = Promise.resolve(null);
  /** @type {Checked | null} */
  checked = null;

  /**
   * @param {string} name
   * @param {(report: ArmyReport) => import("../dom.js").Child[]} describe
   * @param {() => void} changed
   */
  constructor(name, describe, changed = () => {}) {
    this.#panel = find(`[data-side=${name}]`, HTMLElement);
    this.#choice = field(`${name}-army`);
    this.#text = field(`${name}-text`);
    this.#describe = describe;
    this.#changed = changed;
    const [list, books] = ["file", "books"].map((part) => find(`[name=${name}-${part}]`, HTMLInputElement));
    const checkSoon = patient(() => this.#isStale && this.check());
    const check = () => {
      this.#isStale = true;
      checkSoon();
    };
    this.#generating = new Generating(name, find(".generated", HTMLElement, this.#panel), check);
    this.#choice.addEventListener("change", () => this.check());
    this.#text.addEventListener("input", () => {
      this.#files = [];
      list.value = "";
      check();
    });
    for (const input of [list, books]) {
      input.addEventListener("change", () => this.#take([...(list.files ?? []), ...(books.files ?? [])]));
    }
    acceptDrops(this.#panel, (files) => {
      // Of a saved list and its army books, the list is by far the smallest.
      const sorted = files.toSorted((a, b) => a.size - b.size);
      const transfer = new DataTransfer();
      transfer.items.add(sorted[0]);
      list.files = transfer.files;
      this.#take(sorted);
    });
    const linked = new URLSearchParams(location.search).get(name);
    if (linked?.startsWith(TRIAL)) this.#choice.prepend(html("option", { value: linked }, "The army in the builder"));
    if (linked) this.#choice.value = linked;
  }

  /** From now on, either side's generated army is made to match the other's. @param {Chooser} rival */
  face(rival) {
    this.#rival = rival;
    rival.#rival = this;
  }

  /** What a generated foe takes from this army. */
  get toMatch() {
    return this.checked ? { size: this.checked.size, edition: String(this.checked.document.edition ?? "") } : {};
  }

  /** Whether it is generated, and takes its size from the rival. Of two such armies, neither follows the other. */
  get #follows() {
    return this.#choice.value === GENERATED && !this.#generating.hasOwnSize;
  }

  get keptId() {
    return this.#choice.value.startsWith(KEPT) ? this.#choice.value.slice(KEPT.length) : null;
  }

  /**
   * The army, for a request or a link. One that is not ready made goes whole, so that a link works anywhere.
   * @returns {Promise<ArmySource>}
   */
  async source() {
    const checked = this.checked && !this.#isStale ? this.checked : await this.check();
    if (!checked) throw new ServerError(this.#panel.querySelector(".problem")?.textContent ?? "Choose an army.", 400);
    return /^[^:]+$/.test(this.#choice.value) ? { bundled: this.#choice.value } : { document: checked.document };
  }

  /** @param {ArmySource} source */
  restore({ bundled, document }) {
    const units = document?.units ?? [];
    this.#profile = units.length === 1 && document?.name === QUICK_NAME ? units[0] : null;
    this.#choice.value = bundled ?? (this.#profile ? QUICK : "");
    if (!this.#choice.value) this.#text.value = JSON.stringify(document);
  }

  check() {
    this.#isStale = false;
    this.checked = null;
    /** @type {Promise<Checked | null>} */
    const checking = this.#read().then(
      (found) => (this.#checking === checking ? this.#show(found) : this.#checking),
      (error) => (this.#checking === checking ? this.#show(null, messageOf(error)) : this.#checking),
    );
    this.#checking = checking;
    return this.#checking;
  }

  /** @param {File[]} files */
  #take(files) {
    this.#files = files;
    this.#choice.value = this.#text.value = "";
    this.check();
  }

  /** @returns {Promise<Checked | null>} */
  async #read() {
    const choice = this.#choice.value;
    const quick = find(".quick", HTMLElement, this.#panel);
    find(".paste", HTMLElement, this.#panel).hidden = choice !== "";
    quick.hidden = choice !== QUICK;
    this.#generating.show(choice === GENERATED);
    if (choice === GENERATED) {
      const rival = this.#rival.#follows ? {} : this.#rival.toMatch;
      return call("armies/check", { rules: RULES, generated: this.#generating.request(rival) });
    }
    if (choice === QUICK) {
      if (!quick.hasChildNodes()) await this.#offerProfile(quick);
      return call("armies/check", { document: { rules: RULES, name: QUICK_NAME, units: [this.#profile] } });
    }
    if (choice) return call("armies/check", this.keptId ? { kept: this.keptId } : { bundled: choice });
    const [list, ...books] = this.#files;
    if (!list) return this.#text.value.trim() ? call("armies/check", { rules: RULES, text: this.#text.value }) : null;
    const contents = await Promise.all(books.map(async (book) => [book.name, await encoded(book)]));
    const source = { rules: RULES, file: await encoded(list), books: Object.fromEntries(contents) };
    const checked = await call("armies/check", source);
    // A book is given once. The list has been read, so one that cannot be kept is only asked for again next time.
    await Promise.allSettled(contents.map(([name, file]) => call("books", { rules: RULES, name, file })));
    return checked;
  }

  /** @param {HTMLElement} place */
  async #offerProfile(place) {
    const changed = patient(() => this.check());
    const kit = await loadKit("", changed);
    this.#profile ??= structuredClone(kit.form.recruit);
    const fields = kit.unitFields.filter(({ kind }) => kind !== "unit");
    fill(place, tableEditor(fields, /** @type {Table} */ (this.#profile), kit), helpButton(fields));
  }

  /** @param {Checked | null} found */
  #show(found, problem = "") {
    const report = find(".report", HTMLElement, this.#panel);
    if (/\bbook\b/.test(problem)) find(".books", HTMLElement, this.#panel).hidden = false;
    this.checked = found?.report.rules === RULES ? found : null;
    if (this.checked) {
      useRulesAt(`rules/${RULES}?edition=${this.checked.document.edition ?? ""}`);
      addOwnRules(this.checked.own_rules);
      fill(report, ...this.#describe(this.checked.report));
    } else if (found) {
      const link = html("a", { href: `?rules=${found.report.rules}` }, "Go to that game.");
      fill(report, html("p", { class: "problem" }, `This list is for ${found.report.rules}. `, link));
    } else {
      fill(report, problem && html("p", { class: "problem" }, problem));
    }
    this.#changed();
    if (this.checked && !this.#follows && this.#rival.#follows) this.#rival.check();
    return this.checked;
  }
}
