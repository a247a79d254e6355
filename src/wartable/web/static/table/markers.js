// Draws markers: objectives and the like, as they stand in the mission, and the tokens that a game has of its own.

import { svg } from "../dom.js";
import { MARKERS } from "./icons.js";

const HEXAGON = { class: "token", d: "M0-1000L870-500V500L0 1000-870 500V-500z" };

/**
 * @param {Marker} marker
 * @param {number | string | null} sign what is written on it; with none, it is the game's own token
 * @param {string} caption what is written under it
 */
export function drawMarker({ at, reach, owner, kind, status = "", carrier = null }, sign, caption = "") {
  const token = Object.hasOwn(MARKERS, kind) ? MARKERS[kind] : [HEXAGON];
  const isCarried = carrier !== null;
  // A carried marker rides small on its bearer's shoulder, so that he can still be seen and picked up.
  const transform = `translate(${at})${isCarried ? " translate(600 -600) scale(.6)" : ""}`;
  const face = [
    svg("circle", { r: 1000, fill: "transparent" }), // so that a thin token is easy to point at
    ...token.map((part) => svg("path", part)),
    sign !== null && token[0] === HEXAGON && svg("text", {}, String(sign)),
    status === "destroyed" && svg("path", { class: "ruin", d: "M-800-800L800 800M800-800L-800 800" }),
  ];
  return svg(
    "g",
    { class: `marker ${owner ?? ""}`, "data-status": isCarried ? "carried" : status, transform },
    !isCarried && status !== "destroyed" && svg("circle", { class: "reach", r: reach }),
    svg("g", { class: token[0] === HEXAGON && "sign" }, ...face),
    caption && !isCarried && svg("text", { class: "name", dy: ".7em" }, caption),
  );
}

/** @param {View} view @param {boolean} carried whether to draw those that are carried, or those on the ground */
export function drawMarkers({ markers, marker_notes }, carried) {
  return markers.flatMap((marker, index) => {
    const { shows, number, caption } = marker_notes[index];
    if (!shows || (typeof marker.carrier === "number") !== carried) return [];
    const element = drawMarker(marker, number, caption);
    element.dataset.marker = String(index);
    return [element];
  });
}
