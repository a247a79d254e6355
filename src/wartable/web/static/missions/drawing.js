// The editor's table, on which zones are drawn, and markers and terrain are placed and moved.

import { button, fill, find, html, preventFlings, svg } from "../dom.js";
import { field } from "../forms/fields.js";
import { drawAreas } from "../table/board.js";
import { drawName, frameOf } from "../table/diagram.js";
import { drawCloth } from "../table/terrain.js";
import { measuresOf } from "./measures.js";
import { drawGrid, drawShape, nameOf, sketch } from "./sketch.js";
import {
  areTwins,
  coarse,
  fine,
  listOf,
  middleOf,
  pointsOf,
  setPoints,
  shapeOf,
  shifted,
  snapped,
  twinOf,
} from "./things.js";

/** @typedef {import("./things.js").Thing} Thing */

/** @type {Record<string, Point>} */
const NUDGES = { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, -1], ArrowDown: [0, 1] };
/** @type {Record<string, string>} */
const HINTS = {
  move: "Pick anything on the table, and drag it or its handles.",
  box: "Drag from one corner to the other. It adds to the zone.",
  circle: "Drag from the centre outward. It adds to the zone.",
  polygon: "Tap each corner in turn, and then the first again.",
  marker: "Tap where each marker goes.",
  piece: "Tap where the piece goes.",
};
/** In inches: half the size of a shape that is tapped down and not dragged out. */
const USUAL_RADIUS = 6;
const MOST_CORNERS = 32;

export class Drawing {
  #panel = find("#drawing", HTMLElement);
  #picture = find("svg", SVGSVGElement, this.#panel);
  #measures = find("#measures", HTMLElement);
  #twins = find("[name=twins]", HTMLInputElement);
  #cloth = svg("g");
  #areas = svg("g");
  #things = svg("g");
  #names = svg("g");
  #plan;
  #spares;
  #changed;
  /** @type {Thing | null} */
  #chosen = null;
  /** @type {Point[]} The corners so far of a polygon that is being drawn. */
  #corners = [];

