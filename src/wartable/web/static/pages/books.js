// Building a list from an army book: the book's units, the list so far, and one unit's upgrades.

import { call, messageOf, newId } from "../api.js";
import { drawCatalogue } from "../books/catalogue.js";
import { List, newUnit, removing } from "../books/list.js";
import { drawTotals, roster, spent } from "../books/roster.js";
import { prepareShelf, showShelf } from "../books/shelf.js";
import { drawUnit } from "../books/unit.js";
import { button, fill, find, html } from "../dom.js";
import { field, RULES } from "../forms/fields.js";
import { ask } from "../forms/keeping.js";
import { showAsText } from "../forms/text.js";
import { addOwnRules, useRulesAt } from "../panels/rules.js";

const USUAL_LIMIT = 2000;
const SEEDS = 100_000;
const TOAST_TIME = 6000;
const AS_A_COPY = "Keep both";
const ONE_PANE = matchMedia("(max-width: 900px)");
const building = find("#building", HTMLElement);
const toast = find("#toast", HTMLElement);
const nameField = field("name");
const limitField = field("limit");
const bookField = field("book");

/** @type {ShelvedBook[]} */
const shelved = await call(`books?rules=${RULES}`);
/** @type {List} */
let list;
/** @type {BookListing[]} */
let listings = [];
/** @type {string[]} From opening the list, or from its last move to another book. */
let changes = [];
let toastTimer = 0;
let drawnUnit = "";
/** @type {Map<string | undefined, number>} How far down each pane was left. */
const scrolled = new Map();
/** A button that is redrawn while it is held down loses its click, so drawing waits. */
let pressing = false;
let stale = false;

/** @param {BookTitle} one @param {BookTitle} other */
function sameBook(one, other) {
  return one.id === other.id || one.name.toLowerCase() === other.name.toLowerCase();
}

/** @param {BookTitle} one @param {BookTitle} other */
function sameVersion(one, other) {
  return one.id === other.id && one.version === other.version;
}

/** @param {...import("../dom.js").Child} parts */
function say(...parts) {
  clearTimeout(toastTimer);
  fill(toast, ...parts);
  toast.hidden = false;
  toastTimer = setTimeout(() => toast.toggleAttribute("hidden", true), TOAST_TIME);
}

function undo() {
  toast.hidden = true;
  list.undo();
}

/** A phone shows one pane at a time, and its Back button goes to the one before. @param {string} pane */
function goTo(pane) {
  if (ONE_PANE.matches && pane !== building.dataset.pane) history.pushState({ pane }, "");
  showPane(pane);
}

/** @param {string} pane */
function showPane(pane) {
  scrolled.set(building.dataset.pane, scrollY);
  building.dataset.pane = pane;
  if (ONE_PANE.matches) scrollTo(0, pane === "unit" ? 0 : (scrolled.get(pane) ?? 0));
  for (const tab of find("#tabs", HTMLElement).querySelectorAll("button")) {
    tab.ariaCurrent = tab.dataset.pane === pane ? "true" : null;
  }
}

/** @param {string} key */
async function showUnit(key) {
  await list.show(key);
  toast.hidden = true;
  goTo("unit");
}

/** @param {Purchase} purchase */
async function add(purchase) {
  const unit = newUnit([purchase]);
  const title = shelved.find(({ id }) => id === bookField.value)?.title;
  await list.change((choices) => {
    const isNew = title && !choices.books.some(({ id }) => id === title.id);
    return { ...choices, books: isNew ? [...choices.books, title] : choices.books, units: [...choices.units, unit] };
  }, unit.key);
  if (ONE_PANE.matches && list.shown === unit.key) {
    say(
      html("span", {}, `${purchase.name}: added.`),
      button("Upgrade", () => showUnit(unit.key), true),
    );
  }
}

/** @param {UnitChoice} choice */
function copy(choice) {
  const unit = newUnit(choice.bought, choice.name);
  list.change((choices) => {
    const place = choices.units.findIndex(({ key }) => key === choice.key) + 1;
    return { ...choices, units: choices.units.toSpliced(place, 0, unit) };
  }, unit.key);
}

/** @param {UnitChoice} choice @param {string} name */
async function remove(choice, name) {
  await list.change(removing(choice.key), "");
  if (list.shown) return;
  goTo("list");
  say(html("span", {}, `${name}: removed.`), button("Undo", undo));
}

/** @param {string[]} lines */
function bulleted(lines) {
  return html("ul", { class: "changes" }, ...lines.map((line) => html("li", {}, line)));
}

