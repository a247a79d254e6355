// The army builder. The work in progress stays in this browser until it is kept.

import { call, messageOf, remove } from "../api.js";
import { button, fill, find, html } from "../dom.js";
import { Chooser } from "../forms/chooser.js";
import { listEditor, loadKit, tableEditor } from "../forms/editor.js";
import { patient, RULES } from "../forms/fields.js";
import { headline, inFull, remarks } from "../forms/report.js";
import { card } from "../panels/card.js";
import { addOwnRules } from "../panels/rules.js";

/** @typedef {{id: string | null, army: Table, unkept: boolean, notices?: string[]}} Work */

const STORED = `army-in-progress:${RULES}`;
const DRAFT = `draft-${RULES}`;
const VERSION = 1;
const editor = find("#editor", HTMLElement);
const totals = find("#totals", HTMLElement);
const status = find("#status", HTMLElement);
const shelf = find("#shelf", HTMLDetailsElement);
const checkSoon = patient(check);
const chooser = new Chooser("start", inFull, () => {
  find("#discard", HTMLElement).hidden = !chooser.keptId;
});

let kit = await loadKit("", changed);
/** @type {Work} */
let work = JSON.parse(sessionStorage.getItem(STORED) ?? localStorage.getItem(STORED) ?? "null") ?? blank();
let edition = "";
let checks = 0;
/** @type {RuleText[]} */
let ownSpells = [];
/** @type {WeakMap<Table, string>} */
const knownAs = new WeakMap();

/** @returns {Work} */
function blank() {
  return {
    id: null,
    army: { rules: RULES, name: "My army", units: [structuredClone(kit.form.recruit)] },
    unkept: false,
  };
}

function remember() {
  // Each tab has its own work, and a new one starts from the latest.
  for (const storage of [sessionStorage, localStorage])
    storage.setItem(STORED, JSON.stringify({ ...work, version: VERSION }));
  status.textContent = work.unkept ? "Not kept yet. It is safe in this browser." : work.id ? "Kept." : "";
}

function changed() {
  followRenames();
  work.unkept = true;
  totals.ariaBusy = "true";
  remember();
  if ((work.army.edition ?? "") === edition) checkSoon();
  else draw();
}

/** A unit that another one names is still the same unit under a new name. */
function followRenames() {
  /** @type {Table[]} */
  const units = work.army.units;
  const keys = kit.unitFields.filter(({ kind }) => kind === "unit").map(({ key }) => key);
  for (const unit of units.filter((each) => each.name && each.name !== knownAs.get(each))) {
    const stillNamed = units.some((other) => other.name === knownAs.get(unit));
    for (const other of stillNamed ? [] : units) {
      for (const key of keys) if (other[key] && other[key] === knownAs.get(unit)) other[key] = unit.name;
    }
    knownAs.set(unit, unit.name);
  }
}

async function check() {
  const turn = ++checks;
  try {
    /** @type {Checked} */
    const { report, own_rules } = await call("armies/check", { document: work.army });
    if (turn !== checks) return;
    ownSpells = addOwnRules(own_rules);
    const notices = [...new Set([...(work.notices ?? []), ...report.notices])];
    const fine = report.problems.length === 0 && html("p", { class: "fine" }, "It breaks no list rule.");
    fill(totals, headline(report), ...remarks({ ...report, notices }), fine);
    editor.querySelectorAll(".unit").forEach((element, index) => {
      const unit = report.units[index];
      const price = html("span", {}, unit.points === null ? "" : `${unit.points} points`);
      fill(find("summary", HTMLElement, element), `${unit.models > 1 ? `${unit.models} ` : ""}${unit.name}`, price);
      fill(find(".result", HTMLElement, element), card(unit.card));
    });
  } catch (error) {
    if (turn === checks) fill(totals, html("p", { class: "problem" }, messageOf(error)));
  }
  if (turn === checks) totals.ariaBusy = "false";
}

/** @param {Table[]} units @param {Table | null} shown */
function muster(units, shown) {
  work.army.units = units;
  changed();
  draw(shown);
}

/** @param {Table} model @param {number} place */
function recruit(model, place) {
  const names = kit.unitNames();
  const stem = model.name.replace(/ \(\d+\)$/, "");
  const name = [stem, ...names.map((_, index) => `${stem} (${index + 2})`)].find((each) => !names.includes(each));
  const unit = { ...structuredClone(model), name };
  muster(work.army.units.toSpliced(place, 0, unit), unit);
}

