// The home page: its quick ways to start, and the set-up form, which checks each army as it is chosen or pasted.

import { call, messageOf } from "../api.js";
import { dated } from "../dates.js";
import { fill, find, html } from "../dom.js";
import { Chooser } from "../forms/chooser.js";
import { chosenDeployment, chosenOptions, chosenSeed, field, patient, RULES } from "../forms/fields.js";
import { encoded } from "../forms/files.js";
import { LayoutEditor } from "../forms/layout.js";
import { keepUntilSent } from "../forms/memory.js";
import { inFull } from "../forms/report.js";
import { SIDE_NAMES } from "../words.js";
import { showBrief } from "./home.brief.js";
import { chooseMiniatures, isReal, realSize, realTerms, showKindOfTable, wireMiniatures } from "./home.miniatures.js";
import { drawPictures } from "./home.pictures.js";

/** @typedef {{edition: string, packs: string[], overruled: Record<string, string>}} BattleTerms */

const form = find("#setup", HTMLFormElement);
const query = new URLSearchParams(location.search);
const sent = keepUntilSent(form, `set-up ${RULES}`);
const opponent = find("#opponent", HTMLSelectElement);
const stateTermsSoon = patient(stateTerms);
const [red, blue] = ["red", "blue"].map((side) => new Chooser(side, inFull, armiesChanged));
red.face(blue);
const editor = new LayoutEditor();
const tableSize = () => (isReal() ? realSize() : (editor.layout?.size ?? null));
const showBriefSoon = patient(() => showBrief(tableSize()));
let termsAsked = 0;
let opening = false;

function armiesChanged() {
  const [one, another] = [red, blue].map((side) => side.checked?.report.points);
  const warning = find("#imbalance", HTMLElement);
  warning.hidden = !one || !another || Math.abs(one - another) <= 0.05 * Math.max(one, another);
  warning.textContent = `The armies are not even: ${one} points against ${another}.`;
  stateTermsSoon();
}

async function pairing() {
  return { red: await red.source(), blue: await blue.source(), options: chosenOptions() };
}

/** Says which edition and packs the battle will use, since the other list or an option may overrule a list's own. */
async function stateTerms() {
  const asked = ++termsAsked;
  /** @type {BattleTerms} */
  let terms = { edition: "", packs: [], overruled: {} };
  let problem = "";
  try {
    if (red.checked && blue.checked) terms = await call("terms", await pairing());
  } catch (error) {
    problem = messageOf(error);
  }
  if (asked !== termsAsked) return;
  const line = find("#terms", HTMLElement);
  line.textContent = problem || inWords(terms);
  line.className = problem || Object.keys(terms.overruled).length ? "warning" : "faint";
  for (const side of Object.keys(SIDE_NAMES)) {
    for (const notice of find(`[data-side=${side}] .report`, HTMLElement).querySelectorAll("p")) {
      if (/ played by the \S+ rules/.test(notice.textContent ?? "")) notice.hidden = side in terms.overruled;
    }
  }
}

/** @param {BattleTerms} terms */
function inWords({ edition, packs, overruled }) {
  const used = [edition && `the ${edition} rules`, packs.length && `these house rules: ${packs.join(", ")}`];
  const sentences = used.some(Boolean) ? [`This battle will use ${used.filter(Boolean).join(", and ")}.`] : [];
  for (const [side, name] of Object.entries(SIDE_NAMES)) {
    if (side in overruled)
      sentences.push(`${name}'s list is for ${overruled[side]}, but will be played by ${edition}.`);
  }
  return sentences.join(" ");
}

/**
 * Nothing else starts while the battle's page loads, so a second click makes no second battle.
 * @param {() => Promise<{key: string}>} create
 */
async function open(
  create,
  button = find(".start", HTMLButtonElement),
  failure = find("#failure", HTMLElement),
  waiting = "Setting the table…",
) {
  if (opening) return;
  const label = button.textContent;
  opening = true;
  failure.hidden = true;
  button.disabled = true;
  button.textContent = waiting;
  try {
    location.assign(`/battles/${(await create()).key}`);
  } catch (error) {
    opening = false;
    button.disabled = false;
    button.textContent = label;
    failure.textContent = messageOf(error);
    failure.hidden = false;
    failure.scrollIntoView({ block: "center" });
  }
}

