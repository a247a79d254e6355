// Handing a link or a text to someone else.

import { html } from "./dom.js";

const LOOPBACK = ["localhost", "127.0.0.1", "[::1]"];

/**
 * @param {string} path
 * @param {string} address by which guests reach this computer, if they can
 */
export function forGuests(path, address) {
  const url = new URL(path, location.href);
  if (address && LOOPBACK.includes(url.hostname)) url.hostname = address;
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
