// The Simulate page: starts a run, shows its findings as they grow, and lists the runs that are kept.

import { call, messageOf, newId, ServerError } from "../api.js";
import { button, fill, find, html, reveal } from "../dom.js";
import { Chooser } from "../forms/chooser.js";
import { chosenDeployment, chosenOptions, chosenSeed, field, offer, RULES } from "../forms/fields.js";
import { chosenFoes, chosenMissions } from "../forms/gauntlet.js";
import { remember, restore } from "../forms/memory.js";
import { headline, remarks } from "../forms/report.js";
import { Pace } from "../pace.js";
import { sharedLink } from "../panels/sharing.js";
import { showResult } from "./simulate.result.js";

const POLL = 500;
const LISTED = 12;
/** @type {Partial<Record<RunState, string>>} */
const STATES = { waiting: "Waiting its turn", running: "Running" };

const form = find("#study", HTMLFormElement);
const afterwards = find("#afterwards", HTMLFormElement);
const findings = find("#findings", HTMLElement);
const progress = find("progress", HTMLProgressElement);
const stop = find("#stop", HTMLButtonElement);
const going = find("#going", HTMLElement);
const cautions = find("#cautions", HTMLElement);
const checking = find("#checking", HTMLElement);
const kept = find("#runs", HTMLElement);
const failure = find("#failure", HTMLElement);
const [red, blue, other] = ["red", "blue", "other"].map(
  (side) => new Chooser(side, (report) => [headline(report), ...remarks(report)], offerUnits),
);
red.face(blue);
const settings = remember(form);
let run = "";
/** The id of the run that the form would start. Pressing again starts no other, until that one ends. */
let next = newId();
/** Likewise, the id of the battle that Watch it would open. */
let nextBattle = newId();
/** The id of the run that is being checked now. */
let checked = "";
let listTimer = 0;
let pace = new Pace();

function forgetBattle() {
  nextBattle = newId();
  find("#unwatched", HTMLElement).textContent = "";
}

function offerUnits() {
  const names = red.checked?.report.units.map(({ name }) => name) ?? [];
  offer(field("unit"), names, "", field("unit").value || settings.unit);
}

/** @param {Record<string, string>} wanted */
function offerValues(wanted = {}) {
  const option = find("[name=vary]", HTMLSelectElement).selectedOptions[0]?.dataset ?? {};
  const values = option.values?.split(",") ?? [];
  offer(field("first"), values, "", wanted.first ?? values.at(-2));
  offer(field("second"), values, "", wanted.second ?? values.at(-1));
  field("first-typed").value = wanted["first-typed"] ?? values[0] ?? "";
  for (const name of ["first", "second"]) {
    field(name).hidden = "numeric" in option;
    field(`${name}-typed`).hidden = !("numeric" in option);
  }
  find("#about-option", HTMLElement).textContent = option.text ?? "";
}

/** The option, and its two values. Those of an option that takes any number are typed. */
function varied() {
  const values = ["first", "second"].map((name) => field(field(name).hidden ? `${name}-typed` : name).value.trim());
  if (values.includes("")) throw new ServerError(`Give ${field("vary").value} two values, in From and To.`, 400);
  return [field("vary").value, ...values];
}

function suggestBattles() {
  field("battles").value = find("[name=kind]", HTMLSelectElement).selectedOptions[0].dataset.battles ?? "200";
}

/** Another page may link to a question, with the rule that it is about. */
function takeLinkedQuestion() {
  const { kind, rule = "" } = Object.fromEntries(new URLSearchParams(location.search));
  if (!kind) return;
  restore(form, { kind, rule });
  if (kind !== settings.kind) suggestBattles();
}

function showKind() {
  for (const part of form.querySelectorAll("[data-kind]")) {
    part.toggleAttribute("hidden", !part.getAttribute("data-kind")?.split(" ").includes(field("kind").value));
    if (part instanceof HTMLFieldSetElement) part.disabled = part.hasAttribute("hidden");
  }
  for (const part of form.querySelectorAll("[data-unless]")) {
    part.toggleAttribute("hidden", part.getAttribute("data-unless") === field("kind").value);
  }
  field("points").toggleAttribute("disabled", field("kind").value !== "balance");
  if (field("kind").value === "versions") other.check();
}

