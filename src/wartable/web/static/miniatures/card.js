// A card: orders to carry out on the table, and what Wartable takes to be so.

import { html } from "../dom.js";
import { measured } from "../lengths.js";
import { shownIf, together } from "./controls.js";
import { areMany, questionGroup } from "./questions.js";

/** @typedef {import("./questions.js").Asking} Asking */

/** The topic of the card that lists all that a menu takes for granted. */
export const REVIEW = "check-table";

/** @param {number[]} one @param {number[]} another */
const areSame = (one, another) => one.length === another.length && one.every((value) => another.includes(value));

/** Its first sentence is what to do, and the rest is small print. @param {string} line @param {View} view */
function orderLine(line, { units }) {
  // The full stop of "St. George" ends no sentence.
  const masked = units.reduce((text, { name }) => text.replaceAll(name, () => name.replace(/[.:]/g, "_")), line);
  const end = /\.(?= [A-Z])/.exec(masked)?.index ?? line.length;
  const start = /^.+?: /.exec(masked.slice(0, end))?.[0].length ?? 0;
  const who = line.slice(0, start);
  const what = line.slice(start, end + 1);
  const rest = line.slice(end + 2);
  return html(
    "p",
    { class: "order" },
    who && html("b", {}, who),
    measured(what),
    rest && html("small", {}, ` ${measured(rest)}`),
  );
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

/**
 * @param {CardPrompt} prompt
 * @param {View} view
 * @param {() => void} changed is called after each change that the player makes
 */
export function cardOf({ card, topic, title }, view, changed) {
  const questions = card.questions.map((question) => withSides(question, view));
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
        changed();
      },
    }));
  const orders = questions.filter(({ form }) => form === "order").flatMap(({ heading }) => heading.split("\n"));
  const rare = askings.filter(({ question }) => question.rare);
  const unusual = together("unusual", groups(rare));
  const fold = html("details", { class: "rare" }, html("summary", {}, "Anything unusual?"), unusual.element);
  const usual = together("tool", groups(askings.filter(({ question }) => !question.rare)));
  const parts = [usual, shownIf({ ...unusual, element: fold }, () => rare.some((asking) => asking.applies()))];
  function refresh() {
    for (const part of parts) part.refresh();
  }
  const lines = orders.filter((line) => !orders[1] || line !== `${title}.`);
  usual.element.prepend(...lines.map((line) => orderLine(line, view)));
  if (orders.length === 0 && byHeading(askings).some(([, under]) => areMany(under)))
    usual.element.prepend(html("p", { class: "hint" }, "A lit name means yes. Tap it to change that."));

  if (topic === "survey" && questions.every(({ heading }) => heading === title))
    usual.element.querySelector("h3")?.remove();
  refresh();

  /** A menu's hopes were not measured, so only those that are changed are vouched for. @returns {Told} */
  function answer() {
    const told = questions.filter((each) => (topic === REVIEW ? isChanged(each) : !each.related || applies(each)));
    const entries = told.map((each) => [each.name, applies(each) ? answers.get(each.name) : each.usual]);
    return { kind: "tell", answers: Object.fromEntries(entries) };
  }
  return {
    element: usual.element,
    fold,
    hasOrders: orders.length > 0,
    isChanged: () => questions.some(isChanged),
    answer,
  };
}
