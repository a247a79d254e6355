// Switches between the author's prices and the balanced ones. The page keeps its forms over the reload.

import { call, messageOf } from "../api.js";
import { find } from "../dom.js";
import { RULES } from "./fields.js";

const button = find("#prices button", HTMLButtonElement);
const failure = find("#prices .problem", HTMLElement);

button.addEventListener("click", async () => {
  button.disabled = true;
  try {
    await call(`packs/balanced/${RULES}`, { in_force: button.value === "balanced" });
    location.reload();
  } catch (error) {
    failure.textContent = messageOf(error);
    failure.hidden = false;
    button.disabled = false;
  }
});
