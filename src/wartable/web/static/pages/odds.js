// The Odds page. Each answer is kept, and the address is a link to it.

import { call, messageOf, ServerError } from "../api.js";
import { button, fill, find, html } from "../dom.js";
import { Chooser } from "../forms/chooser.js";
import { chosenOptions, field, offer, optionFields, patient, RULES } from "../forms/fields.js";
import { remember, restore as restoreSettings } from "../forms/memory.js";
import { remarks } from "../forms/report.js";
import { answered } from "../panels/answers.js";
import { ruleTexts } from "../panels/rules.js";
import { sharedLink } from "../panels/sharing.js";

/** @typedef {{ticked: string[], target: string}} Focus */

const SWITCHES = ["charging", "moved", "cover", "with_hero"];
const NUMBERS = ["distance", "attacker_lost", "target_lost"];
const GROUNDS = ["attacker_in", "target_in"];
const ADDRESS = `/odds?rules=${RULES}`;
const LAST_QUESTION = `question ${RULES}`;
/** Milliseconds of work after which Cancel is offered. */
const SLOW = 600;

const form = find("#question", HTMLFormElement);
const answer = find("#answer", HTMLElement);
const attackers = find("#attackers", HTMLElement);
const waiting = find("#waiting", HTMLElement);
const linkNotice = find("#linked", HTMLElement);
const settings = remember(form);
const askSoon = patient(ask);
const [red, blue] = ["red", "blue"].map(
  (side) => new Chooser(side, (report) => remarks({ ...report, problems: [] }), offerUnits),
);
/** @type {string[]} In the order in which they were ticked. */
let ticked = [];
let target = "";
let spell = "";
let asking = new AbortController();
/** @type {{key: string, asked: OddsQuery} | null} The link whose armies and packs are in use, until an army is changed. */
let linked = null;
/** @type {Answered | null} That link's answer, until the question is changed. */
let linkedAnswer = null;

/** @param {Chooser} side */
const unitsOf = (side) => side.checked?.report.units.map(({ name }) => name) ?? [];

async function offerUnits() {
  answer.ariaBusy = "true";
  if (red.checked) ticked = ticked.filter((name) => unitsOf(red).includes(name));
  const chips = unitsOf(red).map((name) => {
    const box = html("input", { type: "checkbox", checked: ticked.includes(name) });
    box.addEventListener("input", () => {
      ticked = box.checked ? [...ticked, name] : ticked.filter((other) => other !== name);
    });
    return html("label", {}, box, ` ${name}`);
  });
  fill(attackers, ...chips);
  offer(field("target"), unitsOf(blue), "Every unit", target);
  const spells = (await ruleTexts()).filter(({ kind }) => kind === "spell").map(({ name }) => name);
  offer(field("spell"), [...new Set(spells)], "Its first", spell);
  askSoon();
}

function question() {
  const attack = field("attack").value;
  return {
    attackers: ticked,
    target: field("target").value || null,
    attack: ["finish", "charge"].includes(attack) ? "melee" : attack || null,
    to_the_finish: attack === "finish",
    spell: (attack === "cast" && field("spell").value) || null,
    options: chosenOptions(),
    ...Object.fromEntries(NUMBERS.map((name) => [name, Number(field(name).value)])),
    ...Object.fromEntries(GROUNDS.map((name) => [name, field(name).value])),
    ...Object.fromEntries(SWITCHES.map((name) => [name, new FormData(form).has(name)])),
    ...(attack === "charge" && { charging: true }),
  };
}

/** @param {Cell} cell */
function focusOn(cell) {
  history.pushState(null, "");
  focus({ ticked: ticked.length ? ticked : [cell.attacker], target: cell.target });
}

function focusAll() {
  history.pushState(null, "");
  focus({ ticked: [], target: "" });
}

/** Each step between the grid and a square is in the history, so Back returns. @param {Focus} wanted */
function focus(wanted) {
  ticked = wanted.ticked;
  target = wanted.target;
  linkedAnswer = null;
  offerUnits();
}

/** @returns {Promise<OddsQuery>} */
async function query() {
  const wrong = form.querySelector("input:invalid");
  if (wrong instanceof HTMLInputElement) {
    throw new ServerError(`${wrong.labels?.[0]?.textContent?.trim()}: ${wrong.validationMessage}`, 400);
  }
  if (linked) return { ...linked.asked, question: question() };
  if (!red.checked || !blue.checked) throw new ServerError("Choose two armies.", 400);
  return { attackers: await red.source(), targets: await blue.source(), question: question() };
}

/**
 * The server gives up the work when the request is aborted.
 * @param {AbortSignal} signal
 * @returns {Promise<Answered>}
 */
async function fetchAnswer(signal) {
  return call("odds", { ...(await query()), link: true, armies_of: linked?.key }, signal);
}

