// The Simulate page: starts a run, and shows its findings as they grow.

import { call, messageOf } from "../api.js";
import { fill, find } from "../dom.js";
import { Chooser } from "../forms/chooser.js";
import { chosenOptions, chosenSeed, field, offer } from "../forms/fields.js";
import { remember, restore } from "../forms/memory.js";
import { headline, remarks } from "../forms/report.js";

const POLL = 500;
const form = find("#study", HTMLFormElement);
const afterwards = find("#afterwards", HTMLFormElement);
const findings = find("#findings", HTMLElement);
const progress = find("progress", HTMLProgressElement);
const stop = find("#stop", HTMLButtonElement);
const failure = find("#failure", HTMLElement);
const [red, blue] = ["red", "blue"].map(
  (side) => new Chooser(side, (report) => [headline(report), ...remarks(report)], offerUnits),
);
const settings = remember(form);
let run = "";

function offerUnits() {
  const names = red.checked?.report.units.map(({ name }) => name) ?? [];
  offer(field("unit"), names, "", field("unit").value || settings.unit);
}

/** @param {Record<string, string>} wanted */
function offerValues(wanted = {}) {
  const values = find("[name=vary]", HTMLSelectElement).selectedOptions[0]?.dataset.values?.split(",") ?? [];
  offer(field("first"), values, "", wanted.first ?? values.at(-2));
  offer(field("second"), values, "", wanted.second ?? values.at(-1));
}

function showKind() {
  for (const label of form.querySelectorAll("label")) {
    if (label.dataset.kind) label.hidden = label.dataset.kind !== field("kind").value;
  }
}

/** @param {() => Promise<unknown>} action */
async function attempt(action) {
  failure.textContent = "";
  try {
    await action();
  } catch (error) {
    failure.textContent = messageOf(error);
    progress.hidden = stop.hidden = true;
  }
}

/** @param {string} id */
async function watch(id) {
  run = id;
  history.replaceState(null, "", `#${id}`);
  for (const link of afterwards.querySelectorAll("a")) link.href = `/api/runs/${id}/${link.dataset.file}`;
  while (run === id) {
    const { done, asked, finished, error, sheet, is_comparison } = await call(`runs/${id}`);
    if (run !== id) return;
    [progress.max, progress.value] = [asked, done];
    progress.hidden = stop.hidden = finished;
    afterwards.hidden = !finished;
    find("#second", HTMLElement).hidden = !is_comparison;
    failure.textContent = error;
    // The server has escaped every name in it.
    const parts = done || finished ? new DOMParser().parseFromString(sheet, "text/html").body.childNodes : [];
    fill(findings, ...parts);
    if (finished) return;
    await new Promise((resolve) => setTimeout(resolve, POLL));
  }
}

async function start() {
  const kind = field("kind").value;
  const { id } = await call("runs", {
    red: await red.source(),
    blue: await blue.source(),
    battles: Number(field("battles").value),
    bots: [field("red-bot").value, field("blue-bot").value],
    scenario: field("scenario").value,
    options: chosenOptions(),
    seed: chosenSeed(),
    vary: kind === "option" ? ["vary", "first", "second"].map((name) => field(name).value) : null,
    vary_pack: kind === "pack" ? field("pack").value : null,
    unit: kind === "price" ? field("unit").value : null,
  });
  await watch(id);
}

form.addEventListener("submit", (event) => {
  event.preventDefault();
  attempt(start);
});
afterwards.addEventListener("submit", (event) => {
  event.preventDefault();
  const battle = { number: Number(field("number").value), second: new FormData(afterwards).has("changed") };
  attempt(async () => location.assign(`/battles/${(await call(`runs/${run}/battles`, battle)).key}`));
});
stop.addEventListener("click", () => attempt(() => call(`runs/${run}/stop`, {})));
field("vary").addEventListener("change", () => offerValues());
field("kind").addEventListener("change", () => {
  field("battles").value = find("[name=kind]", HTMLSelectElement).selectedOptions[0].dataset.battles ?? "200";
  showKind();
});
restore(form, settings);
offerValues(settings);
showKind();
for (const side of [red, blue]) side.check();
if (/^#\w+$/.test(location.hash)) attempt(() => watch(location.hash.slice(1)));
