// The links that bring other people to a battle, and what is said while one of them is awaited.

import { button, find, html, showDialog } from "../dom.js";
import { copyButton, forGuests } from "../links.js";

const { address = "", command } = find("#battle", HTMLElement).dataset;
/** @type {Record<string, string>} */
const LABELS = {
  red: "Link to play Red",
  blue: "Link to play Blue",
  watch: "Link to watch",
  owner: "Link to play as you do here",
};

/** @param {string} role @param {string} key */
function link(role, key) {
  const value = forGuests(`/battles/${key}`, address);
  const box = html("input", { readonly: true, value, "data-role": role, onfocus: () => box.select() });
  return html("div", { class: "link" }, html("label", {}, LABELS[role], box), copyButton(box));
}

function unreachable() {
  return html(
    "p",
    { class: "warning reach" },
    "Other devices cannot reach Wartable yet. Stop it, start it again with ",
    html("code", {}, command),
    " and reload this page. The battle is saved.",
  );
}

/** @param {Pick<Controls, "links">} controls */
export function invitations({ links }) {
  const boxes = Object.entries(links).map(([role, key]) => link(role, key));
  if (!address) return [unreachable(), ...boxes];
  const reach = "A link works for anyone on the same Wi-Fi or network, while Wartable is running.";
  return [...boxes, html("p", { class: "faint reach" }, reach)];
}

/**
 * A host who is to move first has not yet been shown their friend's link.
 * @param {Controls} controls
 */
export function inviteButton({ role, undo, links }) {
  const side = role === "red" ? "blue" : "red";
  if (role === "owner" || undo || !links[side]) return null;
  const invite = () =>
    showDialog(html("h3", {}, "Send your friend this link"), ...invitations({ links: { [side]: links[side] } }));
  return html("p", { id: "invite" }, button("Invite your friend…", invite));
}

/**
 * Whether the awaited player has the battle open and, if not, what can be done.
 * @param {SeatState} shown
 * @param {Side} side
 */
export function whereabouts({ view, controls }, side) {
  if (view.seats[side].seat !== "human") return [];
  if (controls.sides.length === 0) return [html("p", {}, "This link is for watching. Moves appear as they are made.")];
  const say = (/** @type {string} */ words) => html("p", { id: "whereabouts" }, `Your friend ${words}`);
  if (controls.awaited_is_here) return [say("has the battle open.")];
  const key = controls.links[side];
  if (key) return [say("is not here. Send them this link."), ...invitations({ links: { [side]: key } })];
  return [say("is not here. Everything is saved: you can close this page, and come back by the same link.")];
}
