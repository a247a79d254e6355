// A link to a result, at the address where guests can open it.

import { call } from "../api.js";
import { html } from "../dom.js";

/** @type {{address: string}} */
const { address } = await call("guests");

/**
 * @param {string} path
 * @param {string} label
 */
export function sharedLink(path, label) {
  const url = new URL(path, location.href);
  if (address && ["localhost", "127.0.0.1", "[::1]"].includes(url.hostname)) url.hostname = address;
  const reach = address
    ? "A guest who opens it sees this result, and nothing else of yours."
    : "For other devices to open it, start with: wartable serve --host 0.0.0.0";
  return html("span", { class: "shared" }, html("a", { href: url.href }, label), " ", html("small", {}, reach));
}
