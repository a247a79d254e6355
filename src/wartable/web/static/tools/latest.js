// Asks the server about something that keeps changing: one question at a time, and only the latest waits behind it.

/** @template Question, Reply */
export class Latest {
  #send;
  #heard;
  #busy;
  /** @type {Question | null} */
  #waiting = null;
  /** @type {Promise<void> | null} */
  #asking = null;

  /**
   * @param {(question: Question) => Promise<Reply | null>} send
   * @param {(reply: Reply, question: Question) => void} heard
   * @param {HTMLElement} busy is marked while a question is out
   */
  constructor(send, heard, busy) {
    this.#send = send;
    this.#heard = heard;
    this.#busy = busy;
  }

  /** @param {Question} question */
  ask(question) {
    this.#waiting = question;
    this.#asking ??= this.#work();
  }

  /** A click that beats the last reply waits for it, so that what is sent is where the drag ended. */
  async settled() {
    await this.#asking;
  }

  async #work() {
    this.#busy.ariaBusy = "true";
    while (this.#waiting) {
      const asked = this.#waiting;
      this.#waiting = null;
      const reply = await this.#send(asked);
      if (reply) this.#heard(reply, asked);
    }
    this.#asking = null;
    this.#busy.ariaBusy = "false";
  }
}
