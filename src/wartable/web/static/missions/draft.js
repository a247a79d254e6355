// The mission that is being edited: each version of it, for Undo, and a copy in the browser until it is kept.

import { dropWork, storedWork, storeWork } from "../storage.js";

const MOST_UNDONE = 200;
/** Changes that come quicker than this, in milliseconds, are undone together, as typing is. */
const ONE_BREATH = 700;

/**
 * @typedef {{plan: MissionPlan, text: string | null}} Version The `text` is there while it was typed since the plan changed.
 * @typedef {{id: string, revision: number}} Origin The mission in the library. A new one has revision 0.
 */

export class Draft {
  /** @type {string[]} */
  #earlier = [];
  /** @type {string[]} */
  #later = [];
  #now;
  #kept;
  #typedAt = 0;
  #key;
  origin;
  version;

  /** Whatever was left unkept under the `key` comes back. @param {string} key @param {Origin} origin @param {Version} version */
  constructor(key, origin, version) {
    /** @type {{origin: Origin, version: Version} | null} */
    const left = storedWork(key);
    this.#key = key;
    this.#kept = JSON.stringify(version);
    this.origin = left?.origin ?? origin;
    this.version = left?.version ?? version;
    this.#now = JSON.stringify(this.version);
    if (this.isChanged) this.#earlier.push(this.#kept);
  }

  get isChanged() {
    return this.#now !== this.#kept;
  }

  get canUndo() {
    return this.#earlier.length > 0;
  }

  get canRedo() {
    return this.#later.length > 0;
  }

  /** Notes a change to the `version`. @param {boolean} typed */
  record(typed) {
    const now = JSON.stringify(this.version);
    if (now === this.#now) return;
    if (!typed || Date.now() - this.#typedAt > ONE_BREATH)
      this.#earlier = [...this.#earlier, this.#now].slice(-MOST_UNDONE);
    this.#typedAt = typed ? Date.now() : 0;
    this.#later = [];
    this.#settle(now);
  }

  /** The typed text has been read as this plan. It is no change of its own. @param {MissionPlan} plan */
  follow(plan) {
    const wasKept = !this.isChanged;
    this.version.plan = plan;
    if (wasKept) this.#kept = JSON.stringify(this.version);
    this.#settle(JSON.stringify(this.version));
  }

  undo() {
    this.#step(this.#earlier, this.#later);
  }

  redo() {
    this.#step(this.#later, this.#earlier);
  }

  /** @param {Origin} origin @param {string} key @param {string} sent the version that was kept, as JSON */
  keptAs(origin, key, sent) {
    dropWork(this.#key);
    this.origin = origin;
    this.#key = key;
    this.#kept = sent;
    this.#settle(this.#now);
  }

  /** @param {string[]} from @param {string[]} to */
  #step(from, to) {
    const wanted = from.pop();
    if (!wanted) return;
    to.push(this.#now);
    this.version = JSON.parse(wanted);
    this.#typedAt = 0;
    this.#settle(wanted);
  }

  /** @param {string} now */
  #settle(now) {
    this.#now = now;
    if (this.isChanged) storeWork(this.#key, { origin: this.origin, version: this.version });
    else dropWork(this.#key);
  }
}
