// Acts out log lines on the table, so that the other side's turn can be followed.

import { fill, svg } from "../dom.js";
import { lineElement } from "../panels/log.js";
import { around } from "./camera.js";
import { between } from "./terrain.js";

/** Milliseconds, at the steady speed. */
const TIMES = { move: 650, placing: 250, dice: 500, eachDie: 100, pause: 550, other: 220 };

/**
 * The point that is `share` of the way along a path.
 * @param {Point[]} path
 * @param {number} share
 */
function along(path, share) {
  const legs = path.slice(1).map(([x, y], index) => Math.hypot(x - path[index][0], y - path[index][1]));
  let left = share * legs.reduce((sum, leg) => sum + leg, 0);
  for (const [index, leg] of legs.entries()) {
    if (left < leg) return between(path[index], path[index + 1], left / leg);
    left -= leg;
  }
  return path[path.length - 1];
}

/** @param {Line} line */
function timeFor(line) {
  if (line.paths) return line.paths[0][1].length > 1 ? TIMES.move : TIMES.placing;
  const dice = (line.dice ?? []).flatMap((handful) => handful.faces).length;
  if (dice) return TIMES.dice + TIMES.eachDie * Math.min(dice, 9);
  return line.fallen || line.card ? TIMES.pause : TIMES.other;
}

export class Animator {
  #board;
  #camera;
  #caption;
  #speed;
  #skipping = false;

  /**
   * @param {import("./board.js").Board} board
   * @param {import("./camera.js").Camera} camera
   * @param {HTMLElement} caption
   * @param {HTMLSelectElement} speed
   */
  constructor(board, camera, caption, speed) {
    this.#camera = camera;
    camera.glides = () => !this.instant;
    this.#board = board;
    this.#caption = caption;
    this.#speed = speed;
    speed.value = localStorage.getItem("speed") ?? (matchMedia("(prefers-reduced-motion)").matches ? "0" : "1");
    speed.addEventListener("change", () => localStorage.setItem("speed", speed.value));
  }

  get instant() {
    return this.#speed.value === "0";
  }

  skip() {
    this.#skipping = true;
  }

  /**
   * @param {View} view
   * @param {(line: Line) => void} onLine
   */
  async perform(view, onLine) {
    this.#skipping = false;
    for (const line of view.lines) {
      onLine(line);
      const time = timeFor(line) * Number(this.#speed.value);
      if (time && !this.#skipping) await this.#act(line, view, time);
      else this.#settle(line, view, 1);
    }
    this.#caption.hidden = true;
  }

  /**
   * @param {Line} line
   * @param {View} view
   * @param {number} share
   */
  #settle(line, view, share) {
    for (const [id, path] of line.paths ?? []) this.#board.stand(view.figures[id], view, along(path, share));
    for (const id of line.fallen ?? []) this.#board.topple(id);
  }

  /**
   * @param {Line} line
   * @param {View} view
   * @param {number} time
   */
  async #act(line, view, time) {
    const board = this.#board;
    if (line.tone !== "thought") {
      fill(this.#caption, lineElement(line));
      this.#caption.hidden = false;
    }
    if (line.attack?.every((unit) => board.holds(unit))) {
      const [[x1, y1], [x2, y2]] = line.attack.map((unit) => board.centreOf(unit));
      fill(board.marks, svg("line", { class: "blow", x1, y1, x2, y2 }));
    }
    const involved = board.standing.filter(
      ({ figure }) => line.attack?.includes(figure.unit) || line.fallen?.includes(figure.id),
    );
    const points = [...involved.map(({ at }) => at), ...(line.paths ?? []).flatMap(([, path]) => path)];
    if (points.length) this.#camera.reveal(around(points.map((at) => ({ at, radius: 2000 }))));
    const start = performance.now();
    for (let share = 0; share < 1 && !this.#skipping; share = (performance.now() - start) / time) {
      this.#settle(line, view, share * share * (3 - 2 * share));
      await new Promise(requestAnimationFrame);
    }
    this.#settle(line, view, 1);
    fill(board.marks);
    if (line.paths || line.fallen) board.label(view);
  }
}
