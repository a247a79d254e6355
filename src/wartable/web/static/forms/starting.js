// Starts a battle, and goes to its page.

import { messageOf } from "../api.js";

let starting = false;

/**
 * Nothing else starts while the battle's page loads, so a second click makes no second battle.
 * @param {() => Promise<{key: string}>} create
 * @param {HTMLButtonElement} button
 * @param {HTMLElement} failure where to say what went wrong
 */
export async function openBattle(create, button, failure, waiting = "Setting the table…") {
  if (starting) return;
  const label = button.textContent;
  starting = true;
  failure.hidden = true;
  button.disabled = true;
  button.textContent = waiting;
  try {
    location.assign(`/battles/${(await create()).key}`);
  } catch (error) {
    starting = false;
    button.disabled = false;
    button.textContent = label;
    failure.textContent = messageOf(error);
    failure.hidden = false;
    failure.scrollIntoView({ block: "nearest" });
  }
}

// A page that the browser kept whole would still be starting its battle, and would list the others as they were.
addEventListener("pageshow", ({ persisted }) => persisted && location.reload());
