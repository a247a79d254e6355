// Corners in a move: what is planned so far is pinned, and the next drag or click goes on from there.

import { button } from "../dom.js";

export class Waypoints {
  /** @type {Moved | null} */
  legs = null;

  /**
   * @param {import("./draft.js").Draft} draft
   * @param {MovePrompt} prompt
   * @param {() => void} changed
   */
  constructor(draft, prompt, changed) {
    const pin = button("Add a corner", () => {
      const answer = draft.preview?.answer;
      if (answer?.kind !== "move" || draft.preview?.refusal) return;
      this.legs = answer;
      changed();
    });
    const clear = button("Start again", () => {
      this.legs = null;
      draft.ask({ answer: prompt.suggested });
      changed();
    });
    pin.title = "Pin the move so far, and go on from there";
    this.buttons = [pin, clear];
  }
}
