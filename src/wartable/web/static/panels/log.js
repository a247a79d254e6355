// The log: what happened, the dice, and the rules that bore on it.

import { html, svg } from "../dom.js";
import { measured } from "../lengths.js";
import { reasonLinks } from "./rules.js";

/** Where the pips of each face go, on a grid of three by three numbered from 0. */
const PIPS = ["4", "26", "246", "0268", "02468", "023568"];

/**
 * @param {number} face
 * @param {Handful} handful
 */
function die(face, handful) {
  const good = handful.good.length === 0 ? handful.need === "" : handful.good.includes(face);
  const pips = handful.sides === 6 ? [...(PIPS[face - 1] ?? "")].map(Number) : [];
  return svg(
    "svg",
    { class: good ? "die good" : "die", viewBox: "0 0 20 20", role: "img", "aria-label": face },
    svg("rect", { width: 20, height: 20, rx: 4 }),
    ...pips.map((pip) => svg("circle", { cx: 5 + 5 * (pip % 3), cy: 5 + 5 * Math.floor(pip / 3), r: 2 })),
    pips.length === 0 && svg("text", { x: 10, y: 15, "text-anchor": "middle", "font-size": 14 }, String(face)),
  );
}

/** @param {Handful} handful */
function tally({ faces, good }) {
  return html("b", {}, `${faces.filter((face) => good.includes(face)).length} of ${faces.length}`);
}

/** @param {Line} line */
export function lineElement(line) {
  const handfuls = (line.dice ?? []).map((handful) =>
    html(
      "span",
      { class: "handful", title: "Each die as it fell. The bright ones succeeded." },
      html(
        "small",
        {},
        handful.need === "none" ? `no ${handful.stage}` : [handful.stage, handful.need].filter(Boolean).join(" on "),
      ),
      ...(handful.counted
        ? [tally(handful)]
        : handful.faces.toSorted((a, b) => b - a).map((face) => die(face, handful))),
    ),
  );
  return html(
    "div",
    { class: `line ${line.tone ?? ""} ${line.side ?? ""}` },
    measured(line.text),
    handfuls.length > 0 && html("div", {}, ...handfuls),
    line.reasons && html("div", { class: "reasons" }, ...reasonLinks(line.reasons, " · ")),
  );
}

export class Log {
  #element;
  #scrolling = false;

  /** @param {HTMLElement} element */
  constructor(element) {
    this.#element = element;
    new ResizeObserver(() => this.scrollToEnd()).observe(element);
  }

  get length() {
    return this.#element.childElementCount;
  }

  /** @param {number} length */
  truncate(length) {
    while (this.length > length) this.#element.lastElementChild?.remove();
  }

  /** @param {Line} line */
  add(line) {
    this.#element.append(lineElement(line));
    this.scrollToEnd();
  }

  scrollToEnd() {
    if (this.#scrolling) return;
    this.#scrolling = true;
    requestAnimationFrame(() => {
      this.#scrolling = false;
      this.#element.scrollTop = this.#element.scrollHeight;
    });
  }
}
