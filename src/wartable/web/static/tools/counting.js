// Giving a roll as a count: how many dice succeeded, and then how many showed any face that a rule cares about.

import { button, fill, html } from "../dom.js";

/** @param {number[]} faces */
function inWords(faces) {
  const [lowest, highest] = [Math.min(...faces), Math.max(...faces)];
  if (faces.length === 1) return `${lowest}`;
  return faces.length > 2 && highest - lowest === faces.length - 1 ? `${lowest} to ${highest}` : faces.join(" or ");
}

/**
 * Dice for several attacks are dealt out in order, and a count does not say whose were whose.
 * @param {number[]} faces
 */
function shuffled(faces) {
  const lots = faces.map((face) => ({ face, lot: Math.random() }));
  return lots.sort((a, b) => a.lot - b.lot).map(({ face }) => face);
}

/**
 * @param {DicePrompt} prompt
 * @param {(faces: number[]) => void} give
 */
export function countingPanel({ count, outcomes = [] }, give) {
  const panel = html("div", { class: "tool", id: "counting" });

  /**
   * Of one die, it is a yes or a no.
   * @param {string} which
   * @param {number[]} faces
   * @param {number} most
   * @param {boolean} mayGoBack
   * @returns {Promise<number>}
   */
  function ask(which, faces, most, mayGoBack) {
    const question = count === 1 ? `Does it show ${inWords(faces)}?` : `${which} show ${inWords(faces)}?`;
    return new Promise((resolve) => {
      const numbers = Array.from({ length: most + 1 }, (_, number) => {
        const label = count === 1 ? ["No", "Yes"][number] : String(number);
        const key = html("button", { type: "button", "data-key": `count-${number}` }, label);
        key.addEventListener("click", (event) => event.detail < 2 && resolve(number));
        return key;
      });
      fill(
        panel,
        html("p", {}, question),
        html("div", { class: "faces" }, ...numbers),
        mayGoBack && button("Count again", run),
      );
    });
  }

  /**
   * The faces of so many dice that all succeeded, or all failed. The first of the `kinds` takes those left over.
   * @param {LikeFaces[]} kinds
   * @param {number} dice
   * @param {string} which
   */
  async function among([usual, ...special], dice, which) {
    /** @type {number[]} */
    const faces = [];
    for (const kind of special) {
      const left = dice - faces.length;
      const number = left && (await ask(`How many of ${which}`, kind.faces, left, true));
      faces.push(...Array(number).fill(kind.faces[0]));
    }
    return [...faces, ...Array(dice - faces.length).fill(usual?.faces[0])];
  }

  async function run() {
    const good = outcomes.filter((outcome) => outcome.good);
    const bad = outcomes.filter((outcome) => !outcome.good);
    const needed = good.flatMap((outcome) => outcome.faces).toSorted((a, b) => a - b);
    const passed = await ask("How many", needed, count, false);
    const faces = await among(good, passed, `those ${passed}`);
    give(shuffled([...faces, ...(await among(bad, count - passed, `the other ${count - passed}`))]));
  }

  run();
  return panel;
}
