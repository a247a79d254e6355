// Says how long a run has still to go, from how fast its battles have come.

/** In milliseconds: a shorter look would mislead. */
const LEAST_WATCHED = 3000;

export class Pace {
  /** The first battles are left out, as they wait for the workers to start. @type {{done: number, at: number} | null} */
  #first = null;

  /** Nothing, until it can tell. @param {number} done @param {number} asked */
  timeLeft(done, asked, now = performance.now()) {
    if (done > 0) this.#first ??= { done, at: now };
    const first = this.#first;
    if (!first || done <= first.done || now - first.at < LEAST_WATCHED) return "";
    const minutes = ((asked - done) * (now - first.at)) / (done - first.done) / 60_000;
    if (minutes < 1) return "under a minute left";
    const [count, unit] = minutes < 120 ? [Math.round(minutes), "minute"] : [Math.round(minutes / 60), "hour"];
    return `about ${count} ${unit}${count === 1 ? "" : "s"} left`;
  }
}
