// The set-up form: it checks each army as it is chosen or pasted, and starts the battle.

import { call, messageOf } from "../api.js";
import { find } from "../dom.js";
import { Chooser } from "../forms/chooser.js";
import { chosenOptions, chosenSeed, field } from "../forms/fields.js";
import { encoded } from "../forms/files.js";
import { layoutEditor } from "../forms/layout.js";
import { inFull } from "../forms/report.js";

const form = find("#setup", HTMLFormElement);
const [red, blue] = ["red", "blue"].map((side) => new Chooser(side, inFull, weigh));
const scenario = () => new FormData(form).get("scenario");
const layout = layoutEditor(scenario);

function weigh() {
  const [one, another] = [red, blue].map((side) => side.checked?.report.points);
  const warning = find("#imbalance", HTMLElement);
  warning.hidden = !one || !another || Math.abs(one - another) <= 0.05 * Math.max(one, another);
  warning.textContent = `The armies are not even: ${one} points against ${another}.`;
}

/** @param {() => Promise<{key: string}>} create */
async function open(create) {
  const button = find(".start", HTMLButtonElement);
  const failure = find("#failure", HTMLElement);
  const label = button.textContent;
  button.disabled = true;
  button.textContent = "Setting the table…";
  try {
    location.assign(`/battles/${(await create()).key}`);
  } catch (error) {
    failure.textContent = messageOf(error);
    failure.hidden = false;
    failure.scrollIntoView({ block: "center" });
  } finally {
    button.disabled = false;
    button.textContent = label;
  }
}

async function start() {
  return call("battles", {
    red: await red.source(),
    blue: await blue.source(),
    seats: [field("red-seat").value, field("blue-seat").value],
    scenario: scenario(),
    layout: layout(),
    options: chosenOptions(),
    seed: chosenSeed(),
    own_dice: new FormData(form).has("own-dice"),
  });
}

form.addEventListener("submit", (event) => {
  event.preventDefault();
  open(start);
});
const upload = find("#upload", HTMLInputElement);
upload.addEventListener("change", () => {
  const [file] = upload.files ?? [];
  if (file) open(async () => call("saves", { file: await encoded(file) }));
});

// A browser may refill the form after the script has run.
addEventListener("pageshow", () => {
  for (const side of [red, blue]) side.check();
  if (!new URLSearchParams(location.search).has("quick")) return;
  history.replaceState(null, "", location.search.replace("&quick", ""));
  form.scrollIntoView();
  open(start);
});