/** Opens the section that holds an invalid field, and says beside it what is wrong. @param {HTMLInputElement} invalid */
function explainInvalid(invalid) {
  invalid.closest("details")?.setAttribute("open", "");
  const name = invalid.closest("label")?.firstChild?.textContent?.trim() ?? invalid.name;
  const note = html("p", { class: "problem invalid", role: "alert" }, `${name}: ${invalid.validationMessage}`);
  (invalid.closest(".row, .options, .fields") ?? invalid).after(note);
  invalid.focus();
  note.scrollIntoView({ block: "center" });
}

function clearInvalid() {
  form.querySelector(".invalid")?.remove();
}

async function start() {
  const created = await call("battles", {
    ...(await pairing()),
    seats: [field("red-seat").value, field("blue-seat").value],
    scenario: new FormData(form).get("scenario"),
    deployment: chosenDeployment(),
    layout: editor.layout,
    seed: chosenSeed(),
    own_dice: new FormData(form).has("own-dice"),
    ...(isReal() && realTerms()),
  });
  sent();
  return created;
}

/** A link asks for some things only once, and not again on a reload or Back. @param {string} name */
function dropFromAddress(name) {
  query.delete(name);
  history.replaceState(null, "", `?${query}`);
}

form.addEventListener("submit", (event) => {
  event.preventDefault();
  clearInvalid();
  const invalid = form.querySelector("input:invalid");
  const seats = [field("red-seat").value, field("blue-seat").value];
  // With nobody to ask, the whole battle is fought before its page opens.
  const thinks = seats.includes("strategist") && !seats.includes("human");
  if (invalid instanceof HTMLInputElement) explainInvalid(invalid);
  else if (thinks) open(start, undefined, undefined, "The strategist is thinking…");
  else open(start);
});
form.addEventListener("input", clearInvalid);
for (const part of ["#mission", "#layout", "#played", "#real-table"])
  find(part, HTMLElement).addEventListener("change", showBriefSoon);
for (const card of document.querySelectorAll(".boxes .sheet")) {
  for (const button of card.querySelectorAll("button")) {
    const { quick, guided } = button.dataset;
    const create = () =>
      guided
        ? call("first-battles", { rules: guided })
        : call("quick-starts", { rules: quick, opponent: opponent.value });
    button.addEventListener("click", () => open(create, button, find(".problem", HTMLElement, card)));
  }
}
opponent.value = localStorage.getItem("quick opponent") ?? opponent.value;
opponent.addEventListener("change", () => localStorage.setItem("quick opponent", opponent.value));
drawPictures();
wireMiniatures();
find(".options", HTMLElement).addEventListener("change", stateTermsSoon);
const upload = find("#upload", HTMLInputElement);
upload.addEventListener("change", async () => {
  const [file] = upload.files ?? [];
  if (file) await open(async () => call("saves", { file: await encoded(file) }));
  upload.value = "";
});
for (const place of document.querySelectorAll("[data-time]")) {
  fill(place, dated(Number(place.getAttribute("data-time"))));
}

addEventListener("pageshow", ({ persisted }) => {
  // A page that the browser kept whole would list the battles as they were.
  if (persisted) return location.reload();
  for (const side of [red, blue]) side.check();
  const wanted = query.get("scenario");
  if (wanted) {
    dropFromAddress("scenario");
    [...find(".scenarios", HTMLElement).querySelectorAll("input")].find(({ value }) => value === wanted)?.click();
  }
  if (query.has("miniatures")) {
    dropFromAddress("miniatures");
    chooseMiniatures();
    form.scrollIntoView();
  }
  showKindOfTable();
  showBrief(tableSize());
  const table = query.get("table");
  if (table) {
    dropFromAddress("table");
    editor.use(table).then(() => find("#layout", HTMLElement).scrollIntoView());
  }
  if (query.has("quick")) {
    dropFromAddress("quick");
    find(`[data-quick="${RULES}"]`, HTMLElement).click();
  }
});