/** @param {() => Promise<unknown>} action */
async function attempt(action) {
  failure.textContent = "";
  try {
    await action();
  } catch (error) {
    failure.textContent = messageOf(error);
    going.hidden = true;
    reveal(failure);
  }
}

/** @param {ListedRun} listed */
function entry({ id, name, summary, created, state }) {
  const date = new Date(1000 * created).toLocaleString([], { dateStyle: "medium", timeStyle: "short" });
  return html(
    "li",
    { "aria-current": id === run && "true" },
    html("a", { href: `/runs/${id}` }, name),
    html("small", {}, [STATES[state], date].filter(Boolean).join(" · ")),
    html("p", { class: "faint" }, summary),
  );
}

async function list() {
  /** @type {ListedRun[]} */
  const runs = await call(`runs?rules=${RULES}`);
  kept.hidden = runs.length === 0;
  const entries = html("ul", {}, ...runs.slice(0, LISTED).map(entry));
  const shown = find("ul", HTMLElement, kept);
  if (!shown.isEqualNode(entries)) shown.replaceWith(entries);
  clearTimeout(listTimer);
  if (runs.some(({ state }) => STATES[state])) listTimer = setTimeout(() => list().catch(messageOf), 4 * POLL);
}

/** @param {RunProgress} found */
function show({ name, state, done, asked, finished, error, sheet, is_comparison, is_gauntlet, is_improvement }) {
  progress.max = asked;
  progress.value = done;
  going.hidden = finished;
  afterwards.hidden = !finished;
  find("#title", HTMLElement).textContent = name;
  find("#state", HTMLElement).textContent = state === "running" ? `${done} of ${asked}` : (STATES[state] ?? "");
  find("#left", HTMLElement).textContent = state === "running" ? pace.timeLeft(done, asked) : "";
  find("#second", HTMLElement).hidden = !is_comparison;
  find("#colours", HTMLElement).hidden = is_gauntlet;
  find("#turns", HTMLElement).hidden = !is_gauntlet || is_improvement;
  find("#of-check", HTMLElement).hidden = !is_improvement;
  field("number").setAttribute("aria-describedby", is_improvement ? "of-check" : is_gauntlet ? "turns" : "colours");
  stop.textContent = done ? "Stop here" : "Cancel";
  if (error) failure.textContent = error;
  // The server has escaped every name in it.
  const parts = done || finished ? new DOMParser().parseFromString(sheet, "text/html").body.childNodes : [];
  fill(findings, ...parts);
}

const pause = () => new Promise((resolve) => setTimeout(resolve, POLL));

/**
 * A run outlives the server, so this waits for one that has stopped.
 * @param {string} id
 * @returns {Promise<RunProgress>}
 */
async function progressOf(id) {
  for (;;) {
    try {
      return await call(`runs/${id}`);
    } catch (error) {
      if (!(error instanceof ServerError && error.status === 0)) throw error;
      find("#state", HTMLElement).textContent = "Wartable is not answering. Start it again, and the run goes on.";
      await pause();
    }
  }
}

/** @param {string} id */
async function watch(id) {
  if (run === id) return;
  run = id;
  pace = new Pace();
  forgetBattle();
  for (const link of afterwards.querySelectorAll("a")) link.href = `/api/runs/${id}/${link.dataset.file}`;
  try {
    for (let first = true; run === id; first = false) {
      const found = await progressOf(id);
      if (run !== id) return;
      show(found);
      showResult(id, found, () => goOn(id));
      if (first) {
        history.replaceState(null, "", `/runs/${id}`);
        fill(find("#link", HTMLElement), sharedLink(`/runs/${id}`, "A link to this run"));
        find("#title", HTMLElement).scrollIntoView({ block: "center" });
      }
      if (found.finished && next === id) next = newId();
      if (first || found.finished) await list().catch(messageOf);
      if (found.finished) return;
      await pause();
    }
  } catch (error) {
    run = "";
    throw error;
  }
}

/** @param {string} id */
async function goOn(id) {
  await call(`runs/${id}/go-on`, {});
  if (run !== id) return;
  run = "";
  attempt(() => watch(id));
}

