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
    const pin = button("Waypoint", () => {
      const answer = draft.preview?.answer;
      if (answer?.kind !== "move" || draft.preview?.refusal) return;
      this.legs = answer;
      clear.hidden = false;
      changed();
    });
    const clear = button("Clear", () => {
      this.legs = null;
      clear.hidden = true;
      draft.ask({ answer: prompt.suggested });
      changed();
    });
    pin.title = "Pin the move so far, and go on from there";
    clear.hidden = true;
    this.buttons = [pin, clear];
  }
}
