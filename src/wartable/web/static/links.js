// Handing a link or a text to someone else.

import { html } from "./dom.js";

/** Whether this page was opened by a name that only the computer that runs Wartable can use. */
export const IS_LOCAL = ["localhost", "127.0.0.1", "[::1]"].includes(location.hostname);

/**
 * @param {string} path
 * @param {string} address by which guests reach this computer, if they can
 */
export function forGuests(path, address) {
  const url = new URL(path, location.href);
  if (address && IS_LOCAL) url.hostname = address;
  return url.href;
}

/** @param {HTMLInputElement | HTMLTextAreaElement} box */
export function copyButton(box, primary = false) {
  async function copy() {
    box.select();
    try {
      await navigator.clipboard.writeText(box.value);
      control.textContent = "Copied";
    } catch {
      // A page that another device reaches by plain HTTP has no `navigator.clipboard`.
      control.textContent = document.execCommand("copy") ? "Copied" : "Selected: copy it";
    }
  }
  const control = html("button", { type: "button", class: primary && "primary", onclick: copy }, "Copy");
  return control;
}