/** The chosen army book's id, on a page that offers any. @param {string} kind */
function chosenBook(kind) {
  return String(new FormData(form).get(`${kind}-book`) ?? "");
}

/** BLUE is the first of the field. @param {string} kind */
async function gauntlet(kind) {
  const [first, ...more_foes] = await chosenFoes(form, red, blue);
  const missions = chosenMissions(form);
  return {
    blue: first,
    scenario: missions[0],
    gauntlet: {
      more_foes,
      missions,
      other: kind === "versions" ? await other.source() : null,
      improve: kind === "improve",
      book: chosenBook(kind),
    },
  };
}

function balanceRequest() {
  return {
    id: next,
    rules: RULES,
    battles: Number(field("battles").value),
    points: field("points").value ? Number(field("points").value) : null,
    book: chosenBook("balance"),
    suspects: new FormData(form).getAll("suspect").map((kept) => ({ kept })),
    bot: field("balance-bot").value,
    scenario: field("scenario").value,
    deployment: chosenDeployment(),
    options: chosenOptions(),
    seed: chosenSeed(),
  };
}

async function request() {
  const kind = field("kind").value;
  return {
    id: next,
    red: await red.source(),
    battles: Number(field("battles").value),
    bots: [field("red-bot").value, field("blue-bot").value],
    scenario: field("scenario").value,
    deployment: chosenDeployment(),
    options: chosenOptions(),
    seed: chosenSeed(),
    vary: kind === "option" ? varied() : null,
    vary_pack: kind === "pack" ? field("pack").value : null,
    unit: kind === "price" ? field("unit").value : null,
    rule: kind === "rule" ? field("rule").value : null,
    refit: new FormData(form).has("refit") || null,
    ...(["gauntlet", "versions", "improve"].includes(kind) ? await gauntlet(kind) : { blue: await blue.source() }),
  };
}

/** @param {object} wanted */
async function start(wanted, route = "runs") {
  const { id } = await call(route, wanted);
  fill(cautions);
  await watch(id);
}

/** @param {{id: string}} wanted @returns {Promise<string[]>} */
async function cautionsOf(wanted) {
  checked = wanted.id;
  checking.hidden = false;
  try {
    return (await call("runs/check", wanted)).cautions;
  } finally {
    if (checked === wanted.id) checked = "";
    checking.hidden = !checked;
  }
}

/** A comparison that cannot show anything, or that leaves an army illegal, waits for a second word. */
async function propose() {
  if (field("kind").value === "balance") return start(balanceRequest(), "runs/balance");
  const wanted = await request();
  if (checked === wanted.id) return;
  const found = wanted.vary || wanted.vary_pack || "gauntlet" in wanted ? await cautionsOf(wanted) : [];
  if (wanted.id !== next) return; // the form was changed meanwhile
  if (found.length === 0) return start(wanted);
  fill(
    cautions,
    ...found.map((caution) => html("p", { class: "warning" }, caution)),
    button("Fight them anyway", () => attempt(() => start(wanted))),
  );
  reveal(cautions);
}

form.addEventListener("input", () => {
  next = newId();
  fill(cautions);
});
form.addEventListener("submit", (event) => {
  event.preventDefault();
  attempt(propose);
});
afterwards.addEventListener("submit", async (event) => {
  event.preventDefault();
  const second = new FormData(afterwards).has("changed");
  const battle = { id: nextBattle, number: Number(field("number").value), second };
  try {
    location.assign(`/battles/${(await call(`runs/${run}/battles`, battle)).key}`);
  } catch (error) {
    find("#unwatched", HTMLElement).textContent = messageOf(error);
  }
});
afterwards.addEventListener("input", forgetBattle);
addEventListener("pageshow", forgetBattle);
stop.addEventListener("click", () => attempt(() => call(`runs/${run}/stop`, {})));
field("vary").addEventListener("change", () => offerValues());
field("kind").addEventListener("change", () => {
  suggestBattles();
  showKind();
});
restore(form, settings);
takeLinkedQuestion();
offerValues(settings);
showKind();
for (const side of [red, blue]) side.check();
if (/^#\w+$/.test(location.hash)) attempt(() => watch(location.hash.slice(1)));
list().catch(messageOf);
