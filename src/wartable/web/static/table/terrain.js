// Draws the cloth and the terrain. Details are scattered by a seed from the piece's place, so they never shift.

import { svg } from "../dom.js";

/** @param {number} seed */
function randomFrom(seed) {
  let state = (Math.abs(Math.round(seed)) % 2147483646) + 1;
  return () => {
    state = (state * 48271) % 2147483647;
    return state / 2147483647;
  };
}

/** @param {Point[]} points @returns {Point} */
export function middle(points) {
  const [x, y] = points.reduce(([a, b], [c, d]) => [a + c, b + d], [0, 0]);
  return [x / points.length, y / points.length];
}

/** @param {Point} from @param {Point} to @param {number} share @returns {Point} */
export function between([ax, ay], [bx, by], share) {
  return [ax + (bx - ax) * share, ay + (by - ay) * share];
}

/** @param {Point[]} outline @returns {[Point, Point][]} */
function sides(outline) {
  return outline.map((point, index) => [point, outline[(index + 1) % outline.length]]);
}

/** @param {Point[]} outline @param {number} scale */
function shrunk(outline, scale) {
  const centre = middle(outline);
  return outline.map((point) => between(centre, point, scale));
}

/** An outline with its corners eased. @param {Point[]} outline */
function rounded(outline) {
  const curves = sides(outline).map(([a, b], index, all) => {
    const next = all[(index + 1) % all.length][1];
    return `${index ? "L" : "M"}${between(a, b, 0.6)}Q${b} ${between(b, next, 0.4)}`;
  });
  return `${curves.join("")}Z`;
}

/** Points about `spacing` apart inside an outline. @param {Point[]} outline @param {number} spacing */
function sown(outline, spacing) {
  const random = randomFrom(outline[0][0] * 7 + outline[0][1]);
  const [xs, ys] = [outline.map(([x]) => x), outline.map(([, y]) => y)];
  /** @type {{at: Point, size: number}[]} */
  const found = [];
  for (let row = Math.min(...ys); row < Math.max(...ys); row += spacing) {
    for (let column = Math.min(...xs); column < Math.max(...xs); column += spacing) {
      const [x, y] = [column + (0.2 + 0.6 * random()) * spacing, row + (0.2 + 0.6 * random()) * spacing];
      const crossed = sides(outline).filter(
        ([[ax, ay], [bx, by]]) => ay > y !== by > y && x < ax + ((y - ay) / (by - ay)) * (bx - ax),
      );
      if (crossed.length % 2) found.push({ at: [x, y], size: 0.75 + random() / 2 });
    }
  }
  return found;
}

/** @param {string} d @param {string} fill @param {string} stroke @param {number} width */
function shape(d, fill, stroke = "none", width = 0) {
  return svg("path", { d, fill, stroke, "stroke-width": width, "stroke-linecap": "round", "stroke-linejoin": "round" });
}

/** @param {Point[]} outline */
const straight = (outline) => `M${outline.join("L")}Z`;
/** @param {Point[]} outline @param {number} by @returns {Point[]} */
const cast = (outline, by) => outline.map(([x, y]) => [x + by, y + by]);
/** @param {Point} at @param {number} r */
const disc = ([x, y], r) => `M${x - r},${y}a${r},${r} 0 1 0 ${2 * r},0a${r},${r} 0 1 0 ${-2 * r},0`;

/** A small mark repeated over a piece. @param {Point[]} outline @param {number} spacing @param {string} mark */
function strewn(outline, spacing, mark) {
  return sown(shrunk(outline, 0.88), spacing)
    .map(({ at }) => `M${at}${mark}`)
    .join("");
}

/** Lines across a four-sided piece. @param {Point[]} outline @param {number} spacing */
function ruled([a, b, c, d], spacing) {
  const count = Math.max(2, Math.round(Math.hypot(b[0] - a[0], b[1] - a[1]) / spacing));
  return Array.from(
    { length: count - 1 },
    (_, i) => `M${between(a, b, (i + 1) / count)}L${between(d, c, (i + 1) / count)}`,
  ).join("");
}

/** The same four corners, starting from the next. @param {Point[]} outline */
const turned = ([a, b, c, d]) => [a, d, c, b];

