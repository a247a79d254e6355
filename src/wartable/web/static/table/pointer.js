// Tells clicks, drags, pans and pinches apart, for a mouse or fingers.

const DRAG_PIXELS = 4;
const NEAR_PIXELS = 12;

/**
 * The figure under a press or, since bases are small on a phone, close beside it.
 * @param {PointerEvent} event
 */
function figureAt({ clientX, clientY, pointerType }) {
  const near = pointerType === "touch" ? NEAR_PIXELS : NEAR_PIXELS / 3;
  for (const [dx, dy] of [
    [0, 0],
    [near, 0],
    [-near, 0],
    [0, near],
    [0, -near],
  ]) {
    const figure = document.elementFromPoint(clientX + dx, clientY + dy)?.closest(".figure");
    if (figure instanceof SVGElement) return figure;
  }
  return null;
}

/**
 * @param {SVGSVGElement} table
 * @param {import("./camera.js").Camera} camera
 * @param {{click: (press: Press) => void, grab: NonNullable<Tool["grab"]>, hover: (at: Point) => void, drop: () => void}} handlers
 */
export function followPointer(table, camera, handlers) {
  /** @type {Map<number, PointerEvent>} */
  const down = new Map();
  /** @type {{press: Press, start: PointerEvent, dragged: boolean, follow: ((at: Point) => void) | null} | null} */
  let gesture = null;

  table.addEventListener("pointerdown", (event) => {
    if (event.button !== 0) return;
    const figure = figureAt(event);
    down.set(event.pointerId, event);
    table.setPointerCapture(event.pointerId);
    const press = {
      at: camera.at(event),
      figure: figure ? Number(figure.dataset.figure) : null,
      ghost: figure?.classList.contains("ghost") ?? false,
      shift: event.shiftKey,
    };
    gesture = down.size === 1 ? { press, start: event, dragged: false, follow: null } : null;
  });

  /** @param {PointerEvent} moved @param {PointerEvent} before */
  function pinch(moved, before) {
    const still = [...down.values()].find((other) => other.pointerId !== moved.pointerId);
    /** @type {(a: PointerEvent, b: PointerEvent) => number} */
    const apart = (a, b) => Math.max(1, Math.hypot(a.clientX - b.clientX, a.clientY - b.clientY));
    if (still) camera.zoom(apart(moved, still) / apart(before, still), camera.at(still));
  }

  table.addEventListener("pointermove", (event) => {
    const before = down.get(event.pointerId);
    if (!before) return handlers.hover(camera.at(event));
    down.set(event.pointerId, event);
    if (!gesture) return pinch(event, before);
    if (!gesture.dragged) {
      if (Math.hypot(event.clientX - gesture.start.clientX, event.clientY - gesture.start.clientY) < DRAG_PIXELS)
        return;
      gesture.dragged = true;
      gesture.follow = handlers.grab(gesture.press);
    }
    if (gesture.follow) gesture.follow(camera.at(event));
    else camera.pan(gesture.press.at, camera.at(event));
  });

  /** @param {PointerEvent} event */
  function release(event) {
    down.delete(event.pointerId);
    if (gesture && !gesture.dragged && event.type === "pointerup") handlers.click(gesture.press);
    if (gesture?.follow) handlers.drop();
    gesture = null;
  }
  table.addEventListener("pointerup", release);
  table.addEventListener("pointercancel", release);

  table.addEventListener(
    "wheel",
    (event) => {
      event.preventDefault();
      camera.zoom(Math.exp(-event.deltaY * (event.deltaMode ? 0.05 : 0.0015)), camera.at(event));
    },
    { passive: false },
  );
}
