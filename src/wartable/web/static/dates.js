// Dates, in the reader's own language and time zone.

import { html } from "./dom.js";

const STYLE = new Intl.DateTimeFormat(undefined, { dateStyle: "medium", timeStyle: "short" });

/** @param {number} seconds Since 1970. */
export function dated(seconds) {
  const date = new Date(seconds * 1000);
  return html("time", { datetime: date.toISOString() }, STYLE.format(date));
}
