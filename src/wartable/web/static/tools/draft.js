// An answer that is being worked on: it is previewed by the server as it changes, and sent when confirmed.

import { button, fill, html } from "../dom.js";
import { measured } from "../lengths.js";
import { forecastElements } from "../panels/odds.js";
import { refusalParts } from "../panels/rules.js";
import { Latest } from "./latest.js";

/** What the server says of a plan. @param {Pick<Preview, "refusal" | "remarks" | "odds">} preview */
export function verdictParts({ refusal, remarks, odds }) {
  return [
    refusal && html("p", { class: "problem" }, ...refusalParts(refusal)),
    ...remarks.map((remark) => html("p", { class: "warning" }, measured(remark))),
    ...forecastElements(odds),
  ];
}

export class Draft {
  #desk;
  #draw;
  #verdict = html("div", { class: "verdict" });
  #button = button("Confirm", () => this.#confirm(), true);
  #idle = html("button", { type: "button", class: "idle", hidden: true, onclick: () => this.#confirm() });
  #shift = html("input", { type: "checkbox" });
  /** @type {Latest<Question, Preview>} */
  #latest;
  /** @type {Preview | null} */
  preview = null;

  /**
   * @param {Desk} desk
   * @param {(preview: Preview) => void} draw
   */
  constructor(desk, draw) {
    this.#desk = desk;
    this.#draw = draw;
    this.#latest = new Latest(desk.preview, (preview) => this.#show(preview), this.#verdict);
    this.#button.disabled = true;
    desk.suggest = (answer) => this.ask({ answer });
  }

  /**
   * @param {string} instructions
   * @param {string} mode what Shift, or its tick box, does; if anything
   * @param {...HTMLElement} extras
   */
  parts(instructions, mode = "", ...extras) {
    const single = mode && html("label", { title: "Or hold Shift" }, this.#shift, ` ${mode}`);
    const panel = html(
      "div",
      { class: "tool" },
      this.#verdict,
      html("p", { class: "hint" }, instructions),
      html("div", { class: "row extras" }, ...extras, single),
    );
    return { panel, actions: [this.#idle, this.#button] };
  }

  /** @param {string} text */
  set label(text) {
    this.#button.textContent = text;
  }

  /**
   * While the answer is to do nothing, it is given by a quiet button, and the gold one waits.
   * @param {string} label
   * @param {string} waiting
   */
  doNothing(label, waiting) {
    this.#idle.textContent = label;
    this.#idle.hidden = false;
    this.#button.textContent = waiting;
    this.#button.disabled = true;
  }

  /** @param {Press} press */
  isShifted(press) {
    return press.shift || this.#shift.checked;
  }

  /** @param {Question} question */
  ask(question) {
    this.#latest.ask(question);
  }

  /** @param {Preview} preview */
  #show(preview) {
    this.preview = preview;
    this.#button.disabled = preview.refusal !== null;
    this.#idle.hidden = true;
    fill(this.#verdict, ...verdictParts(preview));
    this.#draw(preview);
  }

  async #confirm() {
    const idle = !this.#idle.hidden;
    await this.#latest.settled();
    if (idle === this.#idle.hidden) return; // the button that was pressed has gone
    if (this.preview?.answer && !this.preview.refusal) this.#desk.answer(this.preview.answer);
  }
}
