// The part of the set-up form that is for a friend: their own army, and how they will join.

import { find } from "../dom.js";
import { field } from "../forms/fields.js";
import { SIDES } from "../words.js";

/** The value of "Paste a list, or open a file…". */
const OWN_LIST = "";

/** @param {string} side */
const isFriend = (side) => field(`${side}-seat`).value === "friend";
/** @param {string} side */
const offer = (side) => find(`[data-side=${side}] .bring`, HTMLElement);

export function showFriend() {
  find("#friend-link", HTMLElement).hidden = !SIDES.some(isFriend);
  for (const side of SIDES) offer(side).hidden = !isFriend(side) || field(`${side}-army`).value === OWN_LIST;
}

export function wireFriend() {
  find("#setup", HTMLFormElement).addEventListener("change", showFriend);
  for (const side of SIDES) {
    find("button", HTMLButtonElement, offer(side)).addEventListener("click", () => {
      const army = field(`${side}-army`);
      army.value = OWN_LIST;
      army.dispatchEvent(new Event("change", { bubbles: true }));
      field(`${side}-text`).focus();
    });
  }
}
