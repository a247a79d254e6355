// The coach after a battle: the review in a dialog, and each costly decision on the table.

import { call, follow, messageOf, newId } from "../api.js";
import { button, fill, find, html, showDialog } from "../dom.js";
import { measured } from "../lengths.js";
import { showAside } from "../panels/prompt.js";
import { SIDE_NAMES } from "../words.js";
import { causeTable, chanceChart, chancesOf, letterOf } from "./charts.js";
import { orderList, percent } from "./orders.js";

/** @type {Record<SwingCause, string>} */
const CAUSES = { red: "Red's order", blue: "Blue's order", dice: "the dice", other: "the coach did not see it coming" };

const page = find("#battle", HTMLElement);

export class Reviewer {
  #route;
  #timeline;
  #state;

  /**
   * @param {string} route
   * @param {import("../timeline.js").Timeline} timeline
   * @param {() => SeatState} state gives the battle as it ended
   */
  constructor(route, timeline, state) {
    this.#route = route;
    this.#timeline = timeline;
    this.#state = state;
  }

  /** Closing the dialog cancels the work. */
  async open() {
    if (document.querySelector("#review")) return;
    const progress = html("progress", { value: 0, "aria-label": "How much is done" });
    const waiting = html("p", { class: "faint" }, "The coach is trying each decision again, with other orders…");
    const body = html("div", { "aria-busy": "true" }, waiting, progress);
    const dialog = showDialog(html("h3", { tabindex: -1, autofocus: true }, "The coach's review"), body);
    const close = find("form button", HTMLElement, dialog);
    const cancelling = new AbortController();
    dialog.id = "review";
    dialog.addEventListener("close", () => cancelling.abort());
    close.textContent = "Cancel";
    let problem = "The review was cut short. Close this, and ask for it again.";
    try {
      const asked = { position: this.#state().view.position };
      for await (const report of follow(`${this.#route}/review`, asked, cancelling.signal)) {
        const { done, review, error } = /** @type {ReviewProgress} */ (report);
        progress.value = done;
        problem = review ? "" : (error ?? problem);
        if (review) fill(body, ...this.#parts(review, dialog, body.clientWidth));
      }
    } catch (error) {
      problem &&= messageOf(error);
    }
    if (problem) fill(body, html("p", { class: "problem", role: "alert" }, problem));
    body.removeAttribute("aria-busy");
    close.textContent = "Close";
  }

  /** @param {Review} review @param {HTMLDialogElement} dialog @param {number} width */
  #parts(review, dialog, width) {
    const { verdict, swings, mistakes, skipped } = review;
    const side = this.#state().controls.sides[0] ?? review.sides[0];
    /** @param {() => void} then */
    const leave = (then) => {
      dialog.close();
      then();
    };
    const rows = mistakes.map((mistake, index) => entry(mistake, index + 1, () => leave(() => this.#visit(mistake))));
    const turns = review.turning_points.map((point, index) =>
      turningPoint(review, side, index, () => leave(() => this.#lookBack(swings[point.swing].scene, point.text))),
    );
    const none = review.decisions ? "found no order that was plainly better" : "found no decision to weigh";
    return [
      skipped > 0 &&
        html(
          "p",
          { class: "warning" },
          `Today's rules do not fit ${skipped} of this battle's steps, so any decisions in those are left out.`,
        ),
      html("p", { class: "headline" }, verdict.headline),
      html("p", {}, verdict.findings.join(" ")),
      review.caveat && html("p", { class: "warning" }, review.caveat),
      html("h4", {}, `${SIDE_NAMES[side]}'s chance of winning`),
      chanceChart(review, side, width, (scene) => leave(() => this.#lookBack(scene))),
      turns.length > 0 && html("h4", {}, "Where it turned"),
      turns.length > 0 && html("ol", { class: "moments turns" }, ...turns),
      html("h4", {}, "The decisions that cost most"),
      rows.length ? html("ol", { class: "moments mistakes" }, ...rows) : html("p", {}, `The coach ${none}.`),
      html("h4", {}, `What moved ${SIDE_NAMES[side]}'s chance`),
      causeTable(swings, side),
      html(
        "p",
        { class: "faint" },
        "Every rise and fall, added up. Orders are measured against the tactician's, the hard computer player's. " +
          "Unexplained is where the coach misjudged a position: the larger it is, the rougher the rest. A draw is half a win.",
      ),
    ];
  }

  #buttons() {
    return [button("The review", () => this.open()), button("The result", () => this.#timeline.go(Infinity))];
  }

  /** @param {number} scene @param {string} [story] what had just happened */
  async #lookBack(scene, story = "This is the table as it stood then.") {
    await this.#timeline.go(scene);
    if (this.#timeline.view)
      showAside("Looking back", html("p", { id: "looking-back" }, measured(story)), this.#buttons());
  }

  /** @param {CostlyDecision} mistake */
  async #visit(mistake) {
    await this.#timeline.go(mistake.scene);
    const view = this.#timeline.view;
    if (view?.scene !== mistake.scene) return;
    const problem = html("p", { class: "problem", role: "alert" });
    const id = newId();
    const playOn = button("Play on from here", () => this.#branch(mistake, id, problem), true);
    const panel = html("div", { id: "mistake", class: "tool" }, problem);
    const [back] = this.#buttons();
    const isHost = "host" in page.dataset;
    page.toggleAttribute("data-list", true);
    showAside(moment(mistake), panel, isHost ? [back, playOn] : [back]);
    const entries = [
      { order: mistake.better, note: ["Better", measured(mistake.better.note)].filter(Boolean).join(" · ") },
      { order: mistake.played, note: "As played" },
    ];
    const how = isHost ? " Playing on starts a new battle, and leaves this one as it is." : "";
    panel.append(orderList(entries, view), html("p", { class: "hint" }, `Pick an order to see it on the table.${how}`));
  }

  /** @param {CostlyDecision} mistake @param {string} id @param {HTMLElement} problem */
  async #branch({ record, place }, id, problem) {
    try {
      const { position } = this.#state().view;
      const { key } = await call(`${this.#route}/branches`, { position, record, place, id });
      location.assign(`/battles/${key}#coach`);
    } catch (error) {
      problem.textContent = messageOf(error);
    }
  }
}

/**
 * Whose decision it was, and when: "Red, round 5, movement phase".
 * @param {Pick<CostlyDecision, "side" | "phase">} mistake
 */
export function moment({ side, phase }) {
  const name = SIDE_NAMES[side];
  const parts = phase.split(": ").map((part) => part.replace(/ of \d+$/, "").replace(`${name}'s `, ""));
  const uncapitalised = parts.map((part) => (/^(Red|Blue)\b/.test(part) ? part : part.toLowerCase()));
  return [name, ...uncapitalised].join(", ");
}

/** @param {Review} review @param {Side} side @param {number} index @param {() => void} onclick */
function turningPoint({ swings, turning_points }, side, index, onclick) {
  const { swing, cause, text } = turning_points[index];
  const [from, to] = chancesOf(swings.slice(swing - 1, swing + 1), side).map(percent);
  return html(
    "li",
    {},
    html(
      "button",
      { type: "button", onclick },
      html("i", {}, letterOf(index)),
      html("strong", {}, `From ${from} to ${to}: ${CAUSES[cause]}`),
      html("span", {}, measured(text)),
      html("em", {}, "›"),
    ),
  );
}

/** @param {CostlyDecision} mistake @param {number} number @param {() => void} onclick */
function entry(mistake, number, onclick) {
  const { side, played, better } = mistake;
  const cost = Math.max(1, Math.round(100 * better.chance) - Math.round(100 * played.chance));
  /** @param {string} word @param {CoachedOrder} order */
  const line = (word, { label, chance }) =>
    html("span", {}, html("small", {}, `${word}, ${percent(chance)}`), ` ${measured(label)}`);
  return html(
    "li",
    { class: side },
    html(
      "button",
      { type: "button", onclick },
      html("i", {}, String(number)),
      html("strong", {}, `${moment(mistake)}: −${cost}%`),
      line("Played", played),
      line("Better", better),
      html("em", {}, "›"),
    ),
  );
}
