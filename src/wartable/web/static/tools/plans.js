// What the player has planned but not confirmed. It outlasts measuring, a lost connection, and an aside.

export class Plans {
  #position = -1;
  /** @type {Prompt | null} */
  #prompt = null;
  /** @type {Answer | null} */
  #answer = null;
  /** @type {Gesture | null} */
  #gesture = null;
  #carried = false;

  /** What is planned will serve for the next prompt too, if that is a move of the same figures. */
  carryOver() {
    this.#carried = true;
  }

  /** Keeps what still fits a view, and forgets the rest. @param {View} view */
  arrive({ position, prompt }) {
    if (prompt?.kind === "dice" && this.#carried) return;
    if (position !== this.#position) {
      const before = this.#prompt;
      const move = this.#carried && prompt?.kind === "move" ? prompt : null;
      const goesOn = move && move.unit === this.#gesture?.unit;
      this.#gesture = goesOn ? this.#gesture : null;
      this.#answer =
        move && before?.kind === "move" && this.#answer?.kind === "move" ? refitted(this.#answer, before, move) : null;
    }
    this.#position = position;
    this.#prompt = prompt;
    this.#carried = false;
  }

  /** @param {View} view */
  answerFor({ position }) {
    return position === this.#position ? this.#answer : null;
  }

  /** @param {View} view */
  gestureFor({ position }) {
    return position === this.#position ? this.#gesture : null;
  }

  /** @param {View} view @param {Answer} answer */
  keepAnswer({ position }, answer) {
    if (position === this.#position) this.#answer = answer;
  }

  /** @param {View} view @param {Gesture | null} gesture */
  keepGesture({ position }, gesture) {
    if (position === this.#position) this.#gesture = gesture;
  }
}

/**
 * A move that was planned for one prompt, as an answer to another.
 * @param {Moved} answer
 * @param {MovePrompt} before
 * @param {MovePrompt} now
 * @returns {Moved | null}
 */
function refitted({ paths, facings = {} }, before, now) {
  if (before.topic !== now.topic || before.unit !== now.unit || before.side !== now.side) return null;
  return {
    kind: "move",
    paths: now.figures.map((id) => paths[before.figures.indexOf(id)] ?? []),
    facings: Object.fromEntries(Object.entries(facings).filter(([id]) => now.figures.includes(Number(id)))),
  };
}
