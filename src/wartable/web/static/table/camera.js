// Which part of the table is in view. The table hears "rescale" when an inch changes its size on the screen.

const MARGIN = 1100;
const CLOSEST = 8;
const SMALLEST_INCH = 10;

export class Camera {
  #table;
  #whole = new DOMRect(0, 0, 1, 1);
  #scale = 1;
  /** @type {Point} */
  #centre = [0, 0];

  /** @param {SVGSVGElement} table */
  constructor(table) {
    this.#table = table;
    new ResizeObserver(() => this.#apply()).observe(table);
  }

  /** @param {Rect} rect */
  frame({ right, bottom }) {
    this.#whole = new DOMRect(-MARGIN, -MARGIN, right + 2 * MARGIN, bottom + 2 * MARGIN);
    this.zoom(0);
  }

  /**
   * The point of the table under a point of the screen.
   * @param {{clientX: number, clientY: number}} screen
   * @returns {Point}
   */
  at({ clientX, clientY }) {
    const { x, y } = new DOMPoint(clientX, clientY).matrixTransform(this.#table.getScreenCTM()?.inverse());
    return [Math.round(x), Math.round(y)];
  }

  /**
   * Zooms about a point of the table. A factor of 0 shows it all.
   * @param {number} factor
   * @param {Point} about
   */
  zoom(factor, about = this.#centre) {
    const scale = Math.min(CLOSEST, Math.max(1, this.#scale * factor));
    const kept = this.#scale / scale;
    this.#centre = [about[0] + (this.#centre[0] - about[0]) * kept, about[1] + (this.#centre[1] - about[1]) * kept];
    this.#scale = scale;
    this.#apply();
  }

  /**
   * Closes in on a point, if an inch is too small on this screen to put a finger on.
   * @param {Point} point
   */
  attendTo(point) {
    const inch = (1000 * (this.#table.getScreenCTM()?.a ?? 1)) / this.#scale;
    if (inch >= SMALLEST_INCH) return;
    this.#scale = Math.max(this.#scale, SMALLEST_INCH / inch);
    this.#centre = point;
    this.#apply();
  }

  /** Brings a point into view. @param {Point} point */
  include([x, y]) {
    const { x: left, y: top, width, height } = this.#table.viewBox.baseVal;
    if (x > left && x < left + width && y > top && y < top + height) return;
    this.#centre = [x, y];
    this.#apply();
  }

  /**
   * Slides the table so that `grabbed` comes to where `under` is now.
   * @param {Point} grabbed
   * @param {Point} under
   */
  pan(grabbed, under) {
    this.#centre = [this.#centre[0] + grabbed[0] - under[0], this.#centre[1] + grabbed[1] - under[1]];
    this.#apply();
  }

  #apply() {
    const { left, top, right, bottom } = this.#whole;
    const [width, height] = [this.#whole.width / this.#scale, this.#whole.height / this.#scale];
    const x = Math.min(Math.max(this.#centre[0] - width / 2, left), right - width);
    const y = Math.min(Math.max(this.#centre[1] - height / 2, top), bottom - height);
    this.#centre = [x + width / 2, y + height / 2];
    this.#table.setAttribute("viewBox", `${x} ${y} ${width} ${height}`);
    const pixel = String(1 / (this.#table.getScreenCTM()?.a || 1));
    if (pixel === this.#table.style.getPropertyValue("--pixel")) return;
    this.#table.style.setProperty("--pixel", pixel);
    this.#table.dispatchEvent(new Event("rescale"));
  }
}
