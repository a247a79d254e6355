// The page of a battle with real miniatures: keeps up with the server, and shows each prompt with no table.

import { call, isOutdated, listen, messageOf } from "../api.js";
import { button, fill, find, html } from "../dom.js";
import { keepNames, measureAsTheTable } from "../lengths.js";
import { showMenu } from "../panels/menu.js";
import { showAside, showAwaiting, showPrompt, showResult } from "../panels/prompt.js";
import { ruleSearch, ruleTexts, useRulesAt } from "../panels/rules.js";
import { ignoreSecondClicks } from "../panels/slips.js";
import { explainTitles } from "../panels/tips.js";
import { SIDE_NAMES } from "../words.js";
import { showArmies } from "./armies.js";
import { keepAwake } from "./awake.js";
import { lines, markAsRead, showNews } from "./news.js";
import { showObjectives } from "./objectives.js";
import { showMission, showNames, singles } from "./opening.js";
import { showSequence } from "./sequence.js";
import { NOT_POSSIBLE, toolFor } from "./tools.js";
import { openUnit, refreshUnit } from "./unit.js";

const WIDE = matchMedia("(min-width: 900px) and (min-height: 501px)");

const page = find("#battle", HTMLElement);
const key = page.dataset.key ?? "";
const route = `battles/${key}`;
const tabs = [...find("#tabs", HTMLElement).querySelectorAll("button")];

/** @type {SeatState & {view: RealView}} */
let shown;
/** @type {Promise<unknown>} Requests go one at a time. */
let queue = Promise.resolve();
let busy = false;

/** On a wide screen, play and the log are always in view. @param {string} wanted */
function selectTab(wanted) {
  const name = WIDE.matches && ["play", "log"].includes(wanted) ? "armies" : wanted;
  page.dataset.tab = name;
  for (const tab of tabs) tab.ariaSelected = String(tab.dataset.tab === name);
}

/** @type {Give} */
const give = (answer, sequel) => act("answer", { answer, sequel });

/** A card says whose order it has, or who wants to know. @param {Prompt} prompt */
function captionOf(prompt) {
  if (prompt.kind !== "tell") return {};
  const side = prompt.card.ordered_by;
  if (side && shown.view.seats[side].seat !== "human") {
    const title = prompt.title.replace(/\byour\b/, `${SIDE_NAMES[side]}'s`);
    return { side, turn: "Do this for the computer", title };
  }
  if (side) return { side, turn: `${side}, on the table` };
  return { side: "", turn: prompt.topic === "survey" ? "The computer asks" : "Before play goes on" };
}

/** @param {Prompt} prompt */
async function hint(prompt) {
  try {
    const { answer, reason } = await call(`${route}/hint`);
    const choice = prompt.kind === "choose" && prompt.choices.find(({ key }) => key === answer.key);
    return choice ? `The tactician would choose “${choice.label}”. ${reason}` : reason;
  } catch (error) {
    return messageOf(error);
  }
}

/** @param {string} [problem] */
function showAsked(problem) {
  const { prompt, awaiting } = shown.view;
  if (prompt) {
    const aside = (/** @type {string} */ key) => give({ kind: "choose", key });
    const caption = captionOf(prompt);
    const tool = toolFor(prompt, shown.view, give, () => act("undo"));
    const asides = prompt.asides.filter(({ key }) => key !== NOT_POSSIBLE);
    showPrompt(shown, { ...prompt, asides }, { tool, act, aside, hint: () => hint(prompt), problem, caption });
  } else if (awaiting) {
    // Once both armies are down, the friend has their link. The menu still gives it.
    const links = shown.view.sheet.phase ? {} : shown.controls.links;
    showAwaiting({ ...shown, controls: { ...shown.controls, links } }, act, problem);
  } else showResult(shown, act);
}

/** @param {typeof shown} next */
function show(next) {
  if (shown && shown.controls.metric !== next.controls.metric) location.reload();
  measureAsTheTable(next.controls.metric);
  keepNames(next.view);
  shown = next;
  const { view } = shown;
  showNews(view);
  showSequence(view, lines);
  showArmies(view, (unit) => openUnit(route, unit, shown.view, corrector()));
  showObjectives(view, corrector(), openMission);
  refreshUnit(view);
  showAsked();
  document.title = `${view.prompt ? "● " : ""}${view.title}: ${view.phase}`;
  page.dataset.position = String(view.position);
  document.dispatchEvent(new CustomEvent("wartable:view", { detail: { key, view } }));
}