/** Nothing is changed until the player has seen what would be. @param {ShelvedBook} book */
async function moveTo(book) {
  await list.settled();
  try {
    /** @type {OpenedList} */
    const moved = await call("lists/open", { rules: RULES, choices: list.choices, to: book.id });
    const question = html("div", {}, html("h3", {}, `Moving to ${book.name}`), bulleted(moved.changes));
    const answer = await ask(question, AS_A_COPY, "Move it");
    if (answer === null) return;
    if (answer === AS_A_COPY) list.branch();
    const name =
      answer === AS_A_COPY ? `${moved.choices.name} (${book.title.version})`.slice(0, 200) : moved.choices.name;
    changes = moved.changes;
    await list.change(() => ({ ...moved.choices, name }), "");
  } catch (error) {
    say(html("span", { class: "problem" }, messageOf(error)));
  }
}

/** The library has the latest version of a book first. */
function newerBooks() {
  return list.choices.books.flatMap((title) => {
    const latest = shelved.find((book) => sameBook(book.title, title));
    if (!list.built || !latest || sameVersion(latest.title, title)) return [];
    const words = html("span", {}, `${latest.name} is in your library.`);
    return html(
      "p",
      { class: "newer row" },
      words,
      button("Move to it…", () => moveTo(latest)),
    );
  });
}

/** @param {string} id */
function byHand(id) {
  return `/armies?rules=${RULES}&army=${id}`;
}

function invitation() {
  const generating = button("Generate a list to start from", async () => {
    generating.disabled = true;
    await generate().catch((error) => say(html("span", { class: "problem" }, messageOf(error))));
    generating.disabled = false;
  });
  const words = html("p", {}, "Your list is empty. Pick a unit from the book to add it.");
  return html("div", { class: "empty" }, words, generating);
}

async function generate() {
  await list.settled();
  const seed = Math.floor(Math.random() * SEEDS);
  const generated = { size: list.choices.limit ?? USUAL_LIMIT, seed, book: bookField.value };
  /** @type {OpenedList} */
  const { choices } = await call("lists/open", { rules: RULES, army: { rules: RULES, generated } });
  await list.change((own) => (own.units.length > 0 ? own : { ...choices, name: own.name }), choices.units[0].key);
}

function drawList() {
  const undoing = html(
    "button",
    { type: "button", disabled: !list.canUndo, "data-focus": "undo", onclick: undo },
    "Undo",
  );
  fill(
    find("#list", HTMLElement),
    html("header", {}, html("h2", {}, "Your list"), undoing),
    ...newerBooks(),
    changes.length > 0 && html("details", {}, html("summary", {}, "What was assumed or changed"), bulleted(changes)),
    ...(list.built ? roster(list, list.built, showUnit) : [invitation()]),
    list.isKept && html("p", {}, html("a", { href: byHand(list.place.id) }, "Change its profiles by hand")),
  );
}

/** Any book may lend units, but only in the version that the list already uses. */
async function offerBooks() {
  const { books } = list.choices;
  const own = books.flatMap((title) => shelved.find((book) => sameVersion(book.title, title)) ?? []);
  const others = shelved.filter((book) => !books.some((title) => sameBook(title, book.title)));
  const offered = [...own, ...others];
  const before = bookField.value;
  fill(bookField, ...offered.map(({ id, name }) => html("option", { value: id, selected: id === before }, name)));
  if (bookField.value !== before) await loadListings();
}

async function loadListings() {
  const wanted = bookField.value;
  try {
    const found = await call(`books/${wanted}`);
    if (wanted === bookField.value) listings = found;
  } catch (error) {
    listings = [];
    say(html("span", { class: "problem" }, messageOf(error)));
  }
  drawListings();
}

function drawListings() {
  drawCatalogue(find("#listings", HTMLElement), listings, field("search").value, list.choices, add);
}

function drawHead() {
  if (document.activeElement !== nameField) nameField.value = list.choices.name;
  if (document.activeElement !== limitField) limitField.value = String(list.choices.limit ?? "");
  drawTotals(find("#totals", HTMLElement), list);
  const { points, over } = spent(list);
  const broken = over || (list.built?.report.problems.length ?? 0) > 0;
  const total = `${points}${list.choices.limit ? ` / ${list.choices.limit}` : ""}`;
  fill(find("#spent", HTMLElement), html("span", { class: broken && "problem" }, total));
  for (const action of find("#actions", HTMLElement).querySelectorAll("button")) action.disabled = !list.built;
  find("#status", HTMLElement).textContent = list.isKept ? "Kept in your library." : "";
}

/** So that a reload opens the same list. */
function keepAddress() {
  const what = list.isKept ? `army=${list.place.id}` : `book=${bookField.value}`;
  history.replaceState(history.state, "", `/books?rules=${RULES}&${what}`);
}

