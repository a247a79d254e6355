// Everything on the table: zones, markers, figures and their labels, with layers for the tools to draw in.

import { fill, svg } from "../dom.js";
import { around } from "./camera.js";
import { ICONS } from "./icons.js";
import { arrange } from "./labels.js";
import { drawMarkers } from "./markers.js";
import { drawCloth, drawPiece, middle } from "./terrain.js";

/** A base is drawn at this radius, and scaled to its real one. */
const DRAWN_RADIUS = 12;

/** @param {Rect} rect */
export function box({ left, top, right, bottom }) {
  return { x: left, y: top, width: right - left, height: bottom - top };
}

/** @param {Zone} zone @param {string} [kind] its class */
export function drawZone(zone, kind = "") {
  const outline = zone.rings?.map((ring) => `M${ring.join(" ")}z`).join("");
  return outline ? svg("path", { class: kind, d: outline }) : svg("rect", { class: kind, ...box(zone) });
}

/** The ground that matters to the mission. @param {{table: Rect, goals: Area[], exits: Area[]}} setting */
export function drawAreas({ table, goals, exits }) {
  const size = Math.max(table.right, table.bottom) / 48;
  /** @param {Area} area @param {string} kind */
  function draw({ name, zone, at, side }, kind) {
    const isUpright = !zone.rings && zone.bottom - zone.top > zone.right - zone.left;
    const label = svg(
      "text",
      { "font-size": size, transform: `translate(${at}) rotate(${isUpright ? -90 : 0})` },
      name,
    );
    return svg("g", { class: `area ${kind} ${side ?? ""}` }, drawZone(zone), label);
  }
  return [...goals.map((area) => draw(area, "goal")), ...exits.map((area) => draw(area, "exit"))];
}

/** @param {Circle} circle */
export function circle({ at: [cx, cy], radius }) {
  return svg("circle", { cx, cy, r: radius });
}

/** @param {{figure: Figure, at: Point}[]} members */
function bounds(members) {
  return around(members.map(({ at, figure }) => ({ at, radius: figure.radius })));
}

/**
 * The nearest of some figures whose base is within `slack` of a point.
 * @template {{figure: Figure, at: Point}} Member
 * @param {Member[]} members
 * @param {Point} point
 * @param {number} slack
 */
function nearest(members, [x, y], slack) {
  /** @param {Member} member */
  const gap = ({ at, figure }) => Math.max(0, Math.hypot(at[0] - x, at[1] - y) - figure.radius);
  return members.filter((member) => gap(member) <= slack).toSorted((a, b) => gap(a) - gap(b))[0];
}

/**
 * @param {SVGElement} element
 * @param {Figure} figure
 * @param {Point} at
 */
function position(element, figure, at) {
  element.setAttribute("transform", `translate(${at}) scale(${figure.radius / DRAWN_RADIUS})`);
}

/**
 * @param {Figure} figure
 * @param {Side} side
 * @param {Point} at
 */
function drawFigure(figure, side, at) {
  const left = { class: "wounds", r: 9.8, pathLength: figure.full_wounds, transform: "rotate(-90)" };
  const element = svg(
    "g",
    { class: `figure ${side}`, "data-figure": figure.id, "data-unit": figure.unit },
    svg("circle", { class: "halo", r: DRAWN_RADIUS * (1 + 170 / figure.radius) }),
    svg("circle", { class: "shadow", cx: figure.aloft ? 8 : 1, cy: figure.aloft ? 10 : 1.4, r: DRAWN_RADIUS }),
    figure.aloft && svg("circle", { class: "air", r: DRAWN_RADIUS + 3 }),
    figure.facing !== undefined &&
      svg("path", { class: "facing", d: "M10-6L17.5 0 10 6z", transform: `rotate(${figure.facing})` }),
    svg("circle", { class: "base", r: DRAWN_RADIUS - 0.7 }),
    svg("path", { class: "icon", d: ICONS[figure.icon] ?? ICONS.sword, transform: "scale(.88)" }),
    figure.wounds < figure.full_wounds &&
      svg("circle", { ...left, "stroke-dasharray": `${figure.wounds} ${figure.full_wounds}` }),
    ...Array.from({ length: figure.pips ?? 0 }, (_, pip) =>
      svg("circle", {
        class: "pip",
        cy: 10.5,
        r: 2,
        transform: `rotate(${26 * (pip - ((figure.pips ?? 0) - 1) / 2)})`,
      }),
    ),
    svg("path", { class: "cross", d: "M-7-7L7 7M7-7L-7 7" }),
  );
  position(element, figure, at);
  return element;
}

