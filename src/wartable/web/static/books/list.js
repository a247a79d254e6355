// A list that is being built. Changes go to the server one at a time, and each is kept in the library as it is made.

import { call, isOutdated, messageOf, newId, remove } from "../api.js";
import { RULES } from "../forms/fields.js";
import { ask } from "../forms/keeping.js";

const BOTH = "Keep both";

/** @typedef {(choices: ListChoices) => ListChoices} Change */

export class List {
  /** @type {BuiltList | null} It is null while there are no units. */
  built = null;
  /** The key of the unit whose upgrades are shown. */
  shown = "";
  /** @type {ListChoices[]} */
  #earlier = [];
  #queue = Promise.resolve();
  #waiting = 0;
  #draw;

  /**
   * A `revision` of 0 is of a list that has never been kept.
   * @param {ListChoices} choices
   * @param {{id: string, revision: number | null}} place
   * @param {(problem: string) => void} draw
   */
  constructor(choices, place, draw) {
    this.choices = choices;
    this.place = place;
    this.#draw = draw;
  }

  get isKept() {
    return this.built !== null && this.place.revision !== 0;
  }

  get isBusy() {
    return this.#waiting > 0;
  }

  get canUndo() {
    return this.#earlier.length > 0;
  }

  /** Resolves when every change so far has been answered. */
  settled() {
    return this.#queue;
  }

  /** @param {string} key */
  show(key) {
    return this.#inTurn(() => this.#send(this.choices, { shown: key }, false));
  }

  /** @param {Change} change @param {string} [shown] */
  change(change, shown) {
    return this.#inTurn(() => this.#undoably(change(this.choices), { shown: shown ?? this.shown }));
  }

  /** @param {UnitEdit} edit */
  edit(edit) {
    return this.#inTurn(() => this.#undoably(this.choices, { edit, shown: this.shown }));
  }

  undo() {
    return this.#inTurn(async () => {
      const choices = this.#earlier.at(-1);
      if (!choices) return;
      await this.#send(choices, { shown: this.shown }, true);
      this.#earlier.pop();
    });
  }

  /** From now on it is kept as a new list, and the one that it came from stays as it is. */
  branch() {
    this.place = { id: newId(), revision: 0 };
  }

  /** @param {() => Promise<void>} work */
  #inTurn(work) {
    this.#waiting += 1;
    const attempt = () => work().then(() => "", messageOf);
    this.#queue = this.#queue.then(attempt).then((problem) => {
      this.#waiting -= 1;
      this.#draw(problem);
    });
    return this.#queue;
  }

  /** @param {ListChoices} choices @param {{shown: string, edit?: UnitEdit}} request */
  async #undoably(choices, request) {
    const before = this.choices;
    await this.#send(choices, request, true);
    if (JSON.stringify(before) !== JSON.stringify(this.choices)) this.#earlier.push(before);
  }

  /** @param {ListChoices} choices @param {{shown: string, edit?: UnitEdit}} request @param {boolean} keeping */
  async #send(choices, request, keeping) {
    if (choices.units.length > 0) {
      this.built = await this.#build({ rules: RULES, choices, ...request }, keeping);
      this.place.revision = this.built.revision ?? this.place.revision;
    } else {
      // The library holds no empty army. The next unit brings this one back.
      if (this.isKept) await remove(`armies/${this.place.id}`);
      this.built = null;
    }
    this.choices = this.built?.choices ?? choices;
    this.shown = request.shown;
  }

  /** @param {object} request @param {boolean} keeping @returns {Promise<BuiltList>} */
  async #build(request, keeping) {
    try {
      return await call("lists/build", { ...request, keep: keeping ? this.place : null });
    } catch (error) {
      if (!isOutdated(error)) throw error;
      const answer = await ask(error.message, BOTH, "Replace it");
      if (answer === null) throw error;
      if (answer === BOTH) this.branch();
      else this.place.revision = null;
      return this.#build(request, keeping);
    }
  }
}

/** @param {Purchase[]} bought @param {string} name @returns {UnitChoice} */
export function newUnit(bought, name = "") {
  return { key: newId(), bought, name, joins: "" };
}

/** @param {string} key @param {Partial<UnitChoice>} fields @returns {Change} */
export function setting(key, fields) {
  return (choices) => ({ ...choices, units: choices.units.map((u) => (u.key === key ? { ...u, ...fields } : u)) });
}

/** Whoever had joined it stands alone. @param {string} key @returns {Change} */
export function removing(key) {
  return (choices) => {
    const others = choices.units.filter((unit) => unit.key !== key);
    return { ...choices, units: others.map((unit) => (unit.joins === key ? { ...unit, joins: "" } : unit)) };
  };
}
