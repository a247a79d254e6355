// The Odds page. The question is kept in the address, so that a link asks it again.

import { call, messageOf, ServerError } from "../api.js";
import { fill, find, html } from "../dom.js";
import { Chooser } from "../forms/chooser.js";
import { chosenOptions, field, offer, optionFields, patient } from "../forms/fields.js";
import { remarks } from "../forms/report.js";
import { detail, grid } from "../panels/answers.js";
import { ruleTexts } from "../panels/rules.js";

const SWITCHES = ["charging", "moved", "cover", "with_hero"];
const NUMBERS = ["distance", "attacker_lost", "target_lost"];

const form = find("#question", HTMLFormElement);
const answer = find("#answer", HTMLElement);
const attackers = find("#attackers", HTMLElement);
const askSoon = patient(ask);
const [red, blue] = ["red", "blue"].map(
  (side) => new Chooser(side, (report) => remarks({ ...report, problems: [] }), offerUnits),
);
/** @type {string[]} In the order in which they were ticked. */
let ticked = [];
let [target, spell, asked] = ["", "", 0];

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
    attack: attack === "finish" ? "melee" : attack || null,
    to_the_finish: attack === "finish",
    spell: (attack === "cast" && field("spell").value) || null,
    options: chosenOptions(),
    ...Object.fromEntries(NUMBERS.map((name) => [name, Number(field(name).value)])),
    ...Object.fromEntries(SWITCHES.map((name) => [name, new FormData(form).has(name)])),
  };
}

/** @param {Cell} cell */
function focusOn(cell) {
  [ticked, target] = [ticked.length ? ticked : [cell.attacker], cell.target];
  offerUnits();
}

async function ask() {
  const turn = ++asked;
  find("#spell", HTMLElement).hidden = field("attack").value !== "cast";
  try {
    if (!red.checked || !blue.checked) throw new ServerError("Choose two armies.", 400);
    const wrong = form.querySelector("input:invalid");
    if (wrong instanceof HTMLInputElement) {
      throw new ServerError(`${wrong.labels?.[0]?.textContent?.trim()}: ${wrong.validationMessage}`, 400);
    }
    const query = { attackers: await red.source(), targets: await blue.source(), question: question() };
    history.replaceState(null, "", `#${encodeURIComponent(JSON.stringify(query))}`);
    /** @type {{results: Cell[], refusals: string[]}} */
    const { results, refusals } = await call("odds", query);
    if (turn !== asked) return;
    fill(
      answer,
      ...(results.length === 1 ? detail(results[0]) : grid(results, focusOn)),
      ...refusals.map((refusal) => html("p", { class: "faint" }, refusal)),
      html(
        "div",
        { class: "row" },
        (ticked.length > 0 || target) &&
          html("button", { type: "button", onclick: focusAll }, "Every unit against every target"),
        html("a", { href: location.href }, "A link to this question"),
      ),
    );
  } catch (error) {
    if (turn === asked) fill(answer, html("p", { class: "problem" }, messageOf(error)));
  }
  if (turn === asked) answer.ariaBusy = "false";
}

function focusAll() {
  [ticked, target] = [[], ""];
  offerUnits();
}

/** @param {{attackers: ArmySource, targets: ArmySource, question: Table}} query */
function restore({ attackers, targets, question }) {
  red.restore(attackers);
  blue.restore(targets);
  [ticked, target, spell] = [[...question.attackers], question.target ?? "", question.spell ?? ""];
  field("attack").value = question.to_the_finish ? "finish" : (question.attack ?? "");
  for (const name of NUMBERS) field(name).value = question[name];
  for (const name of SWITCHES) find(`[name=${name}]`, HTMLInputElement).checked = question[name];
  for (const option of optionFields()) option.value = question.options[option.dataset.option ?? ""] ?? option.value;
}

form.addEventListener("submit", (event) => event.preventDefault());
form.addEventListener("input", () => {
  [target, spell] = [field("target").value, field("spell").value];
  answer.ariaBusy = "true";
  askSoon();
});
addEventListener("hashchange", () => location.reload());
try {
  if (location.hash) restore(JSON.parse(decodeURIComponent(location.hash.slice(1))));
} catch {
  form.before(html("p", { class: "warning" }, "That link was cut short, so the page starts afresh."));
}
await Promise.all([blue.check(), red.check()]);