export class Board {
  #ground = svg("g");
  #markers = svg("g");
  #figures = svg("g", { class: "figures" });
  #carried = svg("g");
  #labels = svg("g", { class: "labels" });
  /** A name keeps its size on the screen, so it covers more or less of the table as the scale changes. */
  #placeLabels = () => {};
  #terrain = "";
  /** @type {Map<number, {figure: Figure, at: Point, element: SVGElement}>} */
  #standing = new Map();
  /** @type {WeakMap<Element, {figure: Figure, at: Point}>} */
  #planned = new WeakMap();
  /** Under the figures: where they may go. */
  guides = svg("g", { class: "guides" });
  /** Under the figures: how far the selected unit moves and shoots. */
  ranges = svg("g", { class: "ranges" });
  /** Over everything: the tape, lines of sight and the keyboard's cursor. */
  overlay = svg("g", { class: "marks" });
  /** Planned positions. */
  ghosts = svg("g");
  /** Over everything: distances, odds and blows. */
  marks = svg("g", { class: "marks" });

  /** @param {SVGSVGElement} table */
  constructor(table) {
    for (const layer of [this.guides, this.ranges]) layer.setAttribute("clip-path", "url(#cloth)");
    const below = [this.#ground, this.guides, this.ranges, this.#markers];
    fill(table, ...below, this.#figures, this.#carried, this.ghosts, this.#labels, this.marks, this.overlay);
    table.addEventListener("rescale", () => this.#placeLabels());
  }

  /** @param {View} view */
  show(view) {
    if (this.#terrain !== JSON.stringify(view.terrain)) {
      this.#terrain = JSON.stringify(view.terrain);
      fill(
        this.#ground,
        ...drawCloth(view.table),
        ...view.terrain.map((piece, index) => svg("g", { class: "piece", "data-piece": index }, drawPiece(piece))),
      );
      // The page has its own tips, which a finger can call up too.
      for (const title of this.#ground.querySelectorAll("title")) title.remove();
    }
    const owned = Object.entries(view.seats).flatMap(([side, { zone }]) => (zone ? [{ side, zone }] : []));
    const zones = owned.length ? owned : view.zones.map((zone) => ({ side: "", zone }));
    const deploying = view.units.some((unit) => unit.status === "waiting");
    fill(
      this.#markers,
      ...zones.map(({ side, zone }) => deploying && drawZone(zone, `zone ${side}`)),
      ...drawAreas(view),
      ...drawMarkers(view, false),
    );
    fill(this.#carried, ...drawMarkers(view, true));
    this.clearPlans();
    this.#standing.clear();
    fill(this.#figures);
    for (const figure of view.figures) {
      if (figure.status === "table") this.stand(figure, view, figure.at ?? [0, 0]);
    }
    for (const unit of view.units) {
      if (unit.badges.some((badge) => badge.dims)) this.flagUnit(unit.id, "dim");
    }
    if (typeof view.prompt?.unit === "number") this.flagUnit(view.prompt.unit, "active");
    this.label(view);
  }

  /**
   * Puts a figure at a point, drawing it if it is not on the table yet.
   * @param {Figure} figure
   * @param {View} view
   * @param {Point} at
   */
  stand(figure, view, at) {
    const whole = { ...figure, wounds: figure.wounds || figure.full_wounds };
    const element = this.#standing.get(figure.id)?.element ?? drawFigure(whole, view.units[figure.unit].side, at);
    if (!element.isConnected) this.#figures.append(element);
    position(element, figure, at);
    this.#standing.set(figure.id, { figure, at, element });
  }

  /** @param {number} id */
  topple(id) {
    this.flagFigure(id, "falling");
    this.#standing.delete(id);
  }

  /**
   * Names each unit, and shows its badges.
   * @param {View} view
   * @param {Map<number, string>} extras more to say of some units
   * @param {number} moving a unit whose name would hide its planned move
   */
  label(view, extras = new Map(), moving = -1) {
    const named = view.units.flatMap((unit) => {
      const members = this.#members(unit.id);
      const symbols = [...new Set(unit.badges.map((badge) => badge.symbol))].join(" ");
      const extra = extras.get(unit.id);
      if (!members.length || unit.id === moving || !(unit.named || symbols || extra)) return [];
      const badges = svg("tspan", { class: "badges" }, ` ${symbols}`);
      const prospect =
        extra && svg("tspan", { class: "prospect", x: unit.named && 0, dy: unit.named && "1.15em" }, extra);
      return [
        {
          members,
          text: svg(
            "text",
            { class: "label", "data-unit": unit.id },
            unit.named && unit.name.slice(0, 32),
            badges,
            prospect,
          ),
        },
      ];
    });
    fill(this.#labels, ...named.map(({ text }) => text));
    const figures = [...this.#standing.values()].map((standing) => bounds([standing]));
    this.#placeLabels = () => {
      const wanted = named.map(({ members, text }) => ({ unit: bounds(members), name: text.getBBox() }));
      for (const [index, { x, y }] of arrange(wanted, figures, view.table).entries()) {
        const { name } = wanted[index];
        named[index].text.setAttribute("transform", `translate(${x - name.x} ${y - name.y})`);
      }
    };
    this.#placeLabels();
  }

  /** @param {number} unit */
  #members(unit) {
    return [...this.#standing.values()].filter(({ figure }) => figure.unit === unit);
  }

  /** @param {number} unit */
  holds(unit) {
    return this.#members(unit).length > 0;
  }

  /** @param {number} unit */
  centreOf(unit) {
    return middle(this.#members(unit).map(({ at }) => at));
  }

  /**
   * Draws a planned move: each mover's path, and its ghost at the end.
   * @param {View} view
   * @param {{figures: number[]}} prompt
   * @param {Moved} answer
   * @param {Refusal | null} refusal
   */
  showPaths(view, prompt, { paths, facings = {} }, refusal) {
    const movers = prompt.figures.flatMap((id, index) =>
      paths[index].length || id in facings
        ? [{ figure: { ...view.figures[id], facing: facings[id] ?? view.figures[id].facing }, path: paths[index] }]
        : [],
    );
    fill(
      this.ghosts,
      ...movers.map(({ figure, path }) => svg("polyline", { class: "path", points: [figure.at, ...path].join(" ") })),
      ...movers.map(({ figure, path }) =>
        this.ghost(
          figure,
          view.units[figure.unit].side,
          path.at(-1) ?? figure.at ?? [0, 0],
          refusal?.figure === figure.id,
        ),
      ),
    );
  }

  /** The figures on the table, and where each is drawn. */
  get standing() {
    return [...this.#standing.values()];
  }

  /** @param {Point} point */
  figureAt(point, slack = 0) {
    return nearest(this.standing, point, slack)?.figure.id ?? null;
  }

  /**
   * The figure at or near a point. A planned one lies on top.
   * @param {Point} point
   * @param {number} slack
   */
  figureNear(point, slack) {
    const ghosts = [...this.ghosts.children].flatMap((element) => this.#planned.get(element) ?? []);
    const found = nearest([...ghosts, ...this.standing], point, slack);
    return { figure: found?.figure.id ?? null, ghost: ghosts.includes(found) };
  }

  /** @param {number} figure */
  unitOf(figure) {
    return this.#standing.get(figure)?.figure.unit ?? -1;
  }

  /**
   * @param {number} id
   * @param {string} flag
   */
  flagFigure(id, flag, on = true) {
    this.#standing.get(id)?.element.classList.toggle(flag, on);
  }

  /**
   * @param {number} unit
   * @param {string} flag
   */
  flagUnit(unit, flag, on = true) {
    for (const { element } of this.#members(unit)) element.classList.toggle(flag, on);
  }

  /**
   * Flags what a choice is about: its figure, or else its unit.
   * @param {Choice} choice
   * @param {string} flag
   */
  flagChoice({ unit, figure }, flag, on = true) {
    if (figure === null) this.flagUnit(unit ?? -1, flag, on);
    else this.flagFigure(figure, flag, on);
  }

  /**
   * @param {Figure} figure
   * @param {Side} side
   * @param {Point} at
   * @param {boolean} faulty
   */
  ghost(figure, side, at, faulty) {
    const element = drawFigure(figure, side, at);
    this.#planned.set(element, { figure, at });
    element.classList.add("ghost");
    element.classList.toggle("faulty", faulty);
    return element;
  }

  /**
   * @param {Point} at
   * @param {string} text
   */
  tag([x, y], text, faulty = false) {
    return svg("text", { class: faulty ? "tag faulty" : "tag", x, y }, text);
  }

  clearPlans() {
    for (const layer of [this.guides, this.ghosts, this.marks]) fill(layer);
  }
}
