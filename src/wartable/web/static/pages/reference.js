// Searching the rules reference.

import { find, matches } from "../dom.js";

const search = find("#search", HTMLInputElement);

search.addEventListener("input", () => {
  const rules = [...document.querySelectorAll("article")];
  for (const rule of rules) rule.hidden = !matches(rule.textContent ?? "", search.value);
  find("#nothing", HTMLElement).hidden = rules.some((rule) => !rule.hidden);
});
