"""Checks that a page can be used by a thumb."""

PHONES = [(375, 553), (390, 720), (720, 390)]

_FAULTS = """() => {
  const faults = [];
  if (document.documentElement.scrollWidth > innerWidth) faults.push("the page scrolls sideways");
  // A rule's name is a link in a line of text, and a tick box is pressed by its label.
  const controls = "button:not(.rule), select, summary, a[href], input:not([type=checkbox]), label";
  for (const control of document.querySelector("#battle").querySelectorAll(controls)) {
    if (!control.checkVisibility()) continue;
    const name = control.id || control.textContent.slice(0, 30);
    const { left, top, right, bottom, width, height } = control.getBoundingClientRect();
    if (Math.min(width, height) < 43.5) faults.push(`${name} is ${width} by ${height}`);
    const isOff = left < -1 || top < -1 || right > innerWidth + 1 || bottom > innerHeight + 1;
    if (isOff && !control.closest(".scroller, [role=tabpanel]")) faults.push(`${name} is off the screen`);
  }
  const scroller = document.querySelector("#prompt .scroller");
  const frame = scroller.getBoundingClientRect();
  const choices = [...scroller.querySelectorAll("[data-key]")];
  const hidden = choices.filter((each) => each.getBoundingClientRect().top + 30 > frame.bottom).length;
  const sign = document.querySelector("#lift").textContent;
  if (hidden && !sign.includes(`${hidden} more`)) faults.push(`${hidden} choices are hidden, with no sign of them`);
  if (scroller.scrollHeight > frame.height + 1 && frame.height < 44) faults.push("there is no room to swipe");
  return faults;
}"""


def layout_faults(page):
    """Controls that are under 44 pixels or off the screen, and choices that are hidden with no sign of them."""
    page.evaluate("new Promise(drawn => requestAnimationFrame(() => requestAnimationFrame(drawn)))")
    return page.evaluate(_FAULTS)
