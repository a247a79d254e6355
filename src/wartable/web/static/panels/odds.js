// An attack's odds: the means, the spread of wounds, and the working.

import { html } from "../dom.js";
import { measured } from "../lengths.js";

const MOST_BARS = 11;
const BAR_HEIGHT = 22;
const AVERAGE = "The average, over every way that the dice can fall";

/** @param {number[]} chances */
export function mean(chances) {
  return chances.reduce((sum, chance, count) => sum + chance * count, 0);
}

/** @param {number} count */
export function amount(count) {
  return count.toFixed(count < 1 ? 2 : 1);
}

/** An average, for a label on the table. @param {number} wounds */
export function woundsText(wounds) {
  return `${wounds.toFixed(wounds < 0.1 ? 2 : 1)} wounds`;
}

/** @param {number} chance */
function percent(chance) {
  if (chance > 1e-12 && chance < 0.005) return "under 1%";
  return chance > 0.995 && chance < 1 - 1e-12 ? "over 99%" : `${Math.round(100 * chance)}%`;
}

/** @param {number[]} chances */
function bars(chances) {
  const first = Math.max(0, Math.round(mean(chances)) - Math.floor(MOST_BARS / 2));
  const tallest = Math.max(...chances);
  const columns = chances.slice(first, first + MOST_BARS).flatMap((chance, index) => {
    if (chance < 0.003) return [];
    const bar = html("i");
    bar.style.height = `${(BAR_HEIGHT * chance) / tallest}px`;
    return html("span", { title: `${first + index} wounds: ${percent(chance)}` }, bar, String(first + index));
  });
  return html("span", { class: "bars", "aria-hidden": "true" }, ...columns);
}

/** @param {Forecast} forecast */
function killsText({ wounds, kills }) {
  if (mean(kills) === 0) return "; cannot kill";
  const chance = percent(1 - kills[0]);
  if (kills.length === 2) return `; ${chance} to kill`;
  const average = amount(mean(kills));
  return `${average === amount(mean(wounds)) ? "" : `, ${average} kills`}; ${chance} to kill at least one`;
}

/** @param {Forecast} forecast */
function inFull(forecast) {
  const wounds = amount(mean(forecast.wounds));
  const working = forecast.working.map(({ text, reasons }) => {
    const named = reasons.map(({ label, effect, applied }) => (applied ? label : `${label} ${effect}`));
    const labels = [...new Set(named)].join(", ");
    return html("span", { class: "working" }, measured(labels ? `${text} (${labels})` : text));
  });
  return html(
    "span",
    { class: "forecast" },
    html(
      "span",
      {},
      `${forecast.attacker} on ${forecast.target}: `,
      html("b", { title: AVERAGE }, `${wounds} wounds`),
      killsText(forecast),
    ),
    bars(forecast.wounds),
    ...working,
  );
}

/** @param {Forecast} forecast */
function inBrief({ attacker, target, wounds }) {
  return html(
    "span",
    { class: "forecast" },
    `${attacker} on ${target}`,
    html("b", { title: AVERAGE }, `${amount(mean(wounds))} wounds`),
  );
}

/**
 * One attack or one exchange in full; otherwise a line each.
 * @param {Forecast[]} forecasts
 */
export function forecastElements(forecasts) {
  const exchange = forecasts.length === 2 && forecasts[0].attacker === forecasts[1].target;
  return forecasts.map(forecasts.length === 1 || exchange ? inFull : inBrief);
}
