// The House rules page: adds and edits rule packs, and switches them on and off.

import { call, isOutdated, messageOf, ServerError } from "../api.js";
import { countDoubleClicksOnce, fill, find, html } from "../dom.js";
import { field, RULES } from "../forms/fields.js";
import { acceptDrops, encoded } from "../forms/files.js";
import { ask, deleteWithUndo } from "../forms/keeping.js";
import { keepUntilSent } from "../forms/memory.js";
import "../house_rules/builder.js";

const UNSENT = `unsent pack ${RULES}`;
const NOTICES = "pack notices";
const form = find("#pack", HTMLFormElement);
const text = find("[name=text]", HTMLTextAreaElement);
const picker = find("[name=file]", HTMLInputElement);
const failure = find("#failure", HTMLElement);
const rows = [...document.querySelectorAll("section")];
const sent = keepUntilSent(form, UNSENT);
let sending = false;

/** @param {string | null} id */
function rowOf(id) {
  return rows.find((row) => row.dataset.pack === id && !row.hidden);
}

function showHeading() {
  const row = rowOf(field("editing").value);
  find("h2", HTMLElement, form).textContent = row ? `Changing ${row.dataset.name}` : "A new pack";
  find("#another", HTMLElement).hidden = !row;
}

/** Puts a pack in the box, or else a new one. @param {HTMLElement | undefined} row */
async function edit(row) {
  const unsent = text.value !== (field("was").value || text.defaultValue);
  const resumed = unsent && row && row.dataset.pack === field("editing").value;
  if (!resumed) {
    if (unsent && !(await ask("The box holds text that is not kept yet.", "Drop that text"))) return;
    text.value = row?.dataset.text ?? text.defaultValue;
    field("editing").value = row?.dataset.pack ?? "";
    field("was").value = row?.dataset.text ?? "";
    failure.textContent = "";
    form.dispatchEvent(new Event("change"));
  }
  showHeading();
  text.focus();
}

/** @returns {Promise<AddedPack | null>} */
async function sendText() {
  const row = rowOf(field("editing").value);
  if (!row && text.value === text.defaultValue) {
    throw new ServerError("There is no rule in it yet. Write one, or add one of the examples.", 400);
  }
  if (!row) return call("packs", { text: text.value });
  try {
    return await call("packs", { text: text.value, id: row.dataset.pack, was: field("was").value });
  } catch (error) {
    if (!isOutdated(error)) throw error;
    const answer = await ask(error.message, "Keep both", "Replace it");
    return answer ? call("packs", { text: text.value, id: answer === "Replace it" ? row.dataset.pack : null }) : null;
  }
}

/** @param {() => Promise<AddedPack | null>} send */
async function add(send) {
  if (sending) return;
  sending = true;
  try {
    const added = await send();
    if (added) {
      sessionStorage.setItem(NOTICES, JSON.stringify(added.notices));
      return location.replace(`/packs?rules=${added.rules}`);
    }
  } catch (error) {
    failure.textContent = messageOf(error);
    picker.value = "";
  }
  sending = false;
}

/** @param {File[]} files */
function upload([file]) {
  if (file) add(async () => call("packs", { file: await encoded(file) }));
}

/** What the server said of the pack that was just added, beyond what its row says. */
function showNotices() {
  /** @type {string[]} */
  const notices = JSON.parse(sessionStorage.getItem(NOTICES) ?? "[]");
  sessionStorage.removeItem(NOTICES);
  const unsaid = notices.filter((notice) => !rows.some((row) => row.textContent?.includes(notice)));
  fill(find("#notices", HTMLElement), ...unsaid.map((notice) => html("p", { class: "warning" }, notice)));
}

/** @param {PackExample} example */
function exampleButton(example) {
  function append() {
    if (!text.value.includes(example.text)) text.value = `${text.value.trimEnd()}\n\n${example.text}`;
    text.scrollTop = text.scrollHeight;
    form.dispatchEvent(new Event("change"));
  }
  return html("button", { type: "button", class: "add", onclick: append }, `+ ${example.title}`);
}

form.addEventListener("submit", (event) => {
  event.preventDefault();
  add(async () => {
    const added = await sendText();
    if (added) {
      sent();
      sessionStorage.removeItem(UNSENT);
    }
    return added;
  });
});
picker.addEventListener("change", () => upload([...(picker.files ?? [])]));
acceptDrops(form, upload);
find("#another", HTMLElement).addEventListener("click", () => edit(undefined));

for (const row of rows) {
  const { pack = "", name = "" } = row.dataset;
  const box = find("input", HTMLInputElement, row);
  box.addEventListener("change", async () => {
    try {
      await call(`packs/${pack}`, { in_force: box.checked });
      location.reload();
    } catch (error) {
      box.checked = !box.checked;
      failure.textContent = messageOf(error);
    }
  });
  find("[data-action=edit]", HTMLElement, row).addEventListener("click", () => edit(row));
  find("[data-action=delete]", HTMLElement, row).addEventListener("click", () => {
    deleteWithUndo(row, pack, name, showHeading);
  });
}

showHeading();
showNotices();
const linked = new URLSearchParams(location.search).get("pack");
if (linked) {
  history.replaceState(null, "", `/packs?rules=${RULES}`);
  if (rowOf(linked)) edit(rowOf(linked));
  else failure.textContent = "That pack is not here. If it was deleted, the library can bring it back.";
}
call(`packs/examples?rules=${RULES}`).then((/** @type {PackExample[]} */ examples) => {
  fill(find("#examples", HTMLElement), html("span", { class: "faint" }, "Examples:"), ...examples.map(exampleButton));
});
countDoubleClicksOnce(find("main", HTMLElement));
