// The set-up form: it checks each army as it is chosen or pasted, and starts the battle.

import { call, messageOf } from "../api.js";
import { dated } from "../dates.js";
import { fill, find } from "../dom.js";
import { Chooser } from "../forms/chooser.js";
import { chosenOptions, chosenSeed, field, patient, RULES } from "../forms/fields.js";
import { encoded } from "../forms/files.js";
import { LayoutEditor } from "../forms/layout.js";
import { keepUntilSent } from "../forms/memory.js";
import { inFull } from "../forms/report.js";

/** @typedef {{edition: string, packs: string[], overruled: Record<string, string>}} BattleTerms */

const SIDE_NAMES = { red: "Red", blue: "Blue" };

const form = find("#setup", HTMLFormElement);
const query = new URLSearchParams(location.search);
/** A quick start takes the usual settings, and leaves alone what the player has been setting up. */
const sent = query.has("quick") ? () => {} : keepUntilSent(form, `set-up ${RULES}`);
const stateTermsSoon = patient(stateTerms);
const [red, blue] = ["red", "blue"].map((side) => new Chooser(side, inFull, armiesChanged));
const editor = new LayoutEditor();
let termsAsked = 0;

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

/** The button stays off while the battle's page loads, so a second click starts nothing.
 * @param {() => Promise<{key: string}>} create */
async function open(create) {
  const button = find(".start", HTMLButtonElement);
  const failure = find("#failure", HTMLElement);
  const label = button.textContent;
  if (button.disabled) return;
  button.disabled = true;
  button.textContent = "Setting the table…";
  try {
    location.assign(`/battles/${(await create()).key}`);
  } catch (error) {
    button.disabled = false;
    button.textContent = label;
    failure.textContent = messageOf(error);
    failure.hidden = false;
    failure.scrollIntoView({ block: "center" });
  }
}

async function start() {
  const created = await call("battles", {
    ...(await pairing()),
    seats: [field("red-seat").value, field("blue-seat").value],
    scenario: new FormData(form).get("scenario"),
    layout: editor.layout,
    seed: chosenSeed(),
    own_dice: new FormData(form).has("own-dice"),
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
  open(start);
});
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
  const table = query.get("table");
  if (table) {
    dropFromAddress("table");
    editor.use(table).then(() => find("#layout", HTMLElement).scrollIntoView());
  }
  if (query.has("quick")) {
    dropFromAddress("quick");
    form.scrollIntoView();
    open(start);
  }
});
