// The battle page: keeps up with the server, and hands each prompt to the right tool.

import { call, isOutdated, listen, messageOf } from "./api.js";
import { coachTool } from "./coach/counsel.js";
import { Reviewer } from "./coach/review.js";
import { button, fill, find } from "./dom.js";
import { showMenu } from "./panels/menu.js";
import { showAside, showAwaiting, showPrompt, showResult, showThinking } from "./panels/prompt.js";
import { wireTabs } from "./panels/roster.js";
import { ruleSearch, ruleTexts, useRulesAt } from "./panels/rules.js";
import { slide, wireSheet } from "./panels/sheet.js";
import { ignoreSecondClicks } from "./panels/slips.js";
import { explainTitles, hideTip } from "./panels/tips.js";
import { deselect, select } from "./panels/unit.js";
import { animator, attend, board, camera, catchUp, draw, log, table } from "./stage.js";
import { explain } from "./table/explaining.js";
import { followKeys } from "./table/keys.js";
import { followPointer } from "./table/pointer.js";
import { Timeline } from "./timeline.js";
import { aimTool } from "./tools/aim.js";
import { chooseTool } from "./tools/choose.js";
import { diceTool } from "./tools/dice.js";
import { moveTool } from "./tools/move.js";
import { ordersTool } from "./tools/orders.js";
import { pickTool } from "./tools/pick.js";
import { placeTool } from "./tools/place.js";
import { Plans } from "./tools/plans.js";
import { sightTool } from "./tools/sight.js";
import { skirmishTool } from "./tools/skirmish.js";
import { tapeTool } from "./tools/tape.js";
import { umpireTool } from "./tools/umpire.js";

const page = find("#battle", HTMLElement);
const route = `battles/${page.dataset.key}`;
const SEEN = `scenes-seen:${page.dataset.key}`;
/** A quicker reply is not worth a word about thinking. */
const THINKING_MILLISECONDS = 400;
const aids = [...find("#aids", HTMLElement).querySelectorAll("button")];

/** @type {SeatState} */
let shown;
/** @type {Tool | null} */
let tool = null;
/** The tape, the sight check, the umpire's hand or the coach, while one is held in place of the prompt's tool. */
let aid = "";
/** @type {{position: number, counsel: Promise<Counsel>} | null} */
let consulted = null;
const plans = new Plans();
/** @type {{phase: string, side: Side} | null} "Finish for me" goes on after a roll, or a friend's answer. */
let finishing = null;
/** Requests go one at a time, and the table acts each out before the next. */
let queue = Promise.resolve();
let busy = true;
let away = false;
/** The position that the camera last turned for. */
let attended = -1;

const timeline = new Timeline(route, {
  mayLeave: () => !busy,
  left: () => {
    [away, tool] = [true, null];
    page.dataset.awaiting = "history";
    fill(board.overlay);
    attended = -1;
  },
  returned: () => {
    away = false;
    exchange(() => call(route), false);
  },
});
const reviewer = new Reviewer(route, timeline, () => shown);

/**
 * @param {Prompt} prompt
 * @param {Desk} desk
 */
function toolFor(prompt, desk) {
  switch (prompt.kind) {
    case "choose":
      return prompt.movable ? ordersTool(prompt, desk) : chooseTool(prompt, desk);
    case "aim":
      return aimTool(prompt, desk);
    case "pick":
      return pickTool(prompt, desk);
    case "place":
      return placeTool(prompt, desk);
    case "dice":
      return diceTool(prompt, desk);
    case "move":
      return prompt.most ? skirmishTool(prompt, desk) : moveTool(prompt, desk);
    case "tell":
      throw new Error("A real table has a page of its own");
  }
}

/** @param {Prompt} prompt @param {string} [problem] */
function ask(prompt, problem) {
  const { view } = shown;
  /** @type {Desk} */
  const desk = {
    view,
    board,
    answer: (answer) => act("answer", { answer }),
    suggest: () => {},
    camera,
    look: (unit) => look(unit, false),
    kept: plans.gestureFor(view),
    keep: (gesture) => plans.keepGesture(view, gesture),
    commit: (gesture) => {
      plans.carryOver();
      act("gesture", { gesture });
    },
    plan: async (gesture) => {
      const plan = await call(`${route}/plan`, { position: view.position, gesture }).catch(() => null);
      return tool === own ? plan : null;
    },
    preview: async (question) => {
      const preview = await call(`${route}/preview`, { position: view.position, ...question }).catch(() => null);
      if (tool !== own) return null;
      if (preview?.answer) plans.keepAnswer(view, preview.answer);
      return preview;
    },
  };
  async function hint() {
    try {
      const { answer, reason } = await call(`${route}/hint`);
      const choices = [...prompt.asides, ...(prompt.kind === "choose" ? prompt.choices : [])];
      const choice = choices.find(({ key }) => key === answer.key);
      if (tool === own && answer.kind === prompt.kind) desk.suggest(answer);
      return `The tactician would ${choice ? `choose “${choice.label}”` : "do as the table shows"}. ${reason}`;
    } catch (error) {
      return messageOf(error);
    }
  }
  /** @param {string} key */
  function aside(key) {
    plans.carryOver();
    act("answer", { answer: { kind: "choose", key } });
  }
  const planned = plans.answerFor(view);
  const own = toolFor(prompt, desk);
  tool = own;
  if (planned) desk.suggest(planned);
  const isAlone = Object.values(view.seats).some(({ seat }) => seat !== "human");
  const finishBattle = isAlone && !shown.controls.own_dice ? playOut : undefined;
  showPrompt(shown, prompt, { tool: own, act, aside, hint, coach: consult, finishBattle, problem });
}