function settle() {
  const { prompt, awaiting } = shown.view;
  page.dataset.awaiting = prompt?.kind ?? (awaiting ? "other" : "nothing");
}

const known = () => ({ first_line: lines.length, epoch: shown.view.epoch });
const fetchNews = () => call(`${route}?first_line=${known().first_line}&epoch=${known().epoch}`);

/**
 * Sends a request in its turn, and shows the reply unless it is null. Resolves to what went wrong, if anything.
 * @param {() => Promise<typeof shown | null>} request
 * @returns {Promise<string | undefined>}
 */
function exchange(request) {
  const turn = queue.then(async () => {
    try {
      const next = await request();
      if (next) show(next);
      return undefined;
    } catch (error) {
      return messageOf(error);
    }
  });
  queue = turn.catch(reportError);
  return turn;
}

/** A second tap, while the first is on its way, does nothing. @param {string} action @param {object} body */
async function send(action, body) {
  if (busy) return undefined;
  const { position } = shown.view;
  busy = true;
  page.dataset.awaiting = "server";
  try {
    return await exchange(() =>
      call(`${route}/${action}`, { position, ...known(), ...body }).catch((error) => {
        if (isOutdated(error)) return fetchNews();
        throw error;
      }),
    );
  } finally {
    busy = false;
    settle();
  }
}

/** A refusal leaves the card as the player had filled it in. @type {Act} */
async function act(action, body = {}) {
  if (!busy && ["answer", "delegate"].includes(action)) markAsRead(shown.view.prompt);
  const problem = await send(action, body);
  if (!problem) return;
  const scroller = find("#prompt .scroller", HTMLElement);
  scroller.querySelector(".problem")?.remove();
  scroller.prepend(html("p", { class: "problem", role: "alert" }, problem));
  scroller.scrollTop = 0;
}

/** @returns {Correct} */
const corrector = () => (shown.controls.sides.length > 0 ? (correction) => send("correct", { correction }) : null);

/** A card that is being filled in is disturbed only if something has really changed. */
async function heard() {
  await exchange(async () => {
    const next = await fetchNews();
    const gist = (/** @type {SeatState} */ { view, controls }) => JSON.stringify([view.position, controls]);
    return gist(next) === gist(shown) ? null : next;
  });
  if (!busy) settle();
}

function namer() {
  const correct = corrector();
  return correct && !shown.view.result ? () => showNames(shown.view, correct) : null;
}

function openMission() {
  return showMission(key, shown, namer());
}

function openMenu() {
  const name = singles(shown.view).length > 0 && namer();
  const buttons = [button("The mission and the table", openMission), name && button("Name the figures", name)];
  /** @param {object} habits */
  const arrange = (habits) => exchange(() => call(`${route}/habits`, { ...known(), ...habits })).then(settle);
  showMenu(shown.controls, arrange, html("div", { class: "row" }, ...buttons));
}

for (const tab of tabs) tab.addEventListener("click", () => selectTab(tab.dataset.tab ?? ""));
WIDE.addEventListener("change", () => selectTab("play"));
addEventListener("keydown", (event) => {
  const confirm = document.querySelector("#prompt .primary");
  const typing = event.target instanceof Element && event.target.closest("button, a, input, select, summary, dialog");
  if (event.key === "Enter" && !event.repeat && !typing && confirm instanceof HTMLButtonElement) confirm.click();
});
selectTab("play");
explainTitles();
ignoreSecondClicks(find("#prompt", HTMLElement));
useRulesAt(`${route}/rules`);
keepAwake();
try {
  const first = await call(route);
  show(first);
  find("#open-menu", HTMLElement).addEventListener("click", openMenu);
  if (first.view.sheet.fresh && first.controls.sides.length > 0 && !sessionStorage.getItem(`briefed ${key}`)) {
    sessionStorage.setItem(`briefed ${key}`, "yes");
    await openMission();
  }
  settle();
  listen(`${route}/changes`, heard, (connected) => {
    find("#offline", HTMLElement).hidden = connected;
  });
  const rules = (await ruleTexts()).filter(({ kind }) => kind !== "part");
  fill(find("#reference", HTMLElement), ...ruleSearch(rules));
} catch (error) {
  showAside("", null, [button("Try again", () => location.reload())], messageOf(error));
}
