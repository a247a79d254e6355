// The army builder. The work in progress stays in this browser until it is kept.

import { call, isOutdated, messageOf, newId } from "../api.js";
import { button, countDoubleClicksOnce, fill, find, html } from "../dom.js";
import { Chooser } from "../forms/chooser.js";
import { helpButton, listEditor, loadKit, tableEditor } from "../forms/editor.js";
import { patient, RULES } from "../forms/fields.js";
import { ask, deleteWithUndo } from "../forms/keeping.js";
import { keepUntilSent } from "../forms/memory.js";
import { headline, inFull, remarks } from "../forms/report.js";
import { showAsText } from "../forms/text.js";
import { card } from "../panels/card.js";
import { addOwnRules } from "../panels/rules.js";
import { storedWork, storeWork } from "../storage.js";

const STORED = `army-in-progress:${RULES}`;
const VERSION = 2;
const BOTH = "Keep both";
const editor = find("#editor", HTMLElement);
const totals = find("#totals", HTMLElement);
const status = find("#status", HTMLElement);
const shelf = find("#shelf", HTMLDetailsElement);
const checkSoon = patient(check);
const start = find("form", HTMLFormElement, shelf);
const chooser = new Chooser("start", inFull);

let kit = await loadKit("", changed);
let work = resumed();
let keeping = false;
let listIsStale = false;
let edition = "";
let checks = 0;
/** @type {RuleText[]} */
let ownSpells = [];
/** @type {WeakMap<Table, string>} */
const knownAs = new WeakMap();

/** @param {Table} army @returns {Work} */
function neverKept(army) {
  return { id: newId(), revision: 0, keptAs: null, army, unkept: true };
}

/** @returns {Work} */
function blank() {
  return { ...neverKept({ rules: RULES, name: "My army", units: [structuredClone(kit.form.recruit)] }), unkept: false };
}

/** @returns {Work} */
function resumed() {
  const stored = storedWork(STORED);
  if (!stored) return blank();
  if (stored.version === VERSION) return stored;
  // Version 1 did not note what it had opened, so it must not take the place of a kept army.
  return { ...neverKept({ assumptions: stored.notices ?? [], ...stored.army }), unkept: stored.unkept };
}

function store() {
  return storeWork(STORED, { ...work, version: VERSION });
}

function remember() {
  const safety = store() ? "It is safe in this browser." : "This browser has no room for it, so keep it soon.";
  status.textContent = work.unkept ? `Not kept yet. ${safety}` : work.keptAs ? "Kept." : "";
  for (const row of keptRows()) row.ariaCurrent = row.dataset.army === work.id ? "true" : null;
}

