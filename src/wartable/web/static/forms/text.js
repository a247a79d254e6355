// An army as the text that its game's own builder shares.

import { call, messageOf } from "../api.js";
import { find, html, showDialog } from "../dom.js";
import { copyButton } from "../links.js";

/** @param {string} id a kept army's */
export async function showAsText(id) {
  try {
    const { text } = await call(`armies/${id}/text`);
    const area = html("textarea", { readonly: true, rows: 16, "aria-label": "The list as text" }, text);
    const dialog = showDialog(html("h3", {}, "The list as text"), area);
    dialog.id = "as-text";
    find("form", HTMLFormElement, dialog).prepend(copyButton(area, true), " ");
  } catch (error) {
    showDialog(html("p", { class: "problem" }, messageOf(error)));
  }
}
