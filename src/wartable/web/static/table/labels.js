// Where a unit's name goes: beside its figures, covering as little as it can.

/** How many times worse it is to cover another name than a figure. */
const OVER_A_NAME = 6;
/** What each step down the list of spots costs, as a share of the name's own area. */
const FARTHER = 0.02;

/** @type {(value: number, least: number, most: number) => number} */
const within = (value, least, most) => Math.min(Math.max(value, least), most);

/**
 * @param {DOMRect} one
 * @param {DOMRect} another
 */
function shared(one, another) {
  const width = Math.min(one.right, another.right) - Math.max(one.left, another.left);
  const height = Math.min(one.bottom, another.bottom) - Math.max(one.top, another.top);
  return Math.max(0, width) * Math.max(0, height);
}

/**
 * The spots for a name of this size, the plainest first. Each is on the table or its rim.
 * @param {DOMRect} unit
 * @param {DOMRect} name
 * @param {Rect} table
 */
function spots(unit, { width, height }, table) {
  const centred = unit.left + (unit.width - width) / 2;
  const level = unit.top + (unit.height - height) / 2;
  /** @param {number} away */
  const rows = (away) =>
    [centred, centred - width / 3, centred + width / 3].flatMap((x) => [
      [x, unit.top - (away + 1) * height],
      [x, unit.bottom + away * height],
    ]);
  return [...rows(0), [unit.right, level], [unit.left - width, level], ...rows(1)].map(
    ([x, y]) => new DOMRect(within(x, 0, table.right - width), within(y, -height / 2, table.bottom), width, height),
  );
}

/**
 * A spot for each name. Each is placed in turn, and then again, now that the later ones are known.
 * @param {{unit: DOMRect, name: DOMRect}[]} wanted the box round a unit's figures, and its name's
 * @param {DOMRect[]} figures
 * @param {Rect} table
 */
export function arrange(wanted, figures, table) {
  const choices = wanted.map(({ unit, name }) =>
    spots(unit, name, table).map((spot, rank) => ({
      spot,
      cost: figures.reduce((sum, figure) => sum + shared(spot, figure), rank * FARTHER * spot.width * spot.height),
    })),
  );
  /** @type {DOMRect[]} */
  const placed = [];
  for (const index of [...choices.keys(), ...choices.keys()]) {
    const others = placed.filter((_, other) => other !== index);
    const costs = choices[index].map(({ spot, cost }) =>
      others.reduce((sum, other) => sum + OVER_A_NAME * shared(spot, other), cost),
    );
    placed[index] = choices[index][costs.indexOf(Math.min(...costs))].spot;
  }
  return placed;
}
