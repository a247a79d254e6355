// Keeps a click that was meant for one button from pressing the next, which has appeared in its place.

const SOON = 450;
const SAME_SPOT = 24;

/** @param {HTMLElement} panel */
export function ignoreSecondClicks(panel) {
  /** @type {{click: MouseEvent, button: Element} | null} */
  let last = null;
  /** @param {MouseEvent} event */
  const isThere = ({ clientX, clientY }) =>
    last !== null && Math.hypot(clientX - last.click.clientX, clientY - last.click.clientY) < SAME_SPOT;

  /** @param {MouseEvent} event */
  function isSlip(event) {
    if (!last || (last.button.isConnected && !last.button.closest("dialog:not([open])")) || !isThere(event))
      return false;
    return event.detail === 2 || event.timeStamp - last.click.timeStamp < SOON;
  }

  /** @param {MouseEvent} event */
  function judge(event) {
    if (event.detail === 0) return; // by the keyboard
    if (!(event.target instanceof Element)) return;
    // A button of a dialog is gone once it closes, and may have covered anything.
    const inDialog = event.target.closest("dialog");
    if (!inDialog && (panel.contains(event.target) || last?.button.closest("dialog")) && isSlip(event)) {
      event.stopPropagation();
      event.preventDefault();
      return;
    }
    const button = (inDialog || panel.contains(event.target)) && event.target.closest("button");
    last = button ? { click: event, button } : null;
  }

  addEventListener("pointermove", (event) => {
    if (event.pointerType === "mouse" && !isThere(event)) last = null;
  });
  addEventListener("click", judge, { capture: true });
  addEventListener("keydown", (event) => event.repeat && event.key === "Enter" && event.preventDefault());
}
