// The home page: its quick ways to start a battle, and the opening of a saved one.

import { call } from "../api.js";
import { dated } from "../dates.js";
import { fill, find } from "../dom.js";
import { RULES } from "../forms/fields.js";
import { encoded } from "../forms/files.js";
import { openBattle } from "../forms/starting.js";
import { drawPictures } from "./home.pictures.js";

const opponent = find("#opponent", HTMLSelectElement);
const upload = find("#upload", HTMLInputElement);
const pickSave = find("#saved button", HTMLButtonElement);

for (const card of document.querySelectorAll(".boxes .sheet")) {
  for (const button of card.querySelectorAll("button")) {
    const { quick, guided } = button.dataset;
    const create = () =>
      guided
        ? call("first-battles", { rules: guided })
        : call("quick-starts", { rules: quick, opponent: opponent.value });
    button.addEventListener("click", () => openBattle(create, button, find(".problem", HTMLElement, card)));
  }
}
opponent.value = localStorage.getItem("quick opponent") ?? opponent.value;
opponent.addEventListener("change", () => localStorage.setItem("quick opponent", opponent.value));
drawPictures();

pickSave.addEventListener("click", () => upload.click());
upload.addEventListener("change", async () => {
  const [file] = upload.files ?? [];
  const create = async () => call("saves", { file: await encoded(file) });
  if (file) await openBattle(create, pickSave, find("#saved .problem", HTMLElement));
  upload.value = "";
});
for (const place of document.querySelectorAll("[data-time]")) {
  fill(place, dated(Number(place.getAttribute("data-time"))));
}

if (new URLSearchParams(location.search).has("quick")) {
  // Going Back must not start another.
  history.replaceState(null, "", `?rules=${RULES}`);
  find(`[data-quick="${RULES}"]`, HTMLElement).click();
}