function keptRows() {
  return [...document.querySelectorAll("div")].filter((row) => row.dataset.army);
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

/** @param {PricedUnit} unit */
function housePrice({ points, own_points }) {
  if (own_points == null || own_points === points) return null;
  const words = `It costs ${points} points while the house rules are in force. Its own price stays ${own_points}.`;
  return html("p", { class: "warning" }, words);
}

async function check() {
  const turn = ++checks;
  try {
    /** @type {Checked} */
    const { report, own_rules, document: read } = await call("armies/check", { document: work.army });
    if (turn !== checks) return;
    ownSpells = addOwnRules(own_rules);
    // With these noted, the army still opens when the pack that gives them is gone.
    work.army.house_rules = read.house_rules;
    store();
    const fine = report.problems.length === 0 && html("p", { class: "fine" }, "It breaks no list rule.");
    fill(totals, headline(report), ...remarks(report), fine);
    editor.querySelectorAll(".unit").forEach((element, index) => {
      /** @type {PricedUnit} */
      const unit = report.units[index];
      const price = html("span", {}, unit.points === null ? "" : `${unit.points} points`);
      fill(find("summary", HTMLElement, element), `${unit.models > 1 ? `${unit.models} ` : ""}${unit.name}`, price);
      fill(find(".result", HTMLElement, element), card(unit.card), housePrice(unit));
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
  return draw(shown);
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
async function dismiss(unit) {
  /** @type {Table[]} */
  const units = work.army.units;
  const place = units.indexOf(unit);
  const keys = kit.unitFields.filter(({ kind }) => kind === "unit").map(({ key }) => key);
  const ties = units.flatMap((other) => keys.filter((key) => other[key] === unit.name).map((key) => ({ other, key })));
  for (const { other, key } of ties) delete other[key];
  await muster(units.toSpliced(place, 1), null);

  function undo() {
    for (const { other, key } of ties) other[key] ??= unit.name;
    muster(work.army.units.toSpliced(place, 0, unit), unit);
  }
  const line = html("p", { class: "deleted", role: "status" }, `${unit.name} is removed. `, button("Undo", undo));
  editor.children[place].after(line);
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
  document.querySelector("[data-then=book]")?.toggleAttribute("hidden", !units.some((unit) => unit.bought));
  const others = kit.form.fields.filter(({ key }) => key !== "units");
  const plain = others.filter(({ kind }) => kind !== "table");
  fill(
    editor,
    html("section", { class: "sheet heading" }, tableEditor(plain, work.army, kit), helpButton(plain)),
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
          helpButton(kit.unitFields),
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
          helpButton(field.fields ?? []),
        ),
      ),
  );
  await check();
}

/** @param {Work} next */
async function begin(next, fromTheChooser = false) {
  if (work.unkept) {
    const answer = await ask(`${work.army.name} has changes that are not kept.`, "Keep them first", "Drop them");
    if (answer === null || (answer === "Keep them first" && !(await keep()))) return;
  }
  // A list of things that every model has should go on meaning that when the number of models is changed.
  for (const unit of next.army.units) {
    for (const item of Object.values(unit).flat()) if (item?.count === (unit.models ?? 1)) delete item.count;
  }
  work = next;
  shelf.open = false;
  if (fromTheChooser) {
    start.reset();
    start.dispatchEvent(new Event("change"));
  }
  remember();
  if (listIsStale) location.reload();
  else await draw();
}

/** @param {CheckedArmy} found @param {string | null} id */
function opened({ document, revision }, id) {
  const army = structuredClone(document);
  return id ? { id, revision, keptAs: army.name, army, unkept: false } : neverKept(army);
}

/** @param {string} id */
async function openKept(id) {
  if (id === work.id && work.unkept) return;
  try {
    await begin(opened(await call("armies/check", { kept: id }), id));
  } catch (error) {
    fill(status, html("span", { class: "problem" }, messageOf(error)));
  }
}

/** @param {Work} wanted */
async function send(wanted) {
  const { revision } = await call("armies", {
    army: { document: wanted.army },
    id: wanted.id,
    revision: wanted.revision,
  });
  work = { ...wanted, revision, keptAs: wanted.army.name ?? "", unkept: false };
  listIsStale = true;
  remember();
  return true;
}

/** Gives whether the army was kept. It replaces another only if the player says so. */
async function keep() {
  let wanted = work;
  try {
    if (work.keptAs && work.keptAs !== work.army.name) {
      const question = `This army is kept as ${work.keptAs}, and is now called ${work.army.name ?? "nothing"}.`;
      const answer = await ask(question, BOTH, `Replace ${work.keptAs}`);
      if (answer === null) return false;
      if (answer === BOTH) wanted = neverKept(work.army);
    }
    return await send(wanted).catch(async (error) => {
      if (!isOutdated(error)) throw error;
      const answer = await ask(error.message, BOTH, "Replace it");
      return answer !== null && send(answer === BOTH ? neverKept(work.army) : { ...work, revision: null });
    });
  } catch (error) {
    fill(status, html("span", { class: "problem" }, `It cannot be kept yet. ${messageOf(error)}`));
    return false;
  }
}

/**
 * The id by which another page can have the army. Only a new one that goes to be played is kept unbidden.
 * @param {string} then
 * @returns {Promise<string | null>}
 */
async function idFor(then) {
  const played = then === "battle" || then === "odds" || then === "book";
  if (then === "stay" || (played && !work.keptAs)) return (await keep()) ? work.id : null;
  if (played && !work.unkept) return work.id;
  try {
    return (await call("armies/trials", { document: work.army })).id;
  } catch (error) {
    fill(status, html("span", { class: "problem" }, `It cannot be used yet. ${messageOf(error)}`));
    return null;
  }
}

/** @param {string} then */
async function act(then) {
  if (keeping) return;
  keeping = true;
  const id = await idFor(then).finally(() => {
    keeping = false;
  });
  if (id === null) return;
  const chosen = `?rules=${RULES}&red=kept:${id}`;
  if (then === "stay") location.reload();
  else if (then === "battle") location.assign(`/setup${chosen}`);
  else if (then === "odds") location.assign(`/odds${chosen}`);
  else if (then === "book") location.assign(`/books?rules=${RULES}&army=${id}`);
  else if (then === "text") await showAsText(id);
  else location.assign(`/api/armies/${id}/${then}`);
}

/** @param {HTMLElement} row */
function offerKept(row) {
  const { army: id = "", name = "" } = row.dataset;
  find("a", HTMLElement, row).addEventListener("click", (event) => {
    if (event.ctrlKey || event.metaKey || row.dataset.fromBook) return;
    event.preventDefault();
    openKept(id);
  });
  find("button", HTMLElement, row).addEventListener("click", () =>
    deleteWithUndo(row, id, name, (deleted) => {
      const option = start.querySelector(`option[value="kept:${CSS.escape(id)}"]`);
      option?.toggleAttribute("disabled", deleted);
      if (id === work.id) work.unkept = true;
      remember();
    }),
  );
}

countDoubleClicksOnce(find("main", HTMLElement));
for (const action of find("#actions", HTMLElement).querySelectorAll("button")) {
  action.addEventListener("click", () => act(action.dataset.then ?? "stay"));
}
keptRows().forEach(offerKept);
shelf.addEventListener("toggle", () => shelf.open && chooser.check());
start.addEventListener("submit", (event) => event.preventDefault());
find("#new", HTMLElement).addEventListener("click", () => begin(blank()));
find("#open", HTMLElement).addEventListener("click", async () => {
  const found = await chooser.check();
  if (found) begin(opened(/** @type {CheckedArmy} */ (found), chooser.keptId), true);
});
keepUntilSent(start, `unsent list ${RULES}`);
// It may have been renamed or deleted somewhere else.
if (
  work.keptAs &&
  !work.unkept &&
  keptRows().find((row) => row.dataset.army === work.id)?.dataset.name !== work.keptAs
) {
  work = await call("armies/check", { kept: work.id }).then(
    (found) => opened(found, work.id),
    () => ({ ...work, unkept: true }),
  );
}
remember();
await draw();

const linked = new URLSearchParams(location.search).get("army");
if (linked) {
  history.replaceState(null, "", `/armies?rules=${RULES}`);
  await openKept(linked);
}
