// A card: orders to carry out on the table, and what Wartable takes to be so. One tap accepts it all.

import { button, html } from "../dom.js";
import { measured } from "../lengths.js";
import { shownIf, someOf, together } from "./controls.js";
import { areMany, questionGroup } from "./questions.js";

/** @typedef {import("./questions.js").Asking} Asking */

/** @param {number[]} one @param {number[]} another */
const areSame = (one, another) => one.length === another.length && one.every((value) => another.includes(value));

/** Its first sentence is what to do, and the rest is small print. @param {string} line */
function orderLine(line) {
  const [, first, rest] = /^(.*?\.)(?: (?=[A-Z])(.*))?$/.exec(line) ?? [line, line];
  return html("p", { class: "order" }, measured(first), rest && html("small", {}, ` ${measured(rest)}`));
}

/** @param {TableQuestion} question @param {View} view @returns {TableQuestion} */
function withSides(question, { units }) {
  const options = question.options.map((option) => ({ ...option, side: units[option.unit ?? -1]?.side }));
  return { ...question, options, side: units[question.unit ?? -1]?.side };
}

/** @param {Asking[]} askings @returns {[string, Asking[]][]} */
function byHeading(askings) {
  const headings = [...new Set(askings.map(({ question }) => question.heading))];
  return headings.map((heading) => [heading, askings.filter(({ question }) => question.heading === heading)]);
}

/** @param {Asking[]} askings */
const groups = (askings) => byHeading(askings).map(([heading, under]) => questionGroup(heading, under));

/** The computer's lone question has a button for each answer. @param {TableQuestion} question @param {(answer: Told) => void} tell */
function survey({ name, options }, tell) {
  const buttons = options.map(({ label, value }) => {
    const onclick = () => tell({ kind: "tell", answers: { [name]: [value] } });
    const attributes = { type: "button", class: "choice", "data-key": value, onclick };
    return html("button", attributes, html("strong", {}, measured(label)));
  });
  return { panel: html("div", { class: "choices" }, ...buttons) };
}

/**
 * @param {CardPrompt} prompt
 * @param {View} view
 * @param {(answer: Told) => void} tell
 * @param {() => void} goBack
 * @returns {Tool}
 */
export function cardTool({ card, topic, title }, view, tell, goBack) {
  const questions = card.questions.map((question) => withSides(question, view));
  if (topic === "survey" && questions.length === 1 && questions[0].form === "one") return survey(questions[0], tell);
  const answers = new Map(questions.map(({ name, usual }) => [name, usual]));
  /** @param {TableQuestion} question */
  const isChanged = ({ name, usual }) => !areSame(answers.get(name) ?? [], usual);

  /** @param {TableQuestion} question @returns {boolean} */
  function applies({ when, related, heading }) {
    if (related) return questions.some((other) => other.heading === heading && !other.related && isChanged(other));
    const cause = when && questions.find(({ name }) => name === when[0]);
    if (!when || !cause) return true;
    const given = answers.get(cause.name) ?? [];
    return applies(cause) && (when[1] === null ? given.length > 0 : given.includes(when[1]));
  }

  /** @type {Asking[]} */
  const askings = questions
    .filter(({ form }) => form !== "order")
    .map((question) => ({
      question,
      applies: () => applies(question),
      get: () => answers.get(question.name) ?? [],
      set: (value) => {
        answers.set(question.name, value);
        refresh();
      },
    }));
  const orders = questions.filter(({ form }) => form === "order").flatMap(({ heading }) => heading.split("\n"));
  const rare = askings.filter(({ question }) => question.rare);
  const unusual = together("unusual", groups(rare));
  const fold = html("details", { class: "rare" }, html("summary", {}, "Anything unusual?"), unusual.element);
  const body = together("tool", [
    ...groups(askings.filter(({ question }) => !question.rare)),
    shownIf({ ...unusual, element: fold }, () => rare.some((asking) => asking.applies())),
  ]);
  body.element.prepend(...orders.filter((line) => !orders[1] || line !== `${title}.`).map(orderLine));
  if (orders.length === 0 && byHeading(askings).some(([, under]) => areMany(under)))
    body.element.prepend(html("p", { class: "hint" }, "A lit name means yes. Tap it to change that."));

  // A menu's hopes were not measured, so only those that are changed are vouched for.
  const isReview = topic === "check-table";
  function send() {
    const told = questions.filter((each) => (isReview ? isChanged(each) : !each.related || applies(each)));
    const entries = told.map((each) => [each.name, applies(each) ? answers.get(each.name) : each.usual]);
    if (entries.length) tell({ kind: "tell", answers: Object.fromEntries(entries) });
    else goBack();
  }
  const confirm = button("", send, true);
  function refresh() {
    body.refresh();
    const unchanged = isReview ? "Nothing to change" : "That is right";
    confirm.textContent = orders.length ? "Done" : questions.some(isChanged) ? "That is how it stands" : unchanged;
  }
  refresh();
  return { panel: body.element, actions: [confirm] };
}

/**
 * Picking figures, by their names and wounds.
 * @param {PickPrompt} prompt
 * @param {View} view
 * @param {(answer: Picked) => void} give
 * @returns {Tool}
 */
export function figuresTool({ figures, count, suggested, casualties }, view, give) {
  let picked = suggested.figures;
  const inOrder = [...picked, ...figures.filter((figure) => !picked.includes(figure))];
  const options = inOrder.map((value) => {
    const { name, unit, wounds, full_wounds } = view.figures[value];
    return { value, unit, label: wounds < full_wounds ? `${name} (${wounds} of ${full_wounds})` : name };
  });
  const confirm = button("", () => give({ kind: "pick", figures: picked }), true);
  /** @param {number[]} value */
  function set(value) {
    picked = value;
    list.refresh();
    confirm.disabled = picked.length !== count;
    confirm.textContent = confirm.disabled ? `${picked.length} of ${count}` : casualties ? "Take them off" : "These";
  }
  const list = someOf(options, { get: () => picked, set }, count);
  set(picked);
  return { panel: list.element, actions: [confirm] };
}