/** @param {string} problem */
function draw(problem) {
  const { built } = list;
  offerBooks();
  if (problem) say(html("span", { class: "problem" }, problem));
  else if (built?.notes.length) say(html("span", {}, built.notes.splice(0).join(" ")), button("Undo", undo));
  keepAddress();
  stale = pressing;
  if (list.isBusy || pressing) return;
  if (built) {
    useRulesAt(`rules/${RULES}?edition=${built.edition}`);
    addOwnRules(built.own_rules);
  }
  const active = document.activeElement;
  const focus = active instanceof HTMLElement && active.dataset.focus;
  const unit = find("#unit", HTMLElement);
  drawHead();
  drawListings();
  drawList();
  drawUnit(unit, list, { copy, remove });
  if (drawnUnit !== list.shown) unit.scrollTop = 0;
  drawnUnit = list.shown;
  const again = focus && building.querySelector(`[data-focus="${CSS.escape(focus)}"]`);
  if (again instanceof HTMLElement) again.focus({ preventScroll: true });
}

/** @param {ListChoices} choices @param {string} id @param {number | null} revision */
function begin(choices, id = newId(), revision = /** @type {number | null} */ (0)) {
  list = new List(choices, { id, revision }, draw);
  find("#start", HTMLElement).hidden = true;
  building.hidden = false;
  showPane(choices.units.length > 0 ? "list" : "catalogue");
}

/** A kept list that its books no longer give is not written over unasked. @param {ArmySource} army */
async function openList(army) {
  /** @type {OpenedList} */
  const { choices, revision, notices, changes: found } = await call("lists/open", { rules: RULES, army });
  let kept = revision === null ? undefined : army.kept;
  if (found.length > 0 && kept) {
    const title = html("h3", {}, `${choices.name} no longer matches its book`);
    const why = html("p", {}, "To edit it here, it has to be built from the book again. That would change:");
    const otherwise = html("p", { class: "faint" }, "Cancel opens it as it is, to print, play or change by hand.");
    const answer = await ask(html("div", {}, title, why, bulleted(found), otherwise), AS_A_COPY, "Update it");
    if (answer === null) return location.replace(byHand(kept));
    if (answer === AS_A_COPY) kept = undefined;
  }
  changes = army.kept ? found : [...notices, ...found];
  begin(choices, kept, kept ? revision : 0);
  const first = choices.units[0].key;
  await (kept && found.length === 0 ? list.show(first) : list.change((same) => same, first));
}

/** @param {string} then */
async function act(then) {
  await list.settled();
  if (!list.isKept) return;
  const { id } = list.place;
  const chosen = `?rules=${RULES}&red=kept:${id}`;
  if (then === "battle") location.assign(`/setup${chosen}&blue=generated:`);
  else if (then === "gauntlet") location.assign(`/simulate${chosen}&blue=generated:&kind=gauntlet`);
  else if (then === "odds") location.assign(`/odds${chosen}`);
  else if (then === "text") await showAsText(id);
  else location.assign(`/api/armies/${id}/${then}`);
}

function released() {
  setTimeout(() => {
    pressing = false;
    if (stale) draw("");
  });
}

function listen() {
  history.scrollRestoration = "manual";
  building.addEventListener("pointerdown", ({ button: which, target }) => {
    pressing = which === 0 && !(target instanceof Element && target.closest("select"));
  });
  addEventListener("pointerup", released);
  addEventListener("pointercancel", released);
  nameField.addEventListener("change", () => {
    const name = nameField.value.trim();
    list.change((choices) => ({ ...choices, name: name || choices.name }));
  });
  limitField.addEventListener("change", () => {
    const limit = limitField.value ? Number(limitField.value) : null;
    if (limitField.reportValidity()) list.change((choices) => ({ ...choices, limit }));
  });
  bookField.addEventListener("change", loadListings);
  field("search").addEventListener("input", drawListings);
  for (const action of find("#actions", HTMLElement).querySelectorAll("button")) {
    action.addEventListener("click", (event) => event.detail < 2 && act(action.dataset.then ?? ""));
  }
  for (const tab of find("#tabs", HTMLElement).querySelectorAll("button")) {
    tab.addEventListener("click", () => goTo(tab.dataset.pane ?? ""));
  }
  addEventListener("popstate", ({ state }) => {
    if (building.hidden) return;
    showPane(state?.pane ?? (list.built ? "list" : "catalogue"));
    keepAddress();
  });
}

listen();
prepareShelf(openList);
const asked = new URLSearchParams(location.search);
const kept = asked.get("army");
const book = shelved.find(({ id }) => id === asked.get("book"));
if (kept) {
  await openList({ kept }).catch((error) => {
    showShelf(messageOf(error));
    find("#refusal", HTMLElement).append(" ", html("a", { href: byHand(kept) }, "Open it as a plain army."));
  });
} else if (book) {
  begin({ name: `My ${book.title.name}`, limit: USUAL_LIMIT, books: [book.title], units: [] });
  draw("");
} else {
  showShelf(asked.has("book") ? "That army book is not in your library." : "");
}
