// An attack's odds: the means, the spread of wounds, and the working.

import { html } from "../dom.js";

const MOST_BARS = 11;
const BAR_HEIGHT = 22;

/** @param {number[]} chances */
export function mean(chances) {
  return chances.reduce((sum, chance, count) => sum + chance * count, 0);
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
function inFull(forecast) {
  const [wounds, kills] = [mean(forecast.wounds).toFixed(1), mean(forecast.kills).toFixed(1)];
  const working = forecast.working.map(({ text, reasons }) => {
    const labels = [...new Set(reasons.map((reason) => reason.label))].join(", ");
    return html("span", { class: "working" }, labels ? `${text} (${labels})` : text);
  });
  return html(
    "span",
    { class: "forecast" },
    html(
      "span",
      {},
      `${forecast.attacker} on ${forecast.target}: `,
      html("b", {}, `${wounds} wounds`),
      wounds !== kills && `, ${kills} kills`,
      `; ${percent(1 - (forecast.kills[0] ?? 1))} to kill any`,
    ),
    bars(forecast.wounds),
    ...working,
  );
}

/** @param {Forecast} forecast */
function inBrief({ target, wounds }) {
  return html("span", { class: "forecast" }, `On ${target}`, html("b", {}, `${mean(wounds).toFixed(1)} wounds`));
}

/**
 * One attack or one exchange in full; a line each, best first, for one attacker's several targets.
 * @param {Forecast[]} forecasts
 */
export function forecastElements(forecasts) {
  if (forecasts.length === 1 || forecasts.some(({ attacker }) => attacker !== forecasts[0].attacker))
    return forecasts.map(inFull);
  return forecasts.toSorted((a, b) => mean(b.wounds) - mean(a.wounds)).map(inBrief);
}