/** It goes a phase at a time, so that the player sees how it is going, and can take over again. */
function playOut() {
  if (busy) return;
  [busy, tool] = [true, null];
  let playingOut = true;
  page.dataset.awaiting = "server";
  board.clearPlans();
  const takeOver = button("Stop, and let me play", () => {
    playingOut = false;
  });
  showAside("The computer is playing both sides…", null, [takeOver]);
  exchange(async () => {
    while (playingOut && shown.view.prompt) {
      shown = await call(`${route}/delegate`, { position: shown.view.position, ...known(), whole_phase: true });
      await catchUp(shown.view, false);
      draw(shown.view);
    }
    return fetchNews();
  }, false);
}

/** The coach stays until the battle moves on. */
function consult() {
  if (busy || away) return;
  const { position } = shown.view;
  consulted = { position, counsel: call(`${route}/coach`, { position }) };
  takeUp("coach");
}

/** @param {string} [problem] */
function showAid(problem) {
  const { view } = shown;
  const sight = (/** @type {number} */ unit) => call(`${route}/units/${unit}/sight`).catch(() => []);
  if (aid === "tape") tool = tapeTool(board);
  else if (aid === "coach" && consulted) tool = coachTool(consulted.counsel, view, act);
  else tool = aid === "sight" ? sightTool(view, board, sight) : umpireTool(view, board, act);
  // Beside the coach's orders, a gold button would seem to give the one that is shown.
  const putDown = button(aid === "coach" ? "Give my own order" : "Done", () => takeUp(""), aid !== "coach");
  showAside(aid, tool.panel, [putDown], problem);
}

/** @param {string} [problem] */
function show(problem) {
  const { view, controls } = shown;
  tool = null;
  if (aid === "coach" && consulted?.position !== view.position) aid = "";
  fill(board.overlay);
  draw(view);
  plans.arrive(view);
  timeline.reach(view);
  localStorage.setItem(SEEN, String(view.scenes));
  for (const each of aids) {
    each.ariaPressed = String(each.dataset.aid === aid);
    each.hidden = each.dataset.aid === "umpire" && !controls.may_umpire;
  }
  document.title = `${view.prompt ? "● " : ""}${view.title}: ${view.phase}`;
  if (aid) showAid(problem);
  else if (view.prompt) ask(view.prompt, problem);
  else if (view.awaiting) showAwaiting(shown, act, problem, finishing ? takeOver : undefined);
  else showResult(shown, act, { replay: () => timeline.go(0, true), review: () => reviewer.open() });
  page.dataset.position = String(view.position);
  page.dataset.awaiting = view.prompt?.kind ?? (view.awaiting ? "other" : "nothing");
  const isList = aid ? aid === "coach" : view.prompt?.kind === "choose" && !view.prompt.movable;
  page.toggleAttribute("data-list", isList);
  document.dispatchEvent(new CustomEvent("wartable:view", { detail: { key: page.dataset.key, view } }));
  if (attended !== view.position) attend(view);
  attended = view.position;
}

/** @param {string} name */
function takeUp(name) {
  if (busy || away) return;
  aid = name === aid ? "" : name;
  show();
}

/**
 * Sends a request in its turn, acts out what is new in the reply, and shows it. A reply of null changes nothing.
 * @param {() => Promise<SeatState | null>} request
 */
function exchange(request, acted = true) {
  queue = queue.then(async () => {
    let problem;
    try {
      const next = await request();
      if (!next || away) return;
      [busy, tool] = [true, null];
      page.dataset.awaiting = "server";
      showAside("On the table", null, [button("Skip ahead", () => animator.skip())]);
      await catchUp(next.view, acted && next.view.epoch === shown.view.epoch);
      shown = next;
    } catch (error) {
      problem = messageOf(error);
    }
    busy = false;
    if (away) return;
    if (problem || shown.controls.undo_wanted_by || shown.view.phase !== finishing?.phase) finishing = null;
    show(problem);
    goOnFinishing();
  });
}

function goOnFinishing() {
  const { prompt } = shown.view;
  if (finishing && prompt?.side === finishing.side && prompt.kind !== "dice") act("delegate", { whole_phase: true });
}

function takeOver() {
  finishing = null;
  if (!busy) show();
}

const known = () => ({ first_line: away ? 0 : log.length, epoch: shown.view.epoch });
const fetchNews = () => call(`${route}?first_line=${known().first_line}&epoch=${known().epoch}`);

