// The House rules page: adds rule packs, and switches them on and off.

import { call, messageOf, remove } from "../api.js";
import { find } from "../dom.js";
import { field, RULES } from "../forms/fields.js";
import { acceptDrops, encoded } from "../forms/files.js";

const form = find("#pack", HTMLFormElement);
const picker = find("[name=file]", HTMLInputElement);

/** @param {() => Promise<{rules?: string}>} change */
async function attempt(change) {
  try {
    location.assign(`/packs?rules=${(await change()).rules ?? RULES}`);
  } catch (error) {
    find("#failure", HTMLElement).textContent = messageOf(error);
    picker.value = "";
  }
}

/** @param {File[]} files */
function upload([file]) {
  if (file) attempt(async () => call("packs", { file: await encoded(file) }));
}

form.addEventListener("submit", (event) => {
  event.preventDefault();
  attempt(() => call("packs", { text: field("text").value }));
});
picker.addEventListener("change", () => upload([...(picker.files ?? [])]));
acceptDrops(form, upload);

for (const pack of document.querySelectorAll("section")) {
  const route = `packs/${pack.dataset.pack}`;
  const box = find("input", HTMLInputElement, pack);
  box.addEventListener("change", () => attempt(() => call(route, { in_force: box.checked })));
  find("[data-action=edit]", HTMLElement, pack).addEventListener("click", () => {
    field("text").value = pack.dataset.text ?? "";
    field("text").focus();
  });
  find("[data-action=delete]", HTMLElement, pack).addEventListener("click", () => {
    if (confirm("Delete this pack? Armies that use its rules will not open until it is added again.")) {
      attempt(() => remove(route));
    }
  });
}
