// The battle's menu: links for other people, standing orders, dice, lengths and files.

import { find, html, showDialog } from "../dom.js";
import { METRIC, useMetric } from "../lengths.js";
import { SIDE_NAMES } from "../words.js";
import { invitations } from "./friends.js";

const page = find("#battle", HTMLElement);
const route = `/api/battles/${page.dataset.key}`;

/** @param {string} label @param {boolean} checked @param {(on: boolean) => void} change */
function toggle(label, checked, change) {
  const box = html("input", { type: "checkbox", checked, onchange: () => change(box.checked) });
  return html("label", { class: "toggle" }, box, ` ${label}`);
}

/** @param {Controls} controls */
export function fileLinks({ may_download }) {
  const report = `${route}/report${METRIC ? "?metric=true" : ""}`;
  return html(
    "div",
    { class: "row links" },
    html("a", { href: report, target: "_blank" }, "Read the report"),
    html("a", { href: report, download: "battle-report.html" }, "Download the report"),
    may_download && html("a", { href: `${route}/save` }, "Download the save"),
  );
}

/**
 * @param {Controls} controls
 * @param {(habits: object) => void} arrange
 * @param {HTMLElement} [realTable] what a battle with miniatures has, in place of the keys of the screen's table
 */
export function showMenu(controls, arrange, realTable) {
  const orders = structuredClone(controls.orders);
  const standing = orders.map((order) =>
    toggle(controls.sides.length > 1 ? `${order.label}, for ${order.side}` : order.label, order.given, (on) => {
      order.given = on;
      const topics = orders.filter(({ side, given }) => given && side === order.side).map(({ topic }) => topic);
      arrange({ orders: { [order.side]: topics } });
    }),
  );
  const hasKeys = !realTable && matchMedia("(any-hover: hover)").matches;
  showDialog(
    html("h3", {}, "At this table"),
    realTable,
    (!realTable || controls.sides.length > 0) &&
      toggle("Show lengths in centimetres", METRIC, (on) => {
        useMetric(on);
        if (realTable) arrange({ metric: on });
        else location.reload();
      }),
    controls.may_umpire &&
      controls.sides.length > 0 &&
      toggle("We roll our own dice", controls.own_dice, (on) => arrange({ own_dice: on })),
    ...(controls.own_dice ? controls.dice_sides : []).map((side) =>
      toggle(`Wartable rolls ${SIDE_NAMES[side]}'s dice`, controls.table_rolls_for.includes(side), (on) =>
        arrange({ table_rolls: { [side]: on } }),
      ),
    ),
    fileLinks(controls),
    standing.length > 0 && html("h3", {}, "Standing orders"),
    standing.length > 0 && html("p", { class: "faint" }, "The tactician answers these for you, so that play goes on."),
    ...standing,
    html("h3", {}, "Links"),
    ...invitations(controls),
    hasKeys && html("h3", {}, "Keys"),
    hasKeys &&
      html(
        "p",
        { class: "faint" },
        "Tab to the table. Arrows move its cursor, and finely with Shift. N and P jump to figures, Space clicks, " +
          "Enter confirms, + and − zoom, and Escape drops a plan or a tool.",
      ),
  );
}
