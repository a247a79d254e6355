// Which part of the table is in view. The table hears "rescale" when an inch changes its size on the screen.

const MARGIN = 1100;
/** The closest view, in thousandths of an inch to a pixel. */
const CLOSEST = 10;
/** The whole table is shown while its smallest base is this many pixels across. */
const SMALLEST_BASE = 10.5;
/** Otherwise the camera closes in, but no further than makes that base this big. */
const HANDY_BASE = 22;
const GLIDE_MILLISECONDS = 300;

export class Camera {
  #table;
  #whole = new DOMRect(0, 0, 1, 1);
  /** Thousandths of an inch to a pixel. Infinity shows the whole table, whatever the screen. */
  #pixel = Infinity;
  /** @type {Point} */
  #centre = [0, 0];
  /** A zoom that the player chose is kept. */
  #chosen = false;
  #glide = 0;
  /** The diameter of the smallest base. */
  base = 1000;
  glides = () => false;

  /** @param {SVGSVGElement} table */
  constructor(table) {
    this.#table = table;
    new ResizeObserver(() => this.#apply()).observe(table);
    table.addEventListener("pointerdown", () => this.#stop(), { capture: true });
  }

  /** @param {Rect} rect */
  frame({ right, bottom }) {
    this.#whole = new DOMRect(-MARGIN, -MARGIN, right + 2 * MARGIN, bottom + 2 * MARGIN);
    this.zoom(0);
  }

  /** Thousandths of an inch to a pixel, now. */
  get pixel() {
    return Math.min(this.#pixel, this.#fitting(this.#whole));
  }

  get showsAll() {
    return this.#pixel >= this.#fitting(this.#whole);
  }

  /** @param {DOMRect} rect */
  #fitting({ width, height }) {
    const screen = this.#table.getBoundingClientRect();
    return Math.max(width / (screen.width || 1), height / (screen.height || 1));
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
   * Zooms about a point of the table. A factor of 0 shows it all, and leaves the zoom to the camera again.
   * @param {number} factor
   * @param {Point} about
   */
  zoom(factor, about = this.#centre) {
    const before = this.pixel;
    this.#stop();
    this.#chosen = factor > 0;
    this.#pixel = Math.max(CLOSEST, before / factor);
    if (this.showsAll) this.#pixel = Infinity;
    const kept = this.pixel / before;
    this.#centre = [about[0] + (this.#centre[0] - about[0]) * kept, about[1] + (this.#centre[1] - about[1]) * kept];
    this.#apply();
  }

  /**
   * Shows a part of the table, closing in on it if figures would be too small to put a finger on.
   * @param {DOMRect} area
   */
  attendTo(area) {
    const rect = this.#onTable(area);
    if (this.#chosen) return this.reveal(rect);
    const widest = this.#fitting(this.#whole);
    const pixel = Math.max(this.#fitting(rect), this.base / HANDY_BASE);
    const all = this.base / widest >= SMALLEST_BASE || pixel >= widest;
    this.#goTo(rect, all ? Infinity : pixel);
  }

  /** Brings a part of the table into view, if it is not. @param {DOMRect} area */
  reveal(area) {
    const rect = this.#onTable(area);
    const { x, y, width, height } = this.#table.viewBox.baseVal;
    if (rect.left >= x && rect.right <= x + width && rect.top >= y && rect.bottom <= y + height) return;
    const overlaps = rect.right > x && rect.left < x + width && rect.bottom > y && rect.top < y + height;
    if (!this.#chosen) this.#goTo(rect, Math.max(this.#pixel, this.#fitting(rect)));
    else if (!overlaps || this.#fitting(rect) <= this.pixel) this.#goTo(rect, this.#pixel);
  }

  /** @param {DOMRect} rect */
  #onTable(rect) {
    const whole = this.#whole;
    const left = Math.max(rect.left, whole.left);
    const top = Math.max(rect.top, whole.top);
    return new DOMRect(left, top, Math.min(rect.right, whole.right) - left, Math.min(rect.bottom, whole.bottom) - top);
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

  #stop() {
    if (!this.#glide) return;
    cancelAnimationFrame(this.#glide);
    this.#glide = 0;
    this.#table.dispatchEvent(new Event("rescale"));
  }

  /**
   * @param {DOMRect} rect
   * @param {number} pixel
   */
  #goTo(rect, pixel) {
    this.#stop();
    const from = { centre: this.#centre, pixel: this.pixel, time: performance.now() };
    const to = [rect.left + rect.width / 2, rect.top + rect.height / 2];
    const last = Math.min(pixel, this.#fitting(this.#whole));
    const step = () => {
      const time = this.glides() ? Math.min(1, (performance.now() - from.time) / GLIDE_MILLISECONDS) : 1;
      const share = time * (2 - time);
      const [x, y] = from.centre;
      this.#centre = [x + (to[0] - x) * share, y + (to[1] - y) * share];
      this.#pixel = time < 1 ? from.pixel + (last - from.pixel) * share : pixel;
      this.#glide = time < 1 ? requestAnimationFrame(step) : 0;
      this.#apply();
    };
    step();
  }

  #apply() {
    const screen = this.#table.getBoundingClientRect();
    const pixel = this.pixel;
    const width = (screen.width || 1) * pixel;
    const height = (screen.height || 1) * pixel;
    const x = edge(this.#centre[0], width, this.#whole.left, this.#whole.width);
    const y = edge(this.#centre[1], height, this.#whole.top, this.#whole.height);
    this.#centre = [x + width / 2, y + height / 2];
    this.#table.setAttribute("viewBox", `${x} ${y} ${width} ${height}`);
    if (String(pixel) === this.#table.style.getPropertyValue("--pixel")) return;
    this.#table.style.setProperty("--pixel", String(pixel));
    if (!this.#glide) this.#table.dispatchEvent(new Event("rescale"));
  }
}

/**
 * Where the view starts along one axis. It stays on the table, or has the table in its middle.
 * @param {number} centre
 * @param {number} seen the length of the view
 * @param {number} start where the table starts
 * @param {number} length the length of the table
 */
function edge(centre, seen, start, length) {
  if (seen >= length) return start - (seen - length) / 2;
  return Math.min(Math.max(centre - seen / 2, start), start + length - seen);
}

/**
 * The box round some circles, with a margin.
 * @param {Circle[]} circles
 */
export function around(circles, margin = 0) {
  const xs = circles.flatMap(({ at, radius }) => [at[0] - radius - margin, at[0] + radius + margin]);
  const ys = circles.flatMap(({ at, radius }) => [at[1] - radius - margin, at[1] + radius + margin]);
  const left = Math.min(...xs);
  const top = Math.min(...ys);
  return new DOMRect(left, top, Math.max(...xs) - left, Math.max(...ys) - top);
}
