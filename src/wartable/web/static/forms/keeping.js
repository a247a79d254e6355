// Asking before something is replaced, and deleting in a way that can be undone.

import { call, messageOf, remove } from "../api.js";
import { button, fill, html } from "../dom.js";

/**
 * The first answer is the one that loses nothing. Gives null if the question is cancelled.
 * @param {string | Node} question
 * @param {...string} answers
 * @returns {Promise<string | null>}
 */
export function ask(question, ...answers) {
  const buttons = answers.map((value, index) => html("button", { value, class: index === 0 && "primary" }, value));
  const choices = html("form", { method: "dialog", class: "row" }, ...buttons, html("button", { value: "" }, "Cancel"));
  const dialog = html("dialog", {}, typeof question === "string" ? html("p", {}, question) : question, choices);
  document.body.append(dialog);
  dialog.showModal();
  return new Promise((resolve) => {
    dialog.addEventListener("close", () => {
      dialog.remove();
      resolve(dialog.returnValue || null);
    });
  });
}

/**
 * Deletes a thing from the library. Its row gives way to a line that offers to bring it back.
 * @param {HTMLElement} row
 * @param {string} id
 * @param {string} name
 * @param {(deleted: boolean) => void} changed
 */
export async function deleteWithUndo(row, id, name, changed = () => {}) {
  if (row.hidden) return;
  const line = html("p", { class: "deleted", role: "status" }, `Deleting ${name}…`);
  row.hidden = true;
  row.after(line);

  async function undo() {
    try {
      await call(`library/${id}/restore`, {});
      line.remove();
      row.hidden = false;
      changed(false);
    } catch (error) {
      fill(line, html("span", { class: "problem" }, `${messageOf(error)} `), button("Undo", undo));
    }
  }

  try {
    await remove(`library/${id}`);
    fill(line, `${name} is deleted. `, button("Undo", undo));
    changed(true);
  } catch (error) {
    row.hidden = false;
    fill(line, html("span", { class: "problem" }, messageOf(error)));
  }
}