/** @type {Record<string, (outline: Point[]) => SVGElement[]>} */
const PAINTERS = {
  wood: (outline) => [
    shape(rounded(outline), "#435f30", "#3a5429", 120),
    ...sown(shrunk(outline, 0.87), 1450).flatMap(({ at: [x, y], size }) => [
      shape(disc([x + 180, y + 220], 780 * size), "#0004"),
      shape(disc([x, y], 780 * size), size > 1 ? "#2c5526" : "#35612a"),
      shape(disc([x - 170, y - 190], 440 * size), size > 1 ? "#3f7033" : "#4c7f38"),
    ]),
  ],
  hill: (outline) => [
    shape(rounded(cast(outline, 220)), "#0003"),
    ...["#8a9a55", "#9ba760", "#adb46e"].map((fill, i) =>
      shape(rounded(shrunk(outline, 1 - 0.27 * i)), fill, "#6c7a40", 70),
    ),
  ],
  crag: (outline) => {
    const top = shrunk(outline, 0.78);
    return [
      shape(straight(cast(outline, 320)), "#0005"),
      shape(straight(outline), "#6d6a62", "#4c4943", 70),
      shape(outline.map((point, index) => `M${point}L${top[index]}`).join(""), "none", "#4c4943", 70),
      shape(straight(top), "#9c988b", "#b7b3a5", 60),
      shape(strewn(top, 1500, "l300,160l220,-120"), "none", "#7a766b", 60),
    ];
  },
  building: (outline) => {
    const [a, b, c, d] = outline;
    const [left, right] = [between(a, d, 0.5), between(b, c, 0.5)];
    return [
      shape(straight(cast(outline, 420)), "#0005"),
      shape(straight(outline), "#8a5a3b"),
      shape(straight([a, b, right, left]), "#ad774c"),
      shape(ruled(outline, 480), "none", "#0003", 50),
      shape(`${straight(outline)}M${left}L${right}`, "none", "#452b1b", 130),
      shape(`M${between(between(a, left, 0.5), b, 0.7)}h480v480h-480z`, "#77736a", "#3b3833", 70),
    ];
  },
  ruins: (outline) => {
    const walls = sides(shrunk(outline, 0.94)).map(
      ([a, b], i) => `M${a}L${between(a, b, i % 2 ? 0.25 : 0.5)}M${between(a, b, 0.78)}L${b}`,
    );
    return [
      shape(straight(outline), "#878570"),
      shape(strewn(outline, 1200, "l260,-70l110,230l-280,100z"), "#a9a591", "#66634f", 40),
      shape(walls.join(""), "none", "#4d4a40", 520),
      shape(walls.join(""), "none", "#c2bdab", 330),
    ];
  },
  field: (outline) => [
    shape(straight(outline), "#c2a650", "#6b6a2f", 160),
    shape(ruled(outline, 520), "none", "#9a7e34", 150),
  ],
  wall: (outline) => [
    shape(straight(cast(outline, 180)), "#0005"),
    shape(straight(outline) + ruled(outline, 620), "#b3ad9c", "#4d4a40", 70),
  ],
  swamp: (outline) => [
    shape(rounded(outline), "#535f41", "#485337", 120),
    shape(
      sown(shrunk(outline, 0.72), 1700)
        .map(({ at, size }) => disc(at, 640 * size))
        .join(""),
      "#4a6b66",
    ),
    shape(strewn(outline, 1250, "v-420m0,420l-190,-320m190,320l190,-320"), "none", "#a2b067", 55),
  ],
  lava: (outline) => [
    shape(rounded(outline), "#3a2a24", "#2a1e1a", 140),
    shape(rounded(shrunk(outline, 0.78)), "#d9531e"),
    shape(rounded(shrunk(outline, 0.42)), "#f7a531"),
    shape(strewn(shrunk(outline, 0.8), 1100, "l280,-60l60,220l-240,80z"), "#3a2a24"),
  ],
  river: (outline) => [
    shape(straight(outline), "#4d86a3", "#8f9566", 220),
    shape(strewn(outline, 1500, "q200,-200 400,0t400,0"), "none", "#a5cbdc", 60),
  ],
  ford: (outline) => [shape(straight(outline), "#86a9ad"), shape(strewn(outline, 600, "h120"), "none", "#c9c4ad", 170)],
  yard: (outline) => [
    shape(straight(outline), "#8f8463"),
    shape(strewn(outline, 1300, "h160"), "none", "#7b7153", 110),
  ],
  rampart: (outline) => [
    shape(straight(cast(outline, 350)), "#0005"),
    shape(straight(outline) + ruled(outline, 800) + ruled(turned(outline), 800), "#a8a497", "#8d897c", 35),
  ],
  tower: (outline) => [
    shape(straight(cast(outline, 350)), "#0005"),
    shape(straight(outline) + ruled(outline, 420), "#9a7850", "#6b5033", 35),
    shape(`${disc(middle(outline), 520)}M${middle(outline)}m-700,0h1400m-700,-700v1400`, "none", "#45321e", 110),
  ],
  gate: (outline) => [shape(straight(outline) + ruled(outline, 300), "#7a5430", "#33220f", 55)],
  gateway: ([a, b]) => [shape(`M${a}l500,-1200M${b}l-500,-1200`, "none", "#5d3f22", 220)],
  ladder: (outline) => [
    shape(ruled(turned(outline), 380), "none", "#4a3319", 150),
    shape(ruled(turned(outline), 380), "none", "#c9a469", 90),
  ],
  stairs: (outline) => [shape(straight(outline) + ruled(turned(outline), 380), "#a09c8f", "#625f56", 60)],
  flames: ([a, b, c, d]) => {
    const [start, end] = [between(a, d, 0.5), between(b, c, 0.5)];
    const count = Math.ceil(Math.hypot(end[0] - start[0], end[1] - start[1]) / 450);
    const tongues = Array.from(
      { length: count + 1 },
      (_, i) =>
        `M${between(start, end, i / count)}m-260,150q0,-330 ${i % 2 ? 330 : 190},-750q40,380 ${i % 2 ? 190 : 330},750z`,
    );
    return [shape(`M${start}L${end}`, "none", "#c8360fcc", 620), shape(tongues.join(""), "#ffb02e", "#e8611a", 60)];
  },
  graveyard: (outline) => [
    shape(straight(outline), "#5d6a4e", "#35332d", 130),
    shape(strewn(outline, 1300, "m-170,250v-380a170,170 0 0 1 340,0v380z"), "#b9b6aa", "#45423b", 45),
  ],
  floor: (outline) => [shape(straight(outline) + ruled(outline, 600), "#a58a63", "#86704f", 40)],
  timber: (outline) => [
    shape(straight(cast(outline, 200)), "#0005"),
    shape(straight(outline), "#6b4526", "#2e1d0e", 70),
  ],
  door: (outline) => [shape(straight(outline) + ruled(outline, 350), "#c79a52", "#4a3319", 55)],
  wreckage: (outline) => [
    shape(
      sides(outline)
        .map(([a, b]) => `M${between(a, b, 0.3)}l260,190`)
        .join(""),
      "none",
      "#4a3319",
      130,
    ),
  ],
  storm: (outline) => [
    shape(rounded(outline), "#2c3550aa", "#aab6d6", 60),
    shape(strewn(outline, 1500, "l-200,520"), "none", "#cfdaf5", 55),
  ],
  rough: (outline) => [
    shape(rounded(outline), "#7d7c52"),
    shape(strewn(outline, 900, "l260,-70l110,230l-280,100z"), "#a19d88", "#5f5c48", 40),
  ],
  ledge: (outline) => [shape(straight(outline), "none", "#4a443a", 150)],
  bridge: (outline) => {
    const [a, b, c, d] = outline;
    return [
      shape(straight(outline) + ruled(turned(outline), 520), "#a8865a", "#6b5033", 55),
      shape(`M${a}L${d}M${b}L${c}`, "none", "#513a23", 300),
    ];
  },
};

