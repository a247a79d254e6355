// Keeps the goal and the score in view, and gives a guided battle's lessons, each the first time that it is due.

import { call, messageOf } from "./api.js";
import { button, fill, find, html, showDialog } from "./dom.js";
import { measured } from "./lengths.js";
import { briefPanel } from "./panels/brief.js";
import { scorePanel } from "./panels/score.js";
import { SIDE_NAMES, SIDES } from "./words.js";

const goalPlace = find("#goal", HTMLElement);
const lessonPlace = find("#lesson", HTMLElement);
const key = find("#battle", HTMLElement).dataset.key;
const memoryKey = `tips ${key}`;

/** The position that the latest request was made for. */
let askedFor = -1;

/** @returns {TipsSeen} */
function recall() {
  return JSON.parse(localStorage.getItem(memoryKey) ?? '{"positions": {}, "skipped": false}');
}

/** @param {TipsSeen} seen */
function remember(seen) {
  localStorage.setItem(memoryKey, JSON.stringify(seen));
}

/** @param {Guidance} guidance */
function showGoal(guidance) {
  const { short, counts, score } = guidance.goal;
  const scores = SIDES.map((side) => html("b", { class: side, title: SIDE_NAMES[side] }, score[side]));
  const spoken = counts ? `. ${counts}: Red ${score.red}, Blue ${score.blue}` : "";
  const line = html(
    "button",
    { type: "button", "aria-label": `${short}${spoken}. How to win`, onclick: () => showInFull(guidance) },
    html("span", { class: "aim" }, short),
    counts && html("span", { class: "tally", title: counts }, html("small", {}, counts), ...scores),
  );
  fill(goalPlace, line);
  const { standing, goal, round } = guidance;
  fill(find("#standing", HTMLElement), standing && scorePanel(standing, goal.players, round));
}

/** @param {Guidance} guidance */
function showInFull(guidance) {
  const { standing, round, goal } = guidance;
  const table = html("details", { class: "setting" }, html("summary", {}, "The brief and the table"));
  const dialog = showDialog(
    html("h3", {}, "How to win"),
    ...goal.paragraphs.map((text) => html("p", {}, measured(text))),
    standing ? scorePanel(standing, goal.players, round) : html("p", {}, Object.values(goal.players).join("; ")),
    table,
  );
  dialog.scrollTop = 0; // its first control, which takes the focus, may be far down
  call(`battles/${key}/brief`).then(
    (brief) => table.append(briefPanel(brief)),
    (error) => table.append(html("p", { class: "problem" }, messageOf(error))),
  );
  if (guidance.guided && recall().skipped) {
    const resume = button("Show the lessons again", () => {
      setSkipped(guidance, false);
      dialog.close();
    });
    find("form", HTMLElement, dialog).append(" ", resume);
  }
}

/** @param {Guidance} guidance @param {boolean} skipped */
function setSkipped(guidance, skipped) {
  remember({ ...recall(), skipped });
  showLessons(guidance);
}

/**
 * One tip on what has happened and one on what to do, of those not shown at an earlier position.
 * @param {Guidance} guidance
 * @param {TipsSeen} seen
 */
function newTips({ tips, position }, seen) {
  const unseen = tips.filter(({ name }) => (seen.positions[name] ?? position) === position);
  const news = unseen.find((tip) => !tip.instruction);
  const instruction = unseen.find((tip) => tip.instruction);
  return [news, instruction].filter((tip) => tip !== undefined);
}

/** @param {Tip} tip */
function paragraph(tip) {
  return html("p", { class: tip.instruction ? "instruction" : "news", "data-lesson": tip.name }, measured(tip.text));
}

/** @param {Guidance} guidance */
function showLessons(guidance) {
  const seen = recall();
  if (seen.skipped) return fill(lessonPlace);
  const tips = newTips(guidance, seen);
  if (guidance.guided) {
    for (const { name } of tips) seen.positions[name] = guidance.position;
    remember(seen);
  }
  const skip = html(
    "button",
    { type: "button", class: "skip", onclick: () => setSkipped(guidance, true) },
    guidance.guided ? "Skip lessons" : "Close",
  );
  if (tips.length) return fill(lessonPlace, html("div", { role: "status" }, skip, ...tips.map(paragraph)));
  const known = guidance.tips.find((tip) => tip.instruction);
  fill(lessonPlace, known && html("details", {}, html("summary", {}, "Remind me how"), paragraph(known)));
}

/** @param {number} position */
async function refresh(position) {
  if (position === askedFor) return;
  askedFor = position;
  try {
    /** @type {Guidance} */
    const guidance = await call(`battles/${key}/guide`);
    if (position !== askedFor) return;
    showGoal(guidance);
    showLessons(guidance);
  } catch (error) {
    // The page says so when the server is away. The next view asks again.
    messageOf(error);
    askedFor = -1;
  }
}

document.addEventListener("wartable:view", (event) => {
  refresh(/** @type {CustomEvent<{view: View}>} */ (event).detail.view.position);
});
