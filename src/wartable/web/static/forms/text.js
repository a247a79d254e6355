// An army as the text that its game's own builder shares.

import { call, messageOf } from "../api.js";
import { button, html, showDialog } from "../dom.js";

/** @param {string} id a kept army's */
export async function showAsText(id) {
  try {
    const { text } = await call(`armies/${id}/text`);
    const area = html("textarea", { readonly: true, rows: 16, "aria-label": "The list as text" }, text);
    const copied = html("span", { class: "faint", role: "status" });
    async function copy() {
      area.select();
      try {
        await navigator.clipboard.writeText(text);
        copied.textContent = "Copied.";
      } catch {
        copied.textContent = "It is selected: copy it from there.";
      }
    }
    showDialog(
      html("h3", {}, "The list as text"),
      area,
      html("p", { class: "row" }, button("Copy", copy, true), copied),
    );
  } catch (error) {
    showDialog(html("p", { class: "problem" }, messageOf(error)));
  }
}
