// The first screen: adding a book, finding one, and opening another tool's saved list.

import { call, messageOf } from "../api.js";
import { find } from "../dom.js";
import { RULES } from "../forms/fields.js";
import { acceptDrops, encoded } from "../forms/files.js";

const refusal = find("#refusal", HTMLElement);

/** @param {string} [problem] */
export function showShelf(problem = "") {
  refusal.textContent = problem;
  find("#start", HTMLElement).hidden = false;
  if (problem) refusal.scrollIntoView({ block: "nearest" });
}

/** @param {string} name @param {(files: File[]) => Promise<void>} take */
function takeFiles(name, take) {
  const input = find(`[name=${name}]`, HTMLInputElement);
  /** @param {File[]} files */
  async function attempt(files) {
    input.value = "";
    if (files.length > 0) await take(files).catch((error) => showShelf(messageOf(error)));
  }
  input.addEventListener("change", () => attempt([...(input.files ?? [])]));
  acceptDrops(input.closest("section") ?? input, attempt);
}

/** An army's page has the book's id in its address: its last long word that is not all small letters. */
function offerLink() {
  const input = find("[name=book-address]", HTMLInputElement);
  const link = find("#book-link", HTMLAnchorElement);
  input.addEventListener("input", () => {
    const id = input.value.match(/[\w-]{12,}/g)?.findLast((word) => /[A-Z\d]/.test(word));
    if (id) link.href = input.dataset.address?.replace("{}", id) ?? "";
    else link.removeAttribute("href");
  });
}

/** @param {(army: ArmySource) => Promise<void>} openList */
export function prepareShelf(openList) {
  offerLink();
  takeFiles("book-file", async (files) => {
    for (const file of files) await call("books", { rules: RULES, name: file.name, file: await encoded(file) });
    // If a list was waiting for this book, the address still names it.
    location.reload();
  });
  takeFiles("list-file", async ([file]) => openList({ rules: RULES, file: await encoded(file) }));
}
