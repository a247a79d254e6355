// What can be done once a search has ended: go on with it, and keep or download what it made.

import { call, messageOf } from "../api.js";
import { fill, find, html } from "../dom.js";

const WORDS = {
  army: { keep: "Save the new list", file: "Download the army", kept: " is with your armies." },
  pack: {
    keep: "Keep as house rules",
    file: "Download the rule pack",
    kept: " is now in force. You can switch it off under House rules.",
  },
};

const row = find("#result", HTMLElement);
const goOn = find("#go-on", HTMLButtonElement);
const keep = find("#keep", HTMLButtonElement);
const file = find("#result-file", HTMLAnchorElement);
const status = find("#result-kept", HTMLElement);

/**
 * The button waits while it works, so a double click counts once.
 * @param {HTMLButtonElement} button
 * @param {() => Promise<unknown>} action
 */
function onPress(button, action) {
  button.onclick = async () => {
    button.disabled = true;
    try {
      await action();
    } catch (error) {
      fill(status, html("span", { class: "problem" }, messageOf(error)));
    } finally {
      button.disabled = false;
    }
  };
}

/**
 * @param {string} id
 * @param {RunProgress} progress
 * @param {() => Promise<unknown>} resume
 */
export function showResult(id, { finished, made, can_go_on }, resume) {
  row.hidden = !finished || !(made || can_go_on);
  goOn.hidden = !can_go_on;
  keep.hidden = !made;
  file.hidden = !made;
  fill(status);
  onPress(goOn, resume);
  if (!made) return;
  const words = WORDS[made];
  keep.textContent = words.keep;
  file.textContent = words.file;
  file.href = `/api/runs/${id}/result`;
  onPress(keep, async () => {
    const { name, link } = await call(`runs/${id}/keep`, {});
    fill(status, html("a", { href: link }, name), words.kept);
  });
}
