// Looking back: stepping and scrubbing through the battle so far, and playing it again.

import { call } from "./api.js";
import { button, find } from "./dom.js";
import { showAside } from "./panels/prompt.js";
import { animator, catchUp, draw, log } from "./stage.js";

export class Timeline {
  #route;
  #hooks;
  #slider = find("#timeline input", HTMLInputElement);
  /** Rises whenever the player goes elsewhere, which ends whatever was being fetched or played. */
  #journeys = 0;
  /** @type {View | null} The earlier scene that is showing. */
  view = null;

  /**
   * @param {string} route
   * @param {{mayLeave: () => boolean, left: () => void, returned: () => void}} hooks
   */
  constructor(route, hooks) {
    this.#route = route;
    this.#hooks = hooks;
    this.#slider.addEventListener("input", () => this.go(Number(this.#slider.value)));
    for (const step of find("#timeline", HTMLElement).querySelectorAll("button")) {
      step.addEventListener("click", () => this.go(Number(this.#slider.value) + Number(step.dataset.step)));
    }
  }

  /** The last place on the slider is the present. @param {View} present */
  reach(present) {
    this.#slider.max = String(present.scenes + 1);
    this.#slider.value = this.#slider.max;
  }

  /** @param {number} scene */
  async go(scene, playing = false) {
    const last = Number(this.#slider.max);
    if (scene < 0 || !this.#hooks.mayLeave()) return;
    const journey = ++this.#journeys;
    animator.skip();
    for (let next = scene; next < last; next++) {
      this.#slider.value = String(next);
      this.#hooks.left();
      const first = playing && next > scene ? log.length : 0;
      /** @type {View | null} */
      const view = await call(`${this.#route}/scenes/${next}?first_line=${first}`).catch(() => null);
      if (journey !== this.#journeys) return;
      if (!view) break;
      this.view = view;
      if (next === scene) this.#offer(playing);
      await catchUp(view, next > scene);
      if (journey !== this.#journeys) return;
      draw(view);
      if (!playing) return;
    }
    this.view = null;
    this.#hooks.returned();
  }

  /** @param {boolean} playing */
  #offer(playing) {
    const toggle = button(playing ? "Pause" : "Play from here", () => this.go(Number(this.#slider.value), !playing));
    const end = button(playing ? "Skip ahead" : "Back to the battle", () => this.go(Infinity), true);
    showAside(playing ? "Replay" : "Looking back", null, [end, toggle]);
  }
}
