// The last step of building a house rule: giving it to some of an army's units.

import { call, messageOf } from "../api.js";
import { fill, find, html, reveal } from "../dom.js";
import { field, RULES } from "../forms/fields.js";

const form = find("#giving", HTMLFormElement);
const armies = field("rule-army");
const rules = field("rule-given");
const units = find(".chips", HTMLElement, form);
const give = find("button", HTMLButtonElement, form);
const status = find("[role=status]", HTMLElement, form);
const trying = find("#trying", HTMLElement);
let asked = 0;

function source() {
  const isKept = armies.value.startsWith("kept:");
  return isKept ? { rules: RULES, kept: armies.value.slice("kept:".length) } : { rules: RULES, bundled: armies.value };
}

function ticked() {
  return [...units.querySelectorAll("input")].filter((box) => box.checked && !box.disabled).map((box) => box.value);
}

/** @param {unknown} error */
function complain(error) {
  fill(status, html("p", { class: "problem" }, messageOf(error)));
}

/** The other pages, with this army and rule chosen. @param {boolean} isGiven whether any of its units has the rule */
function offerTrials(isGiven) {
  trying.hidden = !isGiven;
  for (const link of trying.querySelectorAll("a")) {
    const { page, kind } = link.dataset;
    const question = kind ? { kind, rule: rules.value } : undefined;
    link.href = `${page}?${new URLSearchParams({ rules: RULES, red: armies.value, ...question })}`;
  }
}

async function listUnits() {
  const turn = ++asked;
  give.disabled = true;
  fill(units);
  offerTrials(false);
  try {
    /** @type {{units: Record<string, boolean>}} */
    const takers = await call("house-rules/takers", { army: source(), rule: rules.value });
    if (turn !== asked) return;
    const boxes = Object.entries(takers.units).map(([value, has]) =>
      html(
        "label",
        {},
        html("input", { type: "checkbox", value, checked: has, disabled: has }),
        ` ${value}`,
        has && " (given)",
      ),
    );
    fill(units, ...boxes, !boxes.length && html("span", { class: "faint" }, "Nobody in this army casts spells."));
    offerTrials(Object.values(takers.units).includes(true));
  } catch (error) {
    if (turn === asked) complain(error);
  }
}

/** @param {GivenRule} given @param {string[]} names */
function tell({ id, name, points, points_before, problems, from_book }, names) {
  const price = points === points_before ? "" : ` It now costs ${points} points, and was ${points_before}.`;
  const army = html("a", { href: `/armies?rules=${RULES}&army=${id}` }, name);
  fill(
    status,
    html("p", { class: "fine" }, `${rules.value} went to ${names.join(", ")}, in `, army, `.${price}`),
    ...problems.map((problem) => html("p", { class: "warning" }, `It now breaks a list rule: ${problem}`)),
    from_book && html("p", { class: "warning" }, "If you edit this army from its book, give it the rule again."),
  );
}

for (const menu of [rules, armies]) {
  menu.addEventListener("change", () => {
    fill(status);
    listUnits();
  });
}
units.addEventListener("change", () => {
  give.disabled = !ticked().length;
});
form.addEventListener("submit", async (event) => {
  event.preventDefault();
  const names = ticked();
  give.disabled = true;
  try {
    /** @type {GivenRule} */
    const given = await call("house-rules/gifts", { army: source(), rule: rules.value, units: names });
    const value = `kept:${given.id}`;
    if (![...armies.querySelectorAll("option")].some((option) => option.value === value)) {
      armies.prepend(html("option", { value }, given.name));
    }
    armies.value = value;
    tell(given, names);
    await listUnits();
    reveal(trying);
  } catch (error) {
    complain(error);
    reveal(status);
    give.disabled = false;
  }
});

/** Picks a rule that is in force, or with no name, whichever is first. @param {string} name */
export function offerToUnits(name) {
  if ([...rules.querySelectorAll("option")].some(({ value }) => value === name)) rules.value = name;
  if (rules.value) listUnits();
}