/** @param {Table} unit */
function dismiss(unit) {
  /** @type {Table[]} */
  const rest = work.army.units.filter((/** @type {Table} */ other) => other !== unit);
  for (const { key } of kit.unitFields.filter(({ kind }) => kind === "unit")) {
    for (const other of rest) if (other[key] === unit.name) delete other[key];
  }
  muster(rest, null);
}

/** @param {Table | null} shown */
async function draw(shown = work.army.units.length === 1 ? work.army.units[0] : null) {
  if ((work.army.edition ?? "") !== edition) {
    edition = work.army.edition ?? "";
    kit = await loadKit(edition, changed);
  }
  /** @type {Table[]} */
  const units = work.army.units;
  kit.unitNames = () => work.army.units.map((/** @type {Table} */ unit) => unit.name);
  kit.ownSpells = () => ownSpells;
  followRenames();
  const others = kit.form.fields.filter(({ key }) => key !== "units");
  const plain = others.filter(({ kind }) => kind !== "table");
  fill(
    editor,
    html("section", { class: "sheet heading" }, tableEditor(plain, work.army, kit)),
    ...units.map((unit, index) =>
      html(
        "details",
        { class: "sheet unit", open: unit === shown },
        html("summary", {}, unit.name),
        tableEditor(kit.unitFields, unit, kit),
        html("div", { class: "result" }),
        html(
          "div",
          { class: "row" },
          button("Copy", () => recruit(unit, index + 1)),
          button("Remove", () => dismiss(unit)),
        ),
      ),
    ),
    html(
      "div",
      { class: "row" },
      button("+ Add a unit", () => recruit(kit.form.recruit, units.length)),
      ...kit.form.troops.map((troop) => button(`+ ${troop.name}`, () => recruit(troop, units.length))),
    ),
    ...others
      .filter(({ kind }) => kind === "table")
      .map((field) =>
        html(
          "details",
          { class: "sheet" },
          html("summary", {}, `Its own ${field.key}`),
          listEditor(field, work.army, kit),
        ),
      ),
  );
  await check();
}

/** @param {Work} next */
function begin(next) {
  if (work.unkept && !confirm(`${work.army.name} has changes that are not kept. Drop them?`)) return;
  // A list of things that every model has should go on meaning that when the number of models is changed.
  for (const unit of next.army.units) {
    for (const item of Object.values(unit).flat()) if (item?.count === (unit.models ?? 1)) delete item.count;
  }
  work = next;
  shelf.open = false;
  remember();
  draw();
}

/** @param {string} then */
async function keep(then) {
  try {
    // Trying changes out must not write over the kept army, so they go as a draft.
    const trial = then !== "stay" && work.id !== null && work.unkept;
    const { id } = await call("armies", { army: { document: work.army }, id: trial ? DRAFT : work.id });
    if (!trial) work = { ...work, id, unkept: false };
    remember();
    const chosen = `?rules=${RULES}&red=kept:${id}`;
    const pages = { battle: `/${chosen}#setup`, odds: `/odds${chosen}`, stay: `/armies?rules=${RULES}` };
    location.assign(new Map(Object.entries(pages)).get(then) ?? `/api/armies/${id}/${then}`);
  } catch (error) {
    fill(status, html("span", { class: "problem" }, `It cannot be kept yet. ${messageOf(error)}`));
  }
}

for (const action of find("#actions", HTMLElement).querySelectorAll("button")) {
  action.addEventListener("click", () => keep(action.dataset.then ?? "stay"));
}
shelf.addEventListener("toggle", () => shelf.open && chooser.check());
find("#new", HTMLElement).addEventListener("click", () => begin(blank()));
find("#open", HTMLElement).addEventListener("click", async () => {
  const found = await chooser.check();
  const id = chooser.keptId === DRAFT ? null : chooser.keptId;
  if (found) begin({ id, army: structuredClone(found.document), unkept: !id, notices: found.report.notices });
});
find("#discard", HTMLElement).addEventListener("click", async () => {
  if (!confirm("Delete this army from the store?")) return;
  await remove(`armies/${chooser.keptId}`);
  if (work.id === chooser.keptId) work = { ...work, id: null, unkept: true };
  remember();
  location.reload();
});
remember();
await draw();
