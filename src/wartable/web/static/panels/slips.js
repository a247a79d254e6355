// Keeps a click that was meant for one question from answering the next, whose button has appeared under it.

const SOON = 450;
const SAME_SPOT = 24;

/**
 * @param {HTMLElement} panel
 * @param {() => unknown} question a value that changes whenever the question does
 */
export function ignoreSecondClicks(panel, question) {
  /** @type {{click: MouseEvent, question: unknown} | null} */
  let last = null;
  /** @param {MouseEvent} event */
  const isThere = ({ clientX, clientY }) =>
    last !== null && Math.hypot(clientX - last.click.clientX, clientY - last.click.clientY) < SAME_SPOT;

  addEventListener("pointermove", (event) => {
    if (event.pointerType === "mouse" && !isThere(event)) last = null;
  });
  panel.addEventListener(
    "click",
    (event) => {
      if (event.detail === 0) return; // by the keyboard
      const second = last && isThere(event) && (event.detail === 2 || event.timeStamp - last.click.timeStamp < SOON);
      if (second && last?.question !== question()) {
        event.stopPropagation();
        event.preventDefault();
      } else last = { click: event, question: question() };
    },
    { capture: true },
  );
  addEventListener("keydown", (event) => event.repeat && event.key === "Enter" && event.preventDefault());
}