/** @param {Piece} piece */
export function drawPiece(piece) {
  const paint = PAINTERS[piece.kind] ?? ((outline) => [shape(straight(outline), "#8b8571", "#4d4a40", 90)]);
  // Several painters need four corners, and a player's own piece may be a line or a triangle.
  const [a, b, c = b, d = a, ...more] = piece.outline;
  return svg("g", {}, svg("title", {}, piece.name), ...paint([a, b, c, d, ...more]));
}

/** The wooden frame and the grass. @param {Rect} table */
export function drawCloth({ right, bottom }) {
  /** @type {Point[]} */
  const corners = [
    [0, 0],
    [right, 0],
    [right, bottom],
    [0, bottom],
  ];
  const stops = [
    svg("stop", { "stop-color": "#93a057", "stop-opacity": 0.5 }),
    svg("stop", { offset: 1, "stop-color": "#93a057", "stop-opacity": 0 }),
  ];
  return [
    svg("radialGradient", { id: "worn" }, ...stops),
    svg("clipPath", { id: "cloth" }, svg("rect", { width: right, height: bottom })),
    shape(straight(corners), "none", "#4a3421", 1300),
    shape(straight(corners), "#677f44", "#2b1e12", 120),
    svg(
      "g",
      { "clip-path": "url(#cloth)" },
      ...sown(corners, 9000).map(({ at, size }) => shape(disc(at, 5200 * size ** 2), "url(#worn)")),
      shape(
        sown(corners, 2300)
          .map(({ at }) => `M${at}l-70,-230m170,230l60,-260`)
          .join(""),
        "none",
        "#55703a",
        50,
      ),
    ),
  ];
}
