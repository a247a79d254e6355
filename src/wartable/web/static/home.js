// The set-up form: it checks each army as it is chosen or pasted, and starts the battle.

import { call, messageOf } from "./api.js";
import { fill, find, html } from "./dom.js";
import { card } from "./panels/card.js";
import { useRulesOf } from "./panels/rules.js";

const TYPING_PAUSE = 250;
const form = find("#setup", HTMLFormElement);

/** @type {Record<Side, number | null>} */
const points = { red: null, blue: null };

/**
 * @param {Side} side
 * @param {number | null} cost
 */
function weigh(side, cost) {
  points[side] = cost;
  const { red, blue } = points;
  const warning = find("#imbalance", HTMLElement);
  warning.hidden = !red || !blue || Math.abs(red - blue) <= 0.05 * Math.max(red, blue);
  warning.textContent = `The armies are not even: ${red} points against ${blue}.`;
}

/** @param {ArmyReport} report */
function describe(report) {
  const size = [
    report.points && `${report.points} points`,
    `${report.models} models`,
    report.activations < report.models && `${report.activations} units`,
  ];
  return [
    html("p", {}, html("strong", {}, report.name), `: ${size.filter(Boolean).join(", ")}`),
    ...report.problems.map((problem) => html("p", { class: "problem" }, problem)),
    report.unmodelled.length > 0 &&
      html("p", { class: "warning" }, `Not modelled, so they will do nothing: ${report.unmodelled.join(", ")}.`),
    ...report.notices.map((notice) => html("p", { class: "faint" }, notice)),
    ...report.units.map((unit) => {
      const title = `${unit.models > 1 ? `${unit.models} ` : ""}${unit.name}${unit.joins ? `, with ${unit.joins}` : ""}`;
      const price = unit.points !== null && html("span", {}, String(unit.points));
      return html("details", {}, html("summary", {}, title, price), card(unit.card));
    }),
  ];
}

/**
 * Wires up one side's panel, and returns a function that gives its army.
 * @param {Side} side
 */
function armyPanel(side) {
  const panel = find(`[data-side=${side}]`, HTMLElement);
  const choice = find(`[name=${side}-army]`, HTMLSelectElement);
  const text = find("textarea", HTMLTextAreaElement, panel);
  const report = find(".report", HTMLElement, panel);
  const source = () => (choice.value ? { bundled: choice.value } : { text: text.value });
  let latest = 0;
  let timer = 0;

  async function check() {
    const turn = ++latest;
    find(".paste", HTMLElement, panel).hidden = choice.value !== "";
    if (!choice.value && !text.value.trim()) return fill(report);
    try {
      const found = await call("armies/check", source());
      useRulesOf(found.rules);
      if (turn !== latest) return;
      fill(report, ...describe(found));
      weigh(side, found.points);
    } catch (error) {
      if (turn === latest) fill(report, html("p", { class: "problem" }, messageOf(error)));
    }
  }

  choice.addEventListener("change", () => check().then(() => choice.value || text.focus()));
  text.addEventListener("input", () => {
    clearTimeout(timer);
    timer = setTimeout(check, TYPING_PAUSE);
  });
  // A browser may refill the form after the script has run.
  addEventListener("pageshow", check);
  return source;
}

const red = armyPanel("red");
const blue = armyPanel("blue");

form.addEventListener("submit", async (event) => {
  event.preventDefault();
  const fields = new FormData(form);
  const button = find(".start", HTMLButtonElement);
  const failure = find("#failure", HTMLElement);
  const label = button.textContent;
  const options = [...form.querySelectorAll("select"), ...form.querySelectorAll("input")].filter(
    (field) => field.dataset.option,
  );
  button.disabled = true;
  button.textContent = "Setting the table…";
  try {
    const { id } = await call("battles", {
      red: red(),
      blue: blue(),
      seats: [fields.get("red-seat"), fields.get("blue-seat")],
      scenario: fields.get("scenario"),
      options: Object.fromEntries(options.map((field) => [field.dataset.option, field.value])),
      seed: fields.get("seed") ? Number(fields.get("seed")) : null,
    });
    location.assign(`/battles/${id}`);
  } catch (error) {
    failure.textContent = messageOf(error);
    failure.hidden = false;
    failure.scrollIntoView({ block: "center" });
  } finally {
    button.disabled = false;
    button.textContent = label;
  }
});
