// The table before a battle: its size and its terrain, which can be edited, and kept in the library.

import { call, messageOf, newId, ServerError } from "../api.js";
import { fill, find, html, preventFlings } from "../dom.js";
import { drawZone } from "../table/board.js";
import { drawNumbered, frameOf } from "../table/diagram.js";
import { drawCloth, drawPiece } from "../table/terrain.js";
import { chosenDeployment, chosenSeed, field, offer, RULES } from "./fields.js";
import { encoded } from "./files.js";
import { centred, movable } from "./pieces.js";

const INCH = 1000;

/**
 * @typedef {{size: number[], pieces: {name: string, outline: Point[]}[]}} Arrangement
 * @typedef {{seed: number, size: number[] | null, arranged: Arrangement | null}} Layout
 * @typedef {{table: Rect, zones: Zone[], markers: Point[], pieces: Piece[]}} Scenario
 * @typedef {{scenario: Scenario, fixed: number, spares: Piece[]}} LaidTable
 */

const newSeed = () => Math.floor(Math.random() * 1e9);
/** @param {Rect} table */
const sizeOf = (table) => [table.right / INCH, table.bottom / INCH];
const chosenScenario = () => find("[name=scenario]:checked", HTMLInputElement);

/** The layout is held in a hidden field, so that it is remembered with the rest of the form. */
export class LayoutEditor {
  #panel = find("#layout", HTMLDetailsElement);
  #picture = find("svg", SVGSVGElement, this.#panel);
  #problem = find(".problem", HTMLElement, this.#panel);
  #news = find("#table-news", HTMLElement);
  #undo = find("#undo-terrain", HTMLButtonElement);
  #remove = find("#remove-piece", HTMLButtonElement);
  #sizes = [field("width"), field("depth")];
  /** @type {Layout[]} */
  #earlier = [];
  /** @type {LaidTable | null} */
  #laid = null;
  /** @type {number | null} */
  #chosen = null;
  #requests = 0;
  #idToKeep = newId();

