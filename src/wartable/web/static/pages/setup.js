// The set-up form, which checks each army as it is chosen or pasted.

import { call, messageOf } from "../api.js";
import { find, html } from "../dom.js";
import { Chooser } from "../forms/chooser.js";
import { chosenDeployment, chosenOptions, chosenSeed, field, patient, RULES } from "../forms/fields.js";
import { LayoutEditor } from "../forms/layout.js";
import { keepUntilSent } from "../forms/memory.js";
import { inFull } from "../forms/report.js";
import { openBattle } from "../forms/starting.js";
import { SIDE_NAMES } from "../words.js";
import { showBrief } from "./setup.brief.js";
import { showFriend, wireFriend } from "./setup.friend.js";
import { isReal, realSize, realTerms, showKindOfTable, wireMiniatures } from "./setup.miniatures.js";

/** @typedef {{edition: string, packs: string[], overruled: Record<string, string>}} BattleTerms */

const form = find("#setup", HTMLFormElement);
const query = new URLSearchParams(location.search);
const sent = keepUntilSent(form, `set-up ${RULES}`);
const stateTermsSoon = patient(stateTerms);
const [red, blue] = ["red", "blue"].map((side) => new Chooser(side, inFull, armiesChanged));
red.face(blue);
const editor = new LayoutEditor();
const tableSize = () => (isReal() ? realSize() : (editor.layout?.size ?? null));
const showBriefSoon = patient(() => showBrief(tableSize()));
let termsAsked = 0;

function armiesChanged() {
  const [one, another] = [red, blue].map((side) => side.checked?.report.points);
  const warning = find("#imbalance", HTMLElement);
  warning.hidden = !one || !another || Math.abs(one - another) <= 0.05 * Math.max(one, another);
  warning.textContent = `The armies are not even: ${one} points against ${another}.`;
  showFriend(); // a file that is dropped changes the army with no event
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

/** Fills the form in for one of the home page's ways to play. @param {string} way */
function chooseWay(way) {
  find(`[name=played][value=${way === "miniatures" ? "real" : "screen"}]`, HTMLInputElement).checked = true;
  const seat = field("blue-seat");
  if (way === "friend") seat.value = "friend";
  else if (seat.value === "friend") seat.value = "tactician";
  form.dispatchEvent(new Event("change"));
}

/** Whoever came to play a friend, or with miniatures, still wants to in another game. */
function keepWayInLinks() {
  const onScreen = field("blue-seat").value === "friend" ? "friend" : "computer";
  for (const link of find("nav.games", HTMLElement).querySelectorAll("a")) {
    const address = new URL(link.href);
    address.searchParams.set("with", isReal() ? "miniatures" : onScreen);
    link.href = address.href;
  }
}

form.addEventListener("submit", (event) => {
  event.preventDefault();
  clearInvalid();
  const invalid = form.querySelector("input:invalid");
  const seats = [field("red-seat").value, field("blue-seat").value];
  // With nobody to ask, the whole battle is fought before its page opens.
  const thinks = seats.includes("strategist") && !seats.includes("human");
  const waiting = thinks ? "The strategist is thinking…" : undefined;
  if (invalid instanceof HTMLInputElement) explainInvalid(invalid);
  else openBattle(start, find(".start", HTMLButtonElement), find("#failure", HTMLElement), waiting);
});
form.addEventListener("input", clearInvalid);
for (const part of ["#mission", "#layout", "#played", "#real-table"])
  find(part, HTMLElement).addEventListener("change", showBriefSoon);

wireMiniatures();
wireFriend();
form.addEventListener("change", keepWayInLinks);
find(".options", HTMLElement).addEventListener("change", stateTermsSoon);
addEventListener("pageshow", () => {
  for (const side of [red, blue]) side.check();
  const wanted = query.get("scenario");
  if (wanted) {
    dropFromAddress("scenario");
    [...find(".scenarios", HTMLElement).querySelectorAll("input")].find(({ value }) => value === wanted)?.click();
  }
  const way = query.get("with");
  if (way) {
    dropFromAddress("with");
    chooseWay(way);
  }
  keepWayInLinks();
  showKindOfTable();
  showFriend();
  showBrief(tableSize());
  const table = query.get("table");
  if (table) {
    dropFromAddress("table");
    editor.use(table).then(() => find("#layout", HTMLElement).scrollIntoView());
  }
});
