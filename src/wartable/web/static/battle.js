// The battle page: shows each view from the server, and hands its prompt to the right tool.

import { call, messageOf, ServerError } from "./api.js";
import { fill, find, html } from "./dom.js";
import { showCard, showNotes } from "./panels/corner.js";
import { Log } from "./panels/log.js";
import { showPrompt, showResult, showWaiting } from "./panels/prompt.js";
import { openUnit, selectTab, showRoster, showScore, wireTabs } from "./panels/roster.js";
import { useRulesOf } from "./panels/rules.js";
import { Board } from "./table/board.js";
import { Camera } from "./table/camera.js";
import { followPointer } from "./table/pointer.js";
import { Theatre } from "./table/theatre.js";
import { aimTool } from "./tools/aim.js";
import { chooseTool } from "./tools/choose.js";
import { moveTool } from "./tools/move.js";
import { pickTool } from "./tools/pick.js";
import { placeTool } from "./tools/place.js";
import { skirmishTool } from "./tools/skirmish.js";

const page = find("#battle", HTMLElement);
const route = `battles/${page.dataset.id}`;
const table = find("#table", SVGSVGElement);
const board = new Board(table);
const camera = new Camera(table);
const log = new Log(find("#log", HTMLElement));
const theatre = new Theatre(board, find("#caption", HTMLElement), find("#speed", HTMLSelectElement));

/** @type {Tool | null} */
let tool = null;

/**
 * @param {Prompt} prompt
 * @param {Desk} desk
 */
function toolFor(prompt, desk) {
  switch (prompt.kind) {
    case "choose":
      return chooseTool(prompt, desk);
    case "aim":
      return aimTool(prompt, desk);
    case "pick":
      return pickTool(prompt, desk);
    case "place":
      return placeTool(prompt, desk);
    case "move":
      return prompt.most ? skirmishTool(prompt, desk) : moveTool(prompt, desk);
  }
}

/**
 * @param {View} view
 * @param {string} [problem]
 */
function show(view, problem) {
  const subject = view.prompt?.unit ?? -1;
  const onTable = view.units[subject]?.status === "table";
  if (!onTable && matchMedia("(max-width: 760px)").matches) camera.zoom(0);
  board.show(view);
  if (onTable) {
    camera.attendTo(board.centreOf(subject));
    board.label(view);
  }
  showNotes(view.notes);
  showScore(view);
  showRoster(view);
  page.dataset.position = String(view.position);
  page.dataset.awaiting = view.prompt?.kind ?? "nothing";
  if (!view.prompt) return showResult(view);
  /** @type {Desk} */
  const desk = {
    view,
    board,
    answer: (answer) => act(view, "answer", { answer }),
    preview: async (question) => {
      const preview = await call(`${route}/preview`, { position: view.position, ...question }).catch(() => null);
      return tool === own ? preview : null;
    },
  };
  const own = toolFor(view.prompt, desk);
  tool = own;
  showPrompt(view, view.prompt, own.panel, (action, body) => act(view, action, body), problem);
  log.scrollToEnd();
}

/** @param {Line} line */
function tell(line) {
  log.add(line);
  if (line.card) showCard(line.card);
  if (line.dice) selectTab("log");
}

/**
 * Acts out what is new in a view, then shows it.
 * @param {View} view
 */
async function playThrough(view) {
  log.truncate(view.first_line);
  const showing = theatre.perform(view, tell);
  showWaiting(() => theatre.skip());
  await showing;
  show(view);
}

/**
 * @param {View} view
 * @param {string} action
 * @param {object} body
 */
async function act(view, action, body) {
  if (!tool) return;
  tool = null;
  page.dataset.awaiting = "server";
  board.clearPlans();
  try {
    await playThrough(await call(`${route}/${action}`, { position: view.position, first_line: log.length, ...body }));
  } catch (error) {
    if (error instanceof ServerError && error.status === 409) await load();
    else show(view, messageOf(error));
  }
}

async function load() {
  try {
    /** @type {View} */
    const view = await call(route);
    camera.frame(view.table);
    log.truncate(0);
    if (Object.values(view.seats).every(({ seat }) => seat !== "human")) {
      board.show({ ...view, figures: [], markers: view.markers.map((marker) => ({ ...marker, owner: null })) });
      return await playThrough(view);
    }
    view.lines.forEach(tell);
    show(view);
  } catch (error) {
    fill(find("#prompt", HTMLElement), html("p", { class: "problem" }, messageOf(error)));
  }
}

followPointer(table, camera, {
  grab: (press) => tool?.grab?.(press) ?? null,
  drop: () => tool?.drop?.(),
  hover: (at) => tool?.hover?.(at),
  click: (press) => {
    if (!tool?.click?.(press) && press.figure !== null) openUnit(board.unitOf(press.figure));
  },
});
for (const button of find("#zoom", HTMLElement).querySelectorAll("button")) {
  button.addEventListener("click", () => camera.zoom(Number(button.dataset.zoom)));
}
addEventListener("keydown", (event) => {
  const confirm = document.querySelector("#prompt .primary");
  const focused = event.target instanceof Element && event.target.closest("button, a, select, summary, dialog");
  if (event.key === "Enter" && !focused && confirm instanceof HTMLButtonElement) confirm.click();
});
useRulesOf(page.dataset.rules ?? "");
wireTabs();
await load();
