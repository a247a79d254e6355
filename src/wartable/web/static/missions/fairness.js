// "Is it fair?": the computer plays a mission many times with equal armies, and the findings show as they grow.

import { call, messageOf, newId } from "../api.js";
import { fill, find, html } from "../dom.js";
import { field, RULES } from "../forms/fields.js";
import { Pace } from "../pace.js";

const POLL = 600;

/**
 * @param {() => Promise<string | null>} soundText the mission's pack, or null if it has a mistake
 * @returns {(text: string) => void} to be told of each new text, which outdates the findings
 */
export function wireFairness(soundText) {
  const panel = find("#fairness", HTMLElement);
  const start = find("#fight", HTMLButtonElement);
  const stop = find("#stop", HTMLButtonElement);
  const progress = find("progress", HTMLProgressElement, panel);
  const findings = find("#findings", HTMLElement);
  const outdated = find("#outdated", HTMLElement);
  const problem = find(".problem", HTMLElement, panel);
  let { run = "", fought = "" } = history.state ?? {};

  /** @param {Fairness} found */
  function show({ done, asked, error, sheet }) {
    progress.max = asked;
    progress.value = done;
    problem.textContent = error;
    // The server has escaped every name in it.
    const parts = done ? new DOMParser().parseFromString(sheet, "text/html").body.childNodes : [];
    fill(
      findings,
      ...parts,
      html("p", {}, html("a", { href: `/runs/${run}` }, "Open the whole run, and watch its battles")),
    );
  }

  /** @param {string} mission */
  async function fight(mission) {
    const chosen = field("army").value;
    const army = chosen.startsWith("kept:") ? { rules: RULES, kept: chosen.slice(5) } : { bundled: chosen };
    const battles = Number(field("battles").value);
    const { id } = await call("runs", { id: newId(), red: army, blue: army, battles, mission });
    // The page's place in the browser's history holds the run, so a reload finds it again.
    history.replaceState({ run: id, fought: mission }, "");
    [run, fought] = [id, mission];
    outdated.hidden = true;
    await watch();
  }

  async function watch() {
    find("#going", HTMLElement).hidden = false;
    const pace = new Pace();
    for (;;) {
      /** @type {Fairness} */
      const found = await call(`missions/fairness/${run}`);
      show(found);
      find("#left", HTMLElement).textContent = pace.timeLeft(found.done, found.asked);
      if (found.finished) return;
      await new Promise((resolve) => setTimeout(resolve, POLL));
    }
  }

  /** @param {() => Promise<void>} work */
  async function busyWith(work) {
    start.disabled = true;
    problem.textContent = "";
    try {
      await work();
    } catch (error) {
      problem.textContent = messageOf(error);
    }
    start.disabled = false;
    find("#going", HTMLElement).hidden = true;
  }

  start.addEventListener("click", () => {
    if (!field("battles").reportValidity()) return;
    busyWith(async () => {
      const mission = await soundText();
      if (mission) await fight(mission);
      else problem.textContent = "Mend the mistake in the mission first.";
    });
  });
  if (run) busyWith(watch);
  stop.addEventListener("click", () => call(`runs/${run}/stop`, {}).catch(messageOf));
  return (text) => {
    outdated.hidden = !fought || text === fought;
  };
}