/** @type {Act} */
function act(action, body = {}) {
  if (busy) return;
  const { position, prompt, phase } = shown.view;
  if (prompt && "whole_phase" in body) finishing = { phase, side: prompt.side };
  else if (action !== "answer" && action !== "delegate") finishing = null;
  [busy, tool] = [true, null];
  page.dataset.awaiting = "server";
  board.clearPlans();
  slide("down");
  const thinks = Object.values(shown.view.seats).some(({ seat }) => seat === "strategist");
  const notice = thinks ? setTimeout(showThinking, THINKING_MILLISECONDS) : undefined;
  exchange(() =>
    call(`${route}/${action}`, { position, ...known(), ...body })
      .catch((error) => {
        if (isOutdated(error)) return fetchNews();
        throw error;
      })
      .finally(() => clearTimeout(notice)),
  );
}

/** A plan that the player is drawing is disturbed only if something has really changed. */
function heard() {
  exchange(async () => {
    /** @type {SeatState | null} */
    const next = away ? null : await fetchNews().catch(() => null);
    const gist = (/** @type {SeatState} */ { view, controls }) => JSON.stringify([view.position, view.epoch, controls]);
    return next && gist(next) !== gist(shown) ? next : null;
  });
}

/** Shows the table as this browser last saw it, and then acts out what was missed. */
async function arrive() {
  shown = await firstLook;
  const { view } = shown;
  const seen = localStorage.getItem(SEEN);
  const botsOnly = Object.values(view.seats).every(({ seat }) => seat !== "human");
  camera.frame(view.table);
  timeline.reach(view);
  busy = false;
  if (seen === null && botsOnly && !animator.instant) return timeline.go(0, true);
  if (seen !== null && Number(seen) < view.scenes && !animator.instant) {
    const earlier = await call(`${route}/scenes/${seen}`);
    await catchUp(earlier, false);
    draw(earlier);
    return exchange(fetchNews);
  }
  await catchUp(view, false);
  show();
}

/** Shows a unit's card and, if asked to, draws its reach. @param {number} id @param {boolean} drawn */
function look(id, drawn) {
  const view = timeline.view ?? shown.view;
  deselect(board);
  if (!view.units[id]) return;
  const outlook = away ? null : call(`${route}/units/${id}/outlook`).catch(() => null);
  select(view.units[id], view, outlook, drawn ? board : undefined);
}

/** @param {Press} press */
function click(press) {
  if (busy) return;
  deselect(board);
  if (!tool?.click?.(press)) look(board.unitOf(press.figure ?? -1), true);
}

/** @param {Point} at */
const hover = (at) => tool?.hover?.(at);
followPointer(table, board, camera, {
  click,
  hover,
  grab: (press) => {
    const follow = tool?.grab?.(press) ?? null;
    hideTip();
    if (follow) deselect(board);
    return follow;
  },
  drop: () => tool?.drop?.(),
  explain: (press, event) => busy || explain(timeline.view ?? shown.view, press, event, tool?.explain),
});
table.addEventListener("pointerleave", (event) => event.pointerType === "mouse" && hideTip());
followKeys(table, board, camera, { click, hover });
for (const each of aids) each.addEventListener("click", () => takeUp(each.dataset.aid ?? ""));
for (const zoom of page.querySelectorAll("button[data-zoom]")) {
  zoom.addEventListener("click", () => camera.zoom(Number(zoom.getAttribute("data-zoom"))));
}
find("#open-menu", HTMLElement).addEventListener("click", () =>
  showMenu(shown.controls, (habits) => exchange(() => call(`${route}/habits`, { ...known(), ...habits }))),
);
addEventListener("keydown", (event) => {
  const confirm = document.querySelector("#prompt .primary");
  const typing = event.target instanceof Element && event.target.closest("button, a, input, select, summary, dialog");
  if (event.key === "Enter" && !event.repeat && !typing && confirm instanceof HTMLButtonElement) confirm.click();
  if (event.key !== "Escape" || document.querySelector("dialog[open]")) return;
  if (aid) takeUp("");
  else tool?.cancel?.();
});
wireTabs();
wireSheet();
explainTitles();
ignoreSecondClicks(find("#prompt", HTMLElement));
useRulesAt(`${route}/rules`);
const firstLook = call(route);
begin();
// The controls need the battle, but need not wait while what was missed is acted out.
await Promise.allSettled([firstLook]);

async function begin() {
  try {
    const arriving = arrive();
    const rules = (await ruleTexts()).filter(({ kind }) => kind !== "part");
    fill(find("#reference", HTMLElement), ...ruleSearch(rules));
    await arriving;
    if (location.hash === "#coach") {
      history.replaceState(null, "", location.pathname);
      queue.then(consult);
    }
    listen(`${route}/changes`, heard, (connected) => {
      const notice = find("#offline", HTMLElement);
      // Showing the prompt afresh clears the complaint, and asks again about the plan that was being drawn.
      if (connected && !notice.hidden && !away) exchange(fetchNews);
      notice.hidden = connected;
    });
  } catch (error) {
    showAside("", null, [button("Try again", () => location.reload())], messageOf(error));
  }
}