  /** @param {MissionPlan} plan @param {Piece[]} spares @param {() => void} changed */
  constructor(plan, spares, changed) {
    this.#plan = plan;
    this.#spares = spares;
    this.#changed = changed;
    fill(this.#picture, this.#cloth, this.#areas, this.#names, this.#things);
    preventFlings(this.#picture, ".thing.chosen *, .handle *, svg:not([data-tool=move]) *");
    this.#picture.addEventListener("pointerdown", (event) => this.#press(event));
    this.#picture.addEventListener("keydown", (event) => this.#key(event));
    find("#tools", HTMLElement).addEventListener("change", () => this.#takeUp(this.#tool));
    this.#twins.addEventListener("change", () => this.#twins.checked && this.#edit(() => {}, { list: 0, index: 0 }));
    new ResizeObserver(() => this.#draw()).observe(this.#picture);
  }

  /** @param {MissionPlan} plan */
  show(plan) {
    this.#plan = plan;
    this.#chosen = null;
    this.#twins.checked = areTwins(plan);
    const [right, bottom] = fine(plan.table);
    const table = { left: 0, top: 0, right, bottom };
    this.#picture.setAttribute("viewBox", frameOf(table));
    fill(this.#cloth, ...drawCloth(table), drawGrid(plan.table));
    this.#takeUp("move");
  }

  /** The exits and goals that the clauses make, and the zones' names. @param {Brief | null} brief */
  showAreas(brief) {
    fill(this.#areas, ...(brief ? drawAreas(brief) : []));
    fill(this.#names, ...(brief?.zones.map((area) => drawName(area, brief.table)) ?? []));
  }

  get #tool() {
    return find("[name=tool]:checked", HTMLInputElement).value;
  }

  /** @param {string} tool */
  #takeUp(tool) {
    find(`[name=tool][value=${tool}]`, HTMLInputElement).checked = true;
    this.#picture.dataset.tool = tool;
    this.#corners = [];
    if (tool !== "move") this.#chosen = null;
    for (const part of this.#panel.querySelectorAll("[data-tools]")) {
      part.toggleAttribute("hidden", !part.getAttribute("data-tools")?.split(" ").includes(tool));
    }
    this.#draw();
    this.#describe();
  }

  #draw() {
    const hadFocus = this.#things.contains(document.activeElement);
    const pixel = 1 / (this.#picture.getScreenCTM()?.a || 1);
    const knobs = this.#corners.map(fine).map(([cx, cy]) => svg("circle", { class: "knob", cx, cy, r: 6 * pixel }));
    const begun = knobs.length > 0 && drawShape({ polygon: this.#corners }, { class: "begun" });
    fill(this.#things, ...sketch(this.#plan, this.#chosen, this.#spares, pixel), begun, ...knobs);
    const chosen = this.#things.querySelector(".chosen");
    if (hadFocus) (chosen instanceof SVGElement ? chosen : this.#picture).focus({ preventScroll: true });
  }

  /** Under the table: what the tool does, or the measurements of what is chosen. */
  #describe() {
    const chosen = this.#chosen;
    if (!chosen) {
      const finish = this.#corners.length >= 3 && button("Finish the polygon", () => this.#closePolygon(), true);
      return fill(this.#measures, html("span", { class: "faint" }, HINTS[this.#tool]), finish);
    }
    const name = html("strong", {}, nameOf(this.#plan, chosen, this.#spares));
    const controls = measuresOf(this.#plan, chosen, (change) => this.#edit(change, chosen));
    fill(
      this.#measures,
      name,
      ...controls,
      button("Remove", () => this.#remove(chosen)),
    );
  }

  /** @param {(plan: MissionPlan) => unknown} change @param {Thing} thing what it changes */
  #try(change, { list }) {
    const plan = this.#plan;
    change(plan);
    if (typeof list === "number" && this.#twins.checked) plan.zones[1 - list] = twinOf(plan.zones[list], plan.table);
    this.#draw();
  }

  /** @param {(plan: MissionPlan) => unknown} change @param {Thing} thing */
  #edit(change, thing) {
    this.#try(change, thing);
    this.#changed();
  }

  /** @param {Thing} thing */
  #remove(thing) {
    this.#chosen = null;
    this.#edit((plan) => listOf(plan, thing.list).splice(thing.index, 1), thing);
    this.#describe();
  }

  /** @param {Thing["list"]} list @param {unknown} item */
  #add(list, item) {
    const thing = { list, index: listOf(this.#plan, list).length };
    this.#try((plan) => listOf(plan, list).push(item), thing);
    return thing;
  }

  /** @param {ZoneShape} shape */
  #addShape(shape) {
    const hole = find("[name=hole]", HTMLInputElement).checked;
    return this.#add(field("zone").value === "1" ? 1 : 0, hole ? { ...shape, hole } : shape);
  }

  /** What has just been made is chosen, ready to be moved. @param {Thing} thing */
  #made(thing) {
    this.#chosen = thing;
    this.#takeUp("move");
    this.#changed();
  }

  #closePolygon() {
    this.#made(this.#addShape({ polygon: this.#corners }));
  }

  /** @param {PointerEvent} event @returns {Point} */
  #pointAt({ clientX, clientY }) {
    const { x, y } = new DOMPoint(clientX, clientY).matrixTransform(this.#picture.getScreenCTM()?.inverse());
    return coarse([x, y]);
  }

  /** @param {PointerEvent} event */
  #press(event) {
    if (!event.isPrimary || event.button !== 0 || !(event.target instanceof Element)) return;
    const at = snapped(this.#pointAt(event), this.#plan.table);
    if (this.#tool === "move") this.#grab(event, event.target);
    else if (this.#tool === "box" || this.#tool === "circle") this.#dragOut(event, at);
    else this.#put(at);
  }

  /** @param {PointerEvent} start @param {(at: Point) => void} follow @param {() => void} drop */
  #drag(start, follow, drop) {
    /** @param {PointerEvent} now */
    const moved = (now) => now.isPrimary && follow(this.#pointAt(now));
    const dropped = () => {
      this.#picture.removeEventListener("pointermove", moved);
      stop.abort();
      drop();
    };
    const stop = new AbortController();
    this.#picture.setPointerCapture(start.pointerId);
    this.#picture.addEventListener("pointermove", moved);
    for (const end of ["pointerup", "pointercancel"]) addEventListener(end, dropped, { signal: stop.signal });
  }

  /** @param {PointerEvent} event @param {Element} target */
  #grab(event, target) {
    const handle = target.closest(".handle")?.getAttribute("data-handle");
    const thing = handle ? this.#chosen : thingAt(target);
    // A finger that lands on a zone may mean to scroll the page, so its first touch only chooses it.
    const onlyChosen = event.pointerType === "touch" && !handle && !target.closest(".chosen");
    this.#chosen = thing;
    this.#describe();
    if (!thing || (onlyChosen && typeof thing.list === "number")) return this.#draw();
    const points = pointsOf(this.#plan, thing);
    const [x, y] = this.#pointAt(event);
    /** @param {MissionPlan} plan @param {Point} at */
    function follow(plan, at) {
      const circle = thing && shapeOf(plan, thing)?.circle;
      if (!thing) return;
      if (!handle) setPoints(plan, thing, shifted(points, [Math.round(at[0] - x), Math.round(at[1] - y)], plan.table));
      else if (circle) circle[2] = Math.max(1, Math.round(Math.hypot(at[0] - circle[0], at[1] - circle[1])));
      else setPoints(plan, thing, points.with(Number(handle), snapped(at, plan.table)));
    }
    const drop = () => {
      this.#edit(() => {}, thing);
      this.#describe();
    };
    this.#drag(event, (at) => this.#try((plan) => follow(plan, at), thing), drop);
  }

  /** The shape that a drag makes, or one of the usual size if it is too slight. @param {Point} start @param {Point} end */
  #shapeBetween([x, y], [farX, farY]) {
    if (this.#tool === "circle") return { circle: [x, y, Math.round(Math.hypot(farX - x, farY - y)) || USUAL_RADIUS] };
    const around = [-USUAL_RADIUS, USUAL_RADIUS].flatMap((far) => snapped([x + far, y + far], this.#plan.table));
    const dragged = [Math.min(x, farX), Math.min(y, farY), Math.max(x, farX), Math.max(y, farY)];
    return { box: x === farX || y === farY ? around : dragged };
  }

  /** @param {PointerEvent} event @param {Point} start */
  #dragOut(event, start) {
    let shape = this.#shapeBetween(start, start);
    const preview = this.#picture.appendChild(svg("g"));
    /** @param {Point} at */
    const follow = (at) => {
      shape = this.#shapeBetween(start, snapped(at, this.#plan.table));
      fill(preview, drawShape(shape, { class: "begun" }));
    };
    this.#drag(event, follow, () => {
      preview.remove();
      this.#made(this.#addShape(shape));
    });
  }

  /** @param {Point} at */
  #put(at) {
    /** @param {Point} point */
    const isHere = ([x, y]) => Math.hypot(x - at[0], y - at[1]) < 2;
    if (this.#tool === "piece") return this.#putPiece(at);
    if (this.#tool === "marker") {
      if (!this.#plan.markers.some(isHere)) this.#add("markers", at);
      return this.#changed();
    }
    if (this.#corners.length >= 3 && this.#corners.some(isHere)) return this.#closePolygon();
    if (!this.#corners.some(isHere)) this.#corners.push(at);
    if (this.#corners.length === MOST_CORNERS) return this.#closePolygon();
    this.#draw();
    this.#describe();
  }

  /** @param {Point} at */
  #putPiece(at) {
    const { kind, outline } = this.#spares.find((spare) => spare.kind === field("kind").value) ?? this.#spares[0];
    const points = outline.map(coarse);
    const [x, y] = middleOf(points);
    const thing = this.#add("pieces", { kind, outline: points });
    setPoints(this.#plan, thing, shifted(points, [at[0] - x, at[1] - y], this.#plan.table));
    this.#made(thing);
  }

  /** Enter uses the tool in the middle of the table. The arrows and Delete work on the thing that has the focus.
   * @param {KeyboardEvent} event */
  #key(event) {
    const thing = event.target instanceof Element ? thingAt(event.target) : null;
    const nudge = NUDGES[event.key];
    if (event.key === "Escape") this.#takeUp("move");
    else if (event.key === "Enter" && this.#tool !== "move") this.#putInTheMiddle();
    else if (thing && (event.key === "Delete" || event.key === "Backspace")) this.#remove(thing);
    else if (thing && (nudge || event.key === "Enter")) {
      this.#chosen = thing;
      this.#edit((plan) => setPoints(plan, thing, shifted(pointsOf(plan, thing), nudge ?? [0, 0], plan.table)), thing);
      this.#describe();
    } else return;
    event.preventDefault();
  }

  #putInTheMiddle() {
    const [x, y] = snapped(middleOf([[0, 0], this.#plan.table]), this.#plan.table);
    if (this.#tool === "marker" || this.#tool === "piece") return this.#put([x, y]);
    /** @type {Point[]} */
    const polygon = [
      [x, y - USUAL_RADIUS],
      [x + USUAL_RADIUS, y + USUAL_RADIUS],
      [x - USUAL_RADIUS, y + USUAL_RADIUS],
    ];
    this.#made(this.#addShape(this.#tool === "polygon" ? { polygon } : this.#shapeBetween([x, y], [x, y])));
  }
}

/** @param {Element} element @returns {Thing | null} */
function thingAt(element) {
  const group = element.closest(".thing");
  if (!(group instanceof SVGElement)) return null;
  const { list, index } = group.dataset;
  return { list: list === "markers" || list === "pieces" ? list : list === "1" ? 1 : 0, index: Number(index) };
}
