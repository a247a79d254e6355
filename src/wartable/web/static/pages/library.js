// The library page: finds what is kept, and renames, copies, downloads, deletes or restores it.

import { call, messageOf, newId, remove } from "../api.js";
import { dated } from "../dates.js";
import { button, countDoubleClicksOnce, fill, find, html } from "../dom.js";
import { field, patient, RULES } from "../forms/fields.js";
import { counted } from "../words.js";

/**
 * @typedef {{id: string, kind: keyof typeof KINDS, rules: string, name: string, summary: string, updated: number,
 *   deleted: number | null, link: string}} Listed
 * @typedef {{items: Listed[], total: number, page: number, pages: number}} Listing
 * @typedef {import("../dom.js").Child} Child
 */

const KINDS = {
  battle: "Battle",
  army: "Army",
  book: "Army book",
  pack: "House rules",
  mission: "Mission",
  table: "Table",
  run: "Simulation",
};

const form = find("#sought", HTMLFormElement);
const list = find("#things", HTMLElement);
const notice = find("#notice", HTMLElement);
const games = new Map([...form.querySelectorAll("option")].map(({ value, text }) => [value, text]));
let page = 1;
let latestSearch = 0;
let busy = false;

/** What is sought is in the address, so that Back and a reload return to it. */
function readAddress() {
  const query = new URLSearchParams(location.search);
  for (const input of form.querySelectorAll("input")) {
    const wanted = query.get(input.name) ?? "";
    if (input.type === "search") input.value = wanted;
    else input.checked = input.value === wanted;
  }
  field("game").value = query.get("game") ?? "";
  page = Number.parseInt(query.get("page") ?? "", 10) || 1;
}

async function search() {
  const filled = [...new FormData(form)].map(([name, value]) => [name, String(value)]).filter(([, value]) => value);
  const sought = Object.fromEntries([...filled, ["page", String(page)]]);
  history.replaceState(null, "", `?${new URLSearchParams({ rules: RULES, ...sought })}`);
  const { game, ...query } = sought;
  const number = ++latestSearch;
  try {
    const listing = await call(`library?${new URLSearchParams(game ? { ...query, rules: game } : query)}`);
    if (number === latestSearch) show(listing, filled.length > 0);
  } catch (error) {
    complain(error);
  }
}

/** @param {Listing} listing @param {boolean} narrowed */
function show({ items, total, page: shown, pages }, narrowed) {
  page = shown;
  const nothing = narrowed
    ? "Nothing like that is here."
    : "Nothing is kept yet. Your battles, armies, house rules, missions, tables and simulations will be here.";
  const count = `${counted(total, "thing")}, the latest first`;
  find("#count", HTMLElement).textContent = total ? count : nothing;
  fill(list, ...items.map(row));
  const turning = [turnTo(page - 1, "Newer", pages), `Page ${page} of ${pages}`, turnTo(page + 1, "Older", pages)];
  fill(find("#pages", HTMLElement), ...(pages > 1 ? turning : []));
}

/** @param {number} wanted @param {string} label @param {number} pages */
function turnTo(wanted, label, pages) {
  const control = button(label, async () => {
    page = wanted;
    await search();
    form.scrollIntoView();
  });
  control.disabled = wanted < 1 || wanted > pages;
  return control;
}

/** @param {...Child} children */
function tell(...children) {
  fill(
    notice,
    ...children,
    button("Close", () => notice.toggleAttribute("hidden", true)),
  );
  notice.hidden = false;
}

/** @param {unknown} error */
function complain(error) {
  tell(html("span", { class: "problem" }, messageOf(error)));
}

/** @param {Listed} item @param {string} what */
const news = (item, what) => html("span", {}, html("bdi", {}, item.name), ` ${what}`);

/**
 * Makes one change at a time, and then lists things afresh.
 * @param {() => Promise<unknown>} request
 */
async function change(request) {
  if (busy) return;
  busy = true;
  try {
    await request();
    await search();
  } catch (error) {
    complain(error);
  } finally {
    busy = false;
  }
}

/** @param {Listed} item */
function discard(item) {
  change(async () => {
    await remove(`library/${encodeURIComponent(item.id)}`);
    const undo = button("Undo", () => restore(item), true);
    tell(news(item, "was deleted."), undo);
    undo.focus();
  });
}

/** @param {Listed} item @param {string} action */
const route = (item, action) => `library/${encodeURIComponent(item.id)}/${action}`;

/** @param {Listed} item */
function restore(item) {
  change(async () => tell(news(await call(route(item, "restore"), {}), "is back in the library.")));
}

/** @param {Listed} item @param {string} id */
function copy(item, id) {
  change(async () => tell(news(await call(route(item, "copy"), { id }), "was made.")));
}

/** @param {Listed} item @param {HTMLElement} place */
function offerRenaming(item, place) {
  const name = html("input", { value: item.name, required: true, maxlength: 200, "aria-label": "The new name" });
  const cancel = () => place.replaceWith(row(item));
  const buttons = [html("button", { class: "primary" }, "Keep the name"), button("Cancel", cancel)];
  const renaming = html("form", { class: "row" }, name, ...buttons);
  renaming.addEventListener("submit", (event) => {
    event.preventDefault();
    change(() => call(route(item, "rename"), { name: name.value }));
  });
  renaming.addEventListener("keydown", ({ key }) => key === "Escape" && cancel());
  fill(place, renaming);
  name.select();
}

/** @param {Listed} item */
function row(item) {
  const place = html("li", { class: "sheet" });
  const name = html("bdi", {}, item.name);
  const game = games.get(item.rules) ?? item.rules;
  const about = item.summary.startsWith(`${game}. `) ? item.summary.slice(game.length + 2) : item.summary;
  const download = html("a", { class: "button", href: `/api/${route(item, "file")}` }, "Download");
  const idOfCopy = newId();
  const actions = item.deleted
    ? [button("Restore", () => restore(item)), download]
    : [
        button("Rename", () => offerRenaming(item, place)),
        button("Copy", () => copy(item, idOfCopy)),
        download,
        button("Delete", () => discard(item)),
      ];
  const kind = html("span", { class: "kind" }, KINDS[item.kind]);
  const facts = [kind, ` ${game} · ${item.deleted ? "deleted " : ""}`, dated(item.deleted ?? item.updated)];
  const heading = html("h2", {}, item.deleted ? name : html("a", { href: item.link }, name));
  const words = html("div", {}, heading, html("p", {}, about), html("p", { class: "faint" }, ...facts));
  fill(place, words, html("div", { class: "row actions" }, ...actions));
  return place;
}

const searchSoon = patient(search);
countDoubleClicksOnce(list, notice);
form.addEventListener("submit", (event) => event.preventDefault());
form.addEventListener("input", ({ target }) => {
  page = 1;
  if (target === field("words")) searchSoon();
  else search();
});
addEventListener("pageshow", () => {
  readAddress();
  search();
});
