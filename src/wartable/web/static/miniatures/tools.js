// How each kind of prompt is answered at a real table. One tap accepts a card as it stands.

import { button, html } from "../dom.js";
import { measured } from "../lengths.js";
import { diceTool } from "../tools/dice.js";
import { choiceMenu } from "../tools/menu.js";
import { cardOf, REVIEW } from "./card.js";
import { someOf } from "./controls.js";

/** This aside has a button that is always in view. */
export const NOT_POSSIBLE = "not-possible";
/** A choice of more letters than this has a row to itself. */
const WORDY = 70;

/** @param {ChoosePrompt} prompt @param {View} view @param {Give} answer @returns {Tool} */
function menuTool(prompt, view, answer) {
  const { list, idle, buttons } = choiceMenu(prompt, { view, answer });
  for (const choice of list.children) choice.classList.toggle("wordy", choice.textContent.length > WORDY);
  for (const { key, unit } of prompt.shortcuts ? prompt.choices : []) {
    const pick = buttons.get(key);
    if (!pick || key !== `unit-${unit}`) continue;
    const orders = (prompt.shortcuts ?? []).map(({ label, topic, key: order }) => {
      const onclick = () => answer({ kind: "choose", key }, { topic, answer: { kind: "choose", key: order } });
      return html("button", { type: "button", "data-key": `${key} ${order}`, onclick }, label);
    });
    const tile = html("div", { class: "tile" });
    pick.replaceWith(tile);
    tile.append(pick, ...orders);
  }
  return { panel: list, actions: idle };
}

/** The computer's lone question has a button for each answer. @param {TableQuestion} question @param {(answer: Told) => void} tell */
function surveyTool({ name, options }, tell) {
  const buttons = options.map(({ label, value }) => {
    const onclick = () => tell({ kind: "tell", answers: { [name]: [value] } });
    const attributes = { type: "button", class: "choice", "data-key": value, onclick };
    return html("button", attributes, html("strong", {}, measured(label)));
  });
  return { panel: html("div", { class: "choices survey" }, ...buttons) };
}

/**
 * What comes next, for as long as the card is left as it is. A choice there also says that the order is done.
 * @param {CardPrompt | ChoosePrompt} sequel
 * @param {View} view
 * @param {(answer: Answer) => void} give
 */
function sequelOf(sequel, view, give) {
  const element = html("div", { class: "tool sequel" });
  if (sequel.kind === "tell") {
    const card = cardOf(sequel, view, () => {});
    element.append(html("p", { class: "turn" }, "And then"), card.element);
    return { element, card };
  }
  const { panel, actions = [] } = menuTool(sequel, view, give);
  for (const idle of actions) panel.prepend(idle || "");
  element.append(html("p", { class: "turn" }, "And then"), html("h2", {}, measured(sequel.title)), panel);
  return { element, card: null };
}

/** A sign that a card goes on out of view, until its foot has been seen. What nobody saw, nobody has confirmed. */
function footOfCard() {
  const foot = html("div", { class: "foot" });
  const onclick = () => foot.closest(".scroller")?.scrollBy({ top: innerHeight / 3, behavior: "smooth" });
  const sign = html("div", { class: "more", hidden: true }, html("span", { onclick }, "More below ▾"));
  let wasSeen = false;
  const watcher = new IntersectionObserver((sightings) => {
    wasSeen = sightings.some(({ isIntersecting }) => isIntersecting);
    sign.hidden = wasSeen;
    if (wasSeen) watcher.disconnect();
  });
  watcher.observe(foot);
  return { elements: [foot, sign], wasSeen: () => wasSeen };
}

/** @param {CardPrompt} prompt @param {View} view @param {Give} give @param {() => void} goBack @returns {Tool} */
function cardTool(prompt, view, give, goBack) {
  const card = cardOf(prompt, view, refresh);
  /** @param {Answer} answer */
  const giveBoth = (answer) => give(card.answer(), { topic: prompt.sequel?.topic ?? "", answer });
  const sequel = prompt.sequel && sequelOf(prompt.sequel, view, giveBoth);
  const confirm = button("", send);
  const foot = footOfCard();

  function send() {
    if (card.isChanged()) give(card.answer());
    else if (sequel?.card && (foot.wasSeen() || sequel.card.isChanged())) giveBoth(sequel.card.answer());
    else if (prompt.topic === REVIEW) goBack();
    else give(card.answer());
  }
  function refresh() {
    const isChanged = card.isChanged();
    const unchanged = prompt.topic === REVIEW ? "Nothing to change" : "That is right";
    confirm.textContent = card.hasOrders ? "Done" : isChanged ? "That is how it stands" : unchanged;
    confirm.classList.toggle("primary", isChanged || !sequel || sequel.card !== null);
    if (sequel) sequel.element.hidden = isChanged;
  }
  refresh();
  const parts = [card.element, sequel?.element, ...foot.elements, card.fold, sequel?.card?.fold];
  const refusal = prompt.asides.find(({ key }) => key === NOT_POSSIBLE);
  const refuse = refusal && button(refusal.label, () => give({ kind: "choose", key: NOT_POSSIBLE }));
  return { panel: html("div", { class: "card-tool" }, ...parts), actions: [refuse, confirm] };
}

/**
 * Picking figures, by their names and wounds.
 * @param {PickPrompt} prompt
 * @param {View} view
 * @param {(answer: Picked) => void} give
 * @returns {Tool}
 */
function figuresTool({ figures, count, suggested, casualties }, view, give) {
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

/** @param {Prompt} prompt @param {View} view @param {Give} give @param {() => void} goBack @returns {Tool} */
export function toolFor(prompt, view, give, goBack) {
  switch (prompt.kind) {
    case "tell": {
      const [first, ...others] = prompt.card.questions;
      const isOneTap = prompt.topic === "survey" && first.form === "one" && others.length === 0;
      return isOneTap ? surveyTool(first, give) : cardTool(prompt, view, give, goBack);
    }
    case "dice":
      return diceTool(prompt, { answer: give });
    case "pick":
      return figuresTool(prompt, view, give);
    case "choose":
      return menuTool(prompt, view, give);
    default:
      throw new Error(`A real table has no prompt to ${prompt.kind}`);
  }
}
