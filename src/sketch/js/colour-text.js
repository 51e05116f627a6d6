// A p5.Color as text, which the two versions of p5 write differently.
import { host, world } from "./host.js";

/** @typedef {import("./colour.js").Color} Color */

/** How a part is written in CSS: a scale, an offset and a unit. @typedef {[number, number, string]} Notation */

/** @type {Notation} */
const PERCENT = [100, 0, "%"];
/** @type {(low: number, high: number) => Notation} */
const range = (low, high) => [high - low, low, ""];
const HUE = range(0, 360);

/** @type {Record<string, Notation[]>} */
const NOTATIONS = {
  rgb: [PERCENT, PERCENT, PERCENT],
  hsb: [HUE, PERCENT, PERCENT],
  hsl: [HUE, PERCENT, PERCENT],
  hwb: [HUE, PERCENT, PERCENT],
  lab: [PERCENT, range(-125, 125), range(-125, 125)],
  lch: [PERCENT, range(0, 150), HUE],
  oklab: [PERCENT, range(-0.4, 0.4), range(-0.4, 0.4)],
  oklch: [PERCENT, range(0, 0.4), HUE],
};

/** @param {Color} colour @param {string} [format] */
export const textOf = (colour, format) => (world.isVersion1 ? textOfVersion1 : textOfVersion2)(colour, format);

const short = (/** @type {number} */ number) => Number(number.toPrecision(5));
/** @param {number[]} bytes */
const hex = (bytes) => `#${bytes.map((byte) => byte.toString(16).padStart(2, "0")).join("")}`;
/** @param {Color} colour */
const roundedBytes = (colour) => colour._in("rgb").map((share) => Math.round(Math.min(Math.max(share, 0), 1) * 255));

/** @param {Color} colour @param {string} [format] */
function textOfVersion2(colour, format) {
  const alpha = colour._array[3];
  const count = alpha < 1 ? 4 : 3;
  if (format === "#rrggbb") return hex(roundedBytes(colour).slice(0, 3));
  if (format === "hex") return hex(roundedBytes(colour).slice(0, count));
  if (!format && colour._text) return colour._text === "#" ? hex(colour.levels.slice(0, count)) : colour._text;
  const ownName = colour.mode in NOTATIONS && colour.mode !== "hsb" ? colour.mode : "rgb";
  const name = format && /^(rgb|hsb|hsl)a?$/.test(format) ? format : ownName;
  const mode = name in NOTATIONS ? name : name.slice(0, -1);
  const shares = colour._in(mode);
  const parts = NOTATIONS[mode].map(([scale, offset, unit], place) => short(shares[place] * scale + offset) + unit);
  if (name === "rgba" || name === "hsla") return `${name}(${[...parts, short(alpha)].join(", ")})`;
  return `${name}(${parts.join(" ")}${alpha < 1 ? ` / ${short(alpha)}` : ""})`;
}

/** @param {Color} colour @param {string} [format] */
function textOfVersion1(colour, format = "") {
  const bytes = roundedBytes(colour);
  const alpha = colour._array[3];
  if (/^#rrggbb(aa)?$/.test(format)) return hex(bytes.slice(0, (format.length - 1) / 2));
  if (/^#rgba?$/.test(format))
    return `#${bytes
      .slice(0, format.length - 1)
      .map((byte) => Math.round(byte / 17).toString(16))
      .join("")}`;
  if (format === "rgb") return `rgb(${bytes.slice(0, 3).join(", ")})`;
  const [, mode, hasAlpha, inPercent] = /^(rgb(?=a?%)|hsb|hsl)(a?)(%?)$/.exec(format) ?? [];
  if (!mode) return `rgba(${bytes.slice(0, 3)},${alpha})`;
  const ranges = [...host.colourRanges(world.sketch._id, mode).slice(0, 3), 1];
  const parts = colour
    ._in(mode)
    .map((share, place) => (inPercent ? `${(100 * share).toPrecision(3)}%` : share * ranges[place]));
  return `${mode}${hasAlpha}(${parts.slice(0, hasAlpha ? 4 : 3).join(", ")})`;
}
