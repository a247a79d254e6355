// An answer that is being worked on: it is previewed by the server as it changes, and sent when confirmed.

import { fill, html } from "../dom.js";
import { measured } from "../lengths.js";
import { forecastElements } from "../panels/odds.js";
import { refusalParts } from "../panels/rules.js";

export class Draft {
  #desk;
  #draw;
  #verdict = html("div", { class: "verdict" });
  #button;
  #shift = html("input", { type: "checkbox" });
  /** @type {Question | null} */
  #waiting = null;
  #asking = false;
  #confirmed = false;
  /** @type {Preview | null} */
  preview = null;

  /**
   * @param {Desk} desk
   * @param {(preview: Preview) => void} draw
   */
  constructor(desk, draw) {
    this.#desk = desk;
    this.#draw = draw;
    desk.suggest = (answer) => this.ask({ answer });
    this.#button = html(
      "button",
      { type: "button", class: "primary", disabled: true, onclick: () => this.#confirm() },
      "Confirm",
    );
  }

  /**
   * @param {string} instructions
   * @param {string} mode what Shift, or its tick box, does; if anything
   * @param {...HTMLElement} extras
   */
  panel(instructions, mode = "", ...extras) {
    const single = mode && html("label", { title: "Or hold Shift" }, this.#shift, ` ${mode}`);
    return html(
      "div",
      { class: "tool" },
      html("p", { class: "hint" }, instructions),
      html("div", { class: "row" }, this.#button, ...extras, single),
      this.#verdict,
    );
  }

  /** @param {string} text */
  set label(text) {
    this.#button.textContent = text;
  }

  /** @param {Press} press */
  isShifted(press) {
    return press.shift || this.#shift.checked;
  }

  /**
   * One question is with the server at a time, and only the latest waits behind it.
   * @param {Question} question
   */
  async ask(question) {
    this.#waiting = question;
    if (this.#asking) return;
    this.#asking = true;
    this.#verdict.ariaBusy = "true";
    while (this.#waiting) {
      const asked = this.#waiting;
      this.#waiting = null;
      const preview = await this.#desk.preview(asked);
      if (preview) this.#show(preview);
    }
    this.#asking = false;
    this.#verdict.ariaBusy = "false";
    if (this.#confirmed) this.#confirm();
  }

  /** @param {Preview} preview */
  #show(preview) {
    const { refusal, remarks, odds } = preview;
    this.preview = preview;
    this.#button.disabled = refusal !== null;
    fill(
      this.#verdict,
      refusal && html("p", { class: "problem" }, ...refusalParts(refusal)),
      ...remarks.map((remark) => html("p", { class: "warning" }, measured(remark))),
      ...forecastElements(odds),
    );
    this.#draw(preview);
  }

  /** A click that beats the last preview waits for it, so that what is sent is where the drag ended. */
  #confirm() {
    this.#confirmed = this.#asking;
    if (!this.#asking && this.preview?.answer && !this.preview.refusal) this.#desk.answer(this.preview.answer);
  }
}
