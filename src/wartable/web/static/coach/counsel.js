// The coach during a battle: the chance of winning, and the best few orders, each a tap away.

import { messageOf } from "../api.js";
import { button, fill, html } from "../dom.js";
import { measured } from "../lengths.js";
import { orderList, percent } from "./orders.js";

/** @param {CoachedOrder} order */
const noteOn = ({ is_usual, note }) =>
  [is_usual && "The tactician's choice", measured(note)].filter(Boolean).join(" · ");

/** @param {Counsel} counsel @param {View} view @param {Act} act */
function advice({ chance, orders, caveat }, view, act) {
  const entries = orders.map((order) => {
    const action = button("Play", () => act("order", { parts: order.parts }));
    action.ariaLabel = `Play ${order.label}`;
    return { order, note: noteOn(order), action };
  });
  const whose = view.awaiting === "red" ? "Red's" : "Blue's";
  const how = orders.length
    ? "Pick an order to see it on the table. Each chance is an estimate."
    : "The coach weighs no orders at this question. Hint has the tactician's answer.";
  return [
    html(
      "p",
      { class: `outlook ${view.awaiting}` },
      html("span", {}, `${whose} chance of winning`),
      html("b", {}, percent(chance)),
      html("progress", { value: chance, "aria-hidden": "true" }),
    ),
    orders.length > 0 && orderList(entries, view),
    html("p", { class: "hint" }, how),
    caveat && html("p", { class: "hint" }, caveat),
  ];
}

/**
 * @param {Promise<Counsel>} asked
 * @param {View} view
 * @param {Act} act
 * @returns {Tool}
 */
export function coachTool(asked, view, act) {
  const waiting = [html("p", { class: "hint" }, "The coach is trying orders out…"), html("progress")];
  const panel = html("div", { id: "counsel", class: "tool", "aria-busy": "true" }, ...waiting);
  asked
    .then(
      (counsel) => panel.isConnected && fill(panel, ...advice(counsel, view, act)),
      (error) => fill(panel, html("p", { class: "problem", role: "alert" }, messageOf(error))),
    )
    .finally(() => panel.removeAttribute("aria-busy"));
  return { panel };
}
