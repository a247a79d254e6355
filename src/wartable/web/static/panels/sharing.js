// A link to a result, at the address where guests can open it.

import { call } from "../api.js";
import { html } from "../dom.js";
import { forGuests } from "../links.js";

/** @type {{address: string, command: string}} */
const { address, command } = await call("guests");

/**
 * @param {string} path
 * @param {string} label
 */
export function sharedLink(path, label) {
  const reach = address
    ? "A guest who opens it sees this result, and nothing else of yours."
    : `For other devices to open it, start Wartable with: ${command}`;
  return html(
    "span",
    { class: "shared" },
    html("a", { href: forGuests(path, address) }, label),
    " ",
    html("small", {}, reach),
  );
}
