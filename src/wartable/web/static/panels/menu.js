// The battle's menu: links for other people, standing orders, dice, lengths and files.

import { find, html, showDialog } from "../dom.js";
import { METRIC, useMetric } from "../lengths.js";
import { SIDE_NAMES } from "../words.js";

const page = find("#battle", HTMLElement);
const route = `/api/battles/${page.dataset.key}`;
/** @type {Record<string, string>} */
const LINK_LABELS = { watch: "To watch", owner: "To play as you do here" };

/** @param {string} role @param {string} key */
function link(role, key) {
  const address = new URL(`/battles/${key}`, location.href);
  if (page.dataset.address && /^(localhost|127\.0\.0\.1|\[::1\])$/.test(address.hostname)) {
    address.hostname = page.dataset.address;
  }
  const box = html("input", { readonly: true, value: address.href, "data-role": role, onfocus: () => box.select() });
  return html("label", { class: "link" }, LINK_LABELS[role] ?? `To play ${role}`, box);
}

/** @param {Controls} controls */
export function invitations({ links }) {
  const advice = page.dataset.address
    ? "Whoever has a link has that seat. If the name in it does not reach this machine, put its address there."
    : "These work only on this machine. For a friend elsewhere, start Wartable with: wartable serve --host 0.0.0.0";
  return [...Object.entries(links).map(([role, key]) => link(role, key)), html("p", { class: "faint" }, advice)];
}

/** @param {string} label @param {boolean} checked @param {(on: boolean) => void} change */
function toggle(label, checked, change) {
  const box = html("input", { type: "checkbox", checked, onchange: () => change(box.checked) });
  return html("label", { class: "toggle" }, box, ` ${label}`);
}

export function fileLinks() {
  const report = `${route}/report${METRIC ? "?metric=true" : ""}`;
  return html(
    "div",
    { class: "row links" },
    html("a", { href: report, target: "_blank" }, "Read the report"),
    html("a", { href: report, download: "battle-report.html" }, "Download the report"),
    html("a", { href: `${route}/save` }, "Download the save"),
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
    fileLinks(),
    standing.length > 0 && html("h3", {}, "Standing orders"),
    standing.length > 0 && html("p", { class: "faint" }, "The tactician answers these for you, so that play goes on."),
    ...standing,
    html("h3", {}, "Links"),
    ...invitations(controls),
    !realTable && html("h3", {}, "Keys"),
    !realTable &&
      html(
        "p",
        { class: "faint" },
        "Tab to the table. Arrows move its cursor, and finely with Shift. N and P jump to figures, Space clicks, " +
          "Enter confirms, + and − zoom, and Escape drops a plan or a tool.",
      ),
  );
}
