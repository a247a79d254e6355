// The questions under one heading of a card, each already set to its usual answer.

import { html } from "../dom.js";
import { measured } from "../lengths.js";
import { chip, inWords, oneOf, shownIf, someOf, switchRow, together } from "./controls.js";

const MOST_ROWS = 2;
const MOST_UNFOLDED = 6;

/** @typedef {Answering & {question: TableQuestion, applies: () => boolean}} Asking */

/** Whether it asks which of one unit's models something is true of. @param {TableQuestion} question */
const isAboutModels = ({ form, unit, options }) => form === "some" && options.every((option) => option.unit === unit);

/** Whether one tap can turn it from yes to no. @param {Asking} asking */
const isSwitch = ({ question }) => question.form === "yes" || isAboutModels(question);

/** @param {TableQuestion} question */
const everything = ({ form, options, most }) =>
  form === "yes" ? [1] : options.slice(0, most ?? undefined).map(({ value }) => value);

/** @param {Asking} asking @param {Control} control */
function named({ question }, control) {
  control.element.dataset.question = question.name;
  return control;
}

/** No or Yes; or None, Some or All of a unit's models. @param {Asking} asking */
function switched(asking) {
  const { question } = asking;
  const all = everything(question);
  let isCounting = false;
  const isPart = () => isCounting || (asking.get().length > 0 && asking.get().length < all.length);
  /** @param {string} label @param {number[]} value */
  function end(label, value) {
    function press() {
      isCounting = false;
      asking.set(value);
    }
    return chip(label, () => !isPart() && asking.get().length === value.length, press);
  }
  if (all.length < 2) return switchRow(question.label, [end("No", []), end("Yes", all)]);
  const some = chip("Some", isPart, () => {
    isCounting = true;
    asking.set(asking.get());
  });
  const row = switchRow(question.label, [end("None", []), some, end("All", all)]);
  return together("question", [row, shownIf(someOf(question.options, asking, question.most), isPart)]);
}

/** Many switches show as a chip each. One that has been tapped also gets its row, to count its models by.
 * @param {Asking[]} askings */
function asChips(askings) {
  const tapped = new Set();
  const chips = askings.map((asking) => {
    const isOn = () => asking.get().length > 0;
    function press() {
      tapped.add(asking);
      asking.set(isOn() ? [] : everything(asking.question));
    }
    return named(asking, shownIf(chip(asking.question.label, isOn, press, asking.question.side), asking.applies));
  });
  const rows = askings
    .filter(({ question }) => question.options.length > 1)
    .map((asking) =>
      named(
        asking,
        shownIf(switched(asking), () => tapped.has(asking) && asking.applies()),
      ),
    );
  return [together("chips", chips), ...rows];
}

/** A pick from a list. A long one, or one of several, is folded away under its answer. @param {Asking} asking */
function picked(asking) {
  const { form, label, options, most, usual } = asking.question;
  const chips = form === "one" ? oneOf(options, asking) : someOf(options, asking, most);
  const isLone = form === "some" && !label;
  const list = isLone ? together("question", [chips, shortcuts(asking)]) : chips;
  if (!label && (options.length <= MOST_UNFOLDED || (isLone && usual.length < options.length))) return list;
  const answer = html("b");
  const fold = html("details", { class: "fold" }, html("summary", {}, html("span", {}, label), answer), list.element);
  function refresh() {
    const isAll = isLone && asking.get().length === options.length;
    answer.textContent = isAll ? `All ${options.length}` : inWords(options, asking.get()) || "Nobody";
    answer.classList.toggle("faint", asking.get().length === 0);
    list.refresh();
  }
  return { element: fold, refresh };
}

/** @param {Asking} asking */
function shortcuts(asking) {
  const { options, most } = asking.question;
  const isLimited = most !== null && most < options.length;
  const tally = html("small");
  /** @param {string} label @param {number[]} value */
  const shortcut = (label, value) => html("button", { type: "button", onclick: () => asking.set(value) }, label);
  const buttons = [shortcut("Nobody", []), !isLimited && shortcut("All", everything(asking.question))];
  function refresh() {
    tally.textContent = `${asking.get().length} of ${isLimited ? `at most ${most}` : options.length}`;
  }
  return { element: html("div", { class: "shortcuts", hidden: options.length < 3 }, tally, ...buttons), refresh };
}

/** Whether a heading has too many switches to give each a row. @param {Asking[]} askings */
export const areMany = (askings) =>
  askings.filter((each) => isSwitch(each) && !each.question.related).length > MOST_ROWS;

/** @param {string} heading @param {Asking[]} askings */
export function questionGroup(heading, askings) {
  const switches = askings.filter(isSwitch);
  const chipped = switches.filter(({ question }) => areMany(askings) || question.related);
  const rows = askings
    .filter((asking) => !chipped.includes(asking))
    .map((asking) => named(asking, shownIf(isSwitch(asking) ? switched(asking) : picked(asking), asking.applies)));
  const controls = [...rows, ...(chipped.length ? asChips(chipped) : [])];
  const title = html("h3", {}, measured(heading));
  const group = together("questions", controls, title);
  // A lone switch has its heading beside it, which saves a line.
  if (askings.length === 1 && switches.length === 1) group.element.querySelector(".entry > span")?.prepend(title);
  return shownIf(group, () => askings.some(({ applies }) => applies()));
}