async function ask() {
  asking.abort();
  asking = new AbortController();
  const { signal } = asking;
  find("#charging", HTMLElement).hidden = field("attack").value === "charge";
  find("#spell", HTMLElement).hidden = field("attack").value !== "cast";
  answer.ariaBusy = "true";
  const timer = setTimeout(() => (waiting.hidden = signal.aborted), SLOW);
  try {
    const found = linkedAnswer ?? (await fetchAnswer(signal));
    if (!signal.aborted) show(found);
  } catch (error) {
    if (!signal.aborted) fill(answer, html("p", { class: "problem" }, messageOf(error)));
  }
  clearTimeout(timer);
  if (!signal.aborted) settle();
}

function settle() {
  answer.ariaBusy = "false";
  waiting.hidden = true;
}

/** @param {Answered} found */
function show(found) {
  const path = `/odds/${found.link}`;
  if (found.link) {
    history.replaceState({ ticked, target }, "", path);
    sessionStorage.setItem(LAST_QUESTION, found.link);
  }
  const narrowed = ticked.length > 0 || target;
  fill(
    answer,
    ...answered(found, focusOn),
    html(
      "div",
      { class: "row" },
      narrowed && button("Every unit against every target", focusAll),
      found.link && sharedLink(path, "A link to this question"),
    ),
  );
}

function cancel() {
  asking.abort();
  settle();
  fill(answer, html("p", { class: "row" }, "Cancelled.", button("Ask again", ask)));
}

function leaveLink() {
  linked = null;
  linkedAnswer = null;
  linkNotice.hidden = true;
}

/**
 * A quick profile is given without what the server added to it, so that it opens in the editor again.
 * @param {ArmySource} source
 * @returns {ArmySource}
 */
function asTyped(source) {
  const { rules, name, units } = source.document ?? {};
  return name === "Quick profile" ? { document: { rules, name, units } } : source;
}

/** @param {OddsQuery} asked */
function restore({ attackers, targets, question }) {
  red.restore(asTyped(attackers));
  blue.restore(asTyped(targets));
  ticked = [...question.attackers];
  target = question.target ?? "";
  spell = question.spell ?? "";
  const isCharge = question.attack === "melee" && question.charging;
  field("attack").value = question.to_the_finish ? "finish" : isCharge ? "charge" : (question.attack ?? "");
  for (const name of [...NUMBERS, ...GROUNDS]) field(name).value = question[name];
  for (const name of SWITCHES) find(`[name=${name}]`, HTMLInputElement).checked = question[name];
  for (const option of optionFields()) option.value = question.options[option.dataset.option ?? ""] ?? option.value;
}

/** @param {string} key */
async function openLink(key) {
  const [asked, found] = await Promise.all([call(`odds/${key}/question`), call(`odds/${key}`)]);
  for (const name of ["red-text", "blue-text"]) field(name).value = settings[name] ?? "";
  restore(asked);
  // This tab's own latest question comes back as it was typed: a pasted list as its text, say.
  if (key === sessionStorage.getItem(LAST_QUESTION)) restoreSettings(form, settings);
  linked = { key, asked };
  linkedAnswer = found;
  linkNotice.hidden = false;
}

/** With no link, the page is as it was left. Links from Wartable 1.0 hold their whole question. */
async function open() {
  const link = location.hash.slice(1);
  const last = sessionStorage.getItem(LAST_QUESTION);
  if (/^[0-9a-f]+$/.test(link)) return openLink(link);
  if (link) return restore(JSON.parse(decodeURIComponent(link)));
  const namesAnArmy = new URLSearchParams(location.search).size > 1;
  if (last && !namesAnArmy)
    await call(`odds/${last}/question`).then(restore, () => sessionStorage.removeItem(LAST_QUESTION));
  restoreSettings(form, settings);
}

form.addEventListener("submit", (event) => event.preventDefault());
form.addEventListener("input", ({ target: control }) => {
  const changesArmy = control instanceof Element && control.closest("[name$=-army], .paste, .quick");
  if (changesArmy) leaveLink();
  linkedAnswer = null;
  target = field("target").value;
  spell = field("spell").value;
  answer.ariaBusy = "true";
  asking.abort();
  history.replaceState(null, "", ADDRESS);
  askSoon();
});
form.addEventListener("drop", leaveLink);
find("button", HTMLElement, waiting).addEventListener("click", cancel);
find("button", HTMLElement, linkNotice).addEventListener("click", () => {
  leaveLink();
  ask();
});
addEventListener("pagehide", () => asking.abort());
addEventListener("pageshow", ({ persisted }) => persisted && ask());
addEventListener("popstate", ({ state }) => state && focus(state));
addEventListener("hashchange", () => location.reload());
try {
  await open();
} catch {
  form.before(html("p", { class: "warning" }, "That link was cut short, so the page starts afresh."));
}
for (const side of [blue, red]) side.check();
