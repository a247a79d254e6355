// The emblems on the bases, each drawn in a square from -10 to 10.

/** @type {Record<string, string>} */
export const ICONS = {
  sword: "M0-9l2 2.6V3h3.4v2H1.1v4h-2.2V5h-4.3V3H-2v-9.4z",
  spear: "M0-9.5L3.2-3 1-1.8V9h-2V-1.8L-3.2-3z",
  bow: "M-3-8.5C8-6 8 6-3 8.5v-2C5 4.5 5-4.5-3-6.5zM-3.6-8h1v16h-1zM-7.5-.8H6v-1.7L9.5 0 6 2.5V.8H-7.5z",
  horse: "M-5 8c0-4 3-5 4-8l-3.5 2L-7.5 0l4.5-6 .5-3L0-7c6 1 7 8 6.5 15z",
  beast: "M-7.5-7l4 3h7l4-3-.8 7.5L2.5 8h-5L-6.7.5zM-4.5-1v2L-1.5 2zM4.5-1l-3 3 3-1z",
  wings: "M0-3l1.5-2L3-2l6.5-5c0 6-2.5 9-7 10L0 8.5-2.5 3c-4.5-1-7-4-7-10L-3-2l1.5-3z",
  engine: "M-6.5 0l12-7 2.5 4-8.5 6a3.2 3.2 0 1 1-6-3zM-1 5.5a3 3 0 1 0 6 0 3 3 0 1 0-6 0z",
  wheel:
    "M-8 0a8 8 0 1 1 16 0 8 8 0 1 1-16 0zM-6-1h5v-5a6 6 0 0 0-5 5zM1-6v5h5a6 6 0 0 0-5-5zM6 1H1v5a6 6 0 0 0 5-5zM-1 6V1h-5a6 6 0 0 0 5 5z",
  crown: "M-7 6l-1.2-11L-3.5-1 0-8l3.5 7 4.7-4L7 6z",
  star: "M0-9l2.4 5.8 6.2.4-4.8 4 1.5 6.1L0 4l-5.3 3.3 1.5-6.1-4.8-4 6.2-.4z",
  banner: "M-5.5-8h2v1H7.5L4.5-3l3 4h-11v7.5h-2z",
  horn: "M-8-2.5C-4 2 1 1 3.5-7l5 4C5 8-5 7.5-8 0z",
  chevron: "M0-7.5l7 5V1L0-4l-7 5v-3.5zM0-1l7 5v3.5l-7-5-7 5V4z",
};

/**
 * Markers that are things, in thousandths of an inch.
 * @type {Record<string, Record<string, string | number>[]>}
 */
export const MARKERS = {
  ram: [
    { d: "M-520-350H520M-520 350H520", stroke: "#3d2a17", "stroke-width": 110 },
    { d: "M-190-700H190V900H-190z", fill: "#8b6238", stroke: "#3d2a17", "stroke-width": 40 },
    { d: "M-240-650V-880L0-1100 240-880V-650z", fill: "#aab0b6", stroke: "#30343a", "stroke-width": 40 },
  ],
  body: [
    {
      d: "M-420 0H260M-150-260L-20 0-150 260M-420 0l-220-170M-420 0l-220 170",
      stroke: "#1b1410",
      "stroke-width": 190,
      "stroke-linecap": "round",
    },
    { d: "M240 0a190 190 0 1 0 380 0a190 190 0 1 0-380 0", fill: "#efe7d6", stroke: "#1b1410", "stroke-width": 60 },
  ],
  prize: [
    { d: "M-300 550V-800", stroke: "#3d2a17", "stroke-width": 90 },
    { d: "M-260-780H700L450-450 700-120H-260z", fill: "#e6c675", stroke: "#3d2a17", "stroke-width": 40 },
  ],
};