  constructor() {
    preventFlings(this.#picture, ".movable, .movable *");
    this.#panel.addEventListener("toggle", () => this.#panel.open && !this.#laid && this.#lay());
    find("#mission", HTMLElement).addEventListener("change", () => this.#held && this.#lay());
    find("#scatter", HTMLElement).addEventListener("click", () => this.#relay({ seed: newSeed(), arranged: null }));
    for (const input of this.#sizes) {
      input.addEventListener("change", () => this.#relay({ size: this.#sizes.map(({ value }) => Number(value)) }));
    }
    this.#undo.addEventListener("click", () => this.#takeBack());
    this.#remove.addEventListener("click", () => this.#chosen !== null && this.#removePiece(this.#chosen));
    onChoice("spare", (name) => this.#addPiece(name));
    onChoice("kept-table", (id) => this.use(id));
    find("#keep-table", HTMLElement).addEventListener("click", () => this.#keep());
    const picker = find("#table-file", HTMLInputElement);
    picker.addEventListener("change", async () => {
      const [file] = picker.files ?? [];
      if (file) await this.#take(async () => call("tables/read", { file: await encoded(file) }));
      picker.value = "";
    });
    field("table-name").addEventListener("input", () => {
      this.#idToKeep = newId();
    });
    this.#panel.addEventListener("keydown", (event) => this.#enter(event));
    if (this.#held) this.#lay();
  }

  /** For a request. Null if the table has not been looked at. */
  get layout() {
    const held = this.#held;
    return held && "fixed" in chosenScenario().dataset ? { ...held, size: null } : held;
  }

  /** Lays out a table from the library. @param {string} id */
  use(id) {
    return this.#take(() => call(`tables/kept/${encodeURIComponent(id)}`));
  }

  /** @param {() => Promise<{rules: string, scenario: string, layout: Layout}>} read */
  async #take(read) {
    try {
      const { rules, scenario, layout } = await read();
      if (rules !== RULES) throw new ServerError(`That table is for ${rules}. Open it on that game's page.`, 400);
      for (const choice of find(".scenarios", HTMLElement).querySelectorAll("input")) {
        if (choice.value === scenario) choice.checked = true;
      }
      await this.#relay(layout);
    } catch (error) {
      this.#problem.textContent = messageOf(error);
    }
    this.#panel.open = true;
  }

  /** @returns {Layout | null} */
  get #held() {
    return JSON.parse(field("layout").value || "null");
  }

  /** @param {Layout} layout */
  #hold(layout) {
    field("layout").value = JSON.stringify(layout);
    field("layout").dispatchEvent(new Event("change", { bubbles: true }));
    this.#undo.disabled = this.#earlier.length === 0;
    this.#idToKeep = newId();
    fill(this.#news);
  }

  /** @param {Partial<Layout>} changes */
  #change(changes) {
    const held = this.#held;
    if (held) this.#earlier.push(held);
    this.#hold({ seed: chosenSeed() ?? newSeed(), size: null, arranged: null, ...held, ...changes });
  }

  /** @param {Partial<Layout>} changes */
  #relay(changes) {
    this.#change(changes);
    return this.#lay();
  }

  #takeBack() {
    const layout = this.#earlier.pop();
    if (!layout) return;
    this.#hold(layout);
    this.#lay();
  }

  /** Enter in one of these fields means that field, and does not start the battle. @param {KeyboardEvent} event */
  #enter(event) {
    if (event.key !== "Enter" || !(event.target instanceof HTMLInputElement)) return;
    event.preventDefault();
    if (event.target === field("table-name")) this.#keep();
    else event.target.blur();
  }

  async #lay() {
    if (!this.#held) this.#change({});
    const request = ++this.#requests;
    try {
      const chosen = { scenario: chosenScenario().value, deployment: chosenDeployment() };
      /** @type {LaidTable} */
      const laid = await call("tables", { rules: RULES, ...chosen, layout: this.layout });
      if (request !== this.#requests) return;
      this.#laid = laid;
      this.#problem.textContent = "";
      this.#showControls(laid);
      this.#draw(laid);
    } catch (error) {
      if (request === this.#requests) this.#problem.textContent = messageOf(error);
    }
  }

  /** @param {LaidTable} laid */
  #showControls({ scenario, fixed, spares }) {
    for (const [axis, input] of this.#sizes.entries()) {
      const beingTyped = input === document.activeElement;
      if (!beingTyped) input.value = String(sizeOf(scenario.table)[axis]);
      input.disabled = fixed > 0;
    }
    const names = spares.map(({ name }) => name);
    offer(field("spare"), names, "Add a piece…");
  }

  /** @param {LaidTable} laid */
  #draw({ scenario: { table, zones, markers, pieces }, fixed }) {
    this.#picture.setAttribute("viewBox", frameOf(table));
    /** @param {Piece} piece @param {number} index */
    const editable = (piece, index) =>
      movable(piece, table, {
        moved: (moved) => this.#edit((all) => all.splice(index, 1, moved)),
        removed: () => this.#removePiece(index),
        chosen: () => this.#choose(index),
      });
    fill(
      this.#picture,
      ...drawCloth(table),
      ...zones.map((zone) => drawZone(zone, "zone")),
      ...pieces.map((piece, index) => (index < fixed ? drawPiece(piece) : editable(piece, index))),
      ...markers.map(drawNumbered),
    );
    this.#choose(null);
  }

  /** @param {number | null} index */
  #choose(index) {
    this.#chosen = index;
    this.#remove.disabled = index === null;
    for (const [place, group] of this.#picture.querySelectorAll(".movable").entries()) {
      group.classList.toggle("chosen", place + (this.#laid?.fixed ?? 0) === index);
    }
  }

  /** Once edited, the layout names every piece, so no change of size or scenario scatters them again.
   * @param {(pieces: Piece[]) => unknown} change */
  #edit(change) {
    if (!this.#laid) return;
    const { scenario, fixed } = this.#laid;
    change(scenario.pieces);
    const pieces = scenario.pieces.slice(fixed).map(({ name, outline }) => ({ name, outline }));
    this.#change({ arranged: { size: sizeOf(scenario.table), pieces } });
  }

  /** @param {number} index */
  #removePiece(index) {
    if (!this.#laid) return;
    this.#edit((pieces) => pieces.splice(index, 1));
    this.#draw(this.#laid);
  }

  /** @param {string} name */
  #addPiece(name) {
    const spare = this.#laid?.spares.find((piece) => piece.name === name);
    if (!this.#laid || !spare) return;
    const { table, pieces } = this.#laid.scenario;
    this.#edit((all) => all.push(centred(spare, [table.right / 2, table.bottom / 2])));
    this.#draw(this.#laid);
    this.#choose(pieces.length - 1);
  }

  async #keep() {
    const table = { rules: RULES, scenario: chosenScenario().value, layout: this.layout };
    try {
      const { id, name } = await call("tables/kept", { ...table, name: field("table-name").value, id: this.#idToKeep });
      const kept = find("[name=kept-table]", HTMLSelectElement);
      if (![...kept.options].some(({ value }) => value === id)) kept.add(new Option(name, id), 1);
      kept.hidden = false;
      const library = html("a", { href: `/library?rules=${RULES}&kind=table` }, "your library");
      fill(this.#news, html("span", { class: "fine" }, html("bdi", {}, name), " is in ", library, "."));
    } catch (error) {
      fill(this.#news, html("span", { class: "problem" }, messageOf(error)));
    }
  }
}

/**
 * Makes a list act as a menu: it goes back to its heading after each choice.
 * @param {string} name
 * @param {(value: string) => void} take
 */
function onChoice(name, take) {
  const list = field(name);
  list.addEventListener("change", () => {
    const { value } = list;
    list.value = "";
    if (value) take(value);
  });
}
