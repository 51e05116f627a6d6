// p5.Color, and the functions that make colours, read them and mix them.
import { fail } from "./errors.js";
import { host, world } from "./host.js";

/** Where the modes that go round a wheel keep their hue. @type {Record<string, number>} */
const HUE_PLACES = { hsb: 0, hsl: 0, hwb: 0, lch: 2, oklch: 2 };

/** How each mode's parts are written in CSS: a scale, an offset and a unit. @type {Record<string, [number, number, string][]>} */
const NOTATIONS = {
  rgb: [[100, 0, "%"], [100, 0, "%"], [100, 0, "%"]],
  hsb: [[360, 0, ""], [100, 0, "%"], [100, 0, "%"]],
  hsl: [[360, 0, ""], [100, 0, "%"], [100, 0, "%"]],
  hwb: [[360, 0, ""], [100, 0, "%"], [100, 0, "%"]],
  lab: [[100, 0, "%"], [250, -125, ""], [250, -125, ""]],
  lch: [[100, 0, "%"], [150, 0, ""], [360, 0, ""]],
  oklab: [[100, 0, "%"], [0.8, -0.4, ""], [0.8, -0.4, ""]],
  oklch: [[100, 0, "%"], [0.4, 0, ""], [360, 0, ""]],
};

const clamp = (/** @type {number} */ share) => Math.min(Math.max(share, 0), 1) || 0;
const short = (/** @type {number} */ number) => Number(number.toPrecision(5));

class Color {
  /** @param {import("./natives.d.ts").ColourParts} parts */
  constructor(parts) {
    this.mode = parts[0];
    /** Its mode's three parts and its alpha, each from 0 to 1. */
    this._array = [parts[1], parts[2], parts[3], parts[4]];
    /** What is painted. */
    this._bytes = parts[5];
    /** The text that it was made from, which is also how p5 2 prints it. @type {string | undefined} */
    this._text = undefined;
  }

  get levels() {
    return [0, 8, 16, 24].map((shift) => (this._bytes >> shift) & 255);
  }

  /** @param {string} mode */
  _in(mode) {
    return mode === this.mode ? this._array : converted(this.mode, this._array, mode)._array;
  }

  /** @param {number} place @param {number} value @param {string} mode */
  _set(place, value, mode) {
    const shares = [...this._in(mode)];
    shares[place] = clamp(value / host.colourRanges(world.sketch._id, mode)[place]);
    Object.assign(this, converted(mode, shares, this.mode));
  }

  /** @param {number} value */
  setRed(value) {
    this._set(0, value, "rgb");
  }

  /** @param {number} value */
  setGreen(value) {
    this._set(1, value, "rgb");
  }

  /** @param {number} value */
  setBlue(value) {
    this._set(2, value, "rgb");
  }

  /** @param {number} value */
  setAlpha(value) {
    this._set(3, value, this.mode);
  }

  /** @param {Color} other @param {string} [method] */
  contrast(other, method = "WCAG21") {
    const [dark, light] = [this, other].map((colour) => luminance(colour._in("rgb"))).sort((a, b) => a - b);
    const ratio = (light + 0.05) / (dark + 0.05);
    const perceived = perceivedContrast(this._in("rgb"), other._in("rgb"));
    const all = {
      WCAG21: { value: ratio, passedMinimum: ratio >= 4.5, passedAAA: ratio >= 7 },
      APCA: { value: perceived, passedMinimum: Math.abs(perceived) >= 75 },
    };
    return method === "all" ? all : all[method === "APCA" ? "APCA" : "WCAG21"].passedMinimum;
  }

  /** @param {string} [format] */
  toString(format) {
    return world.isVersion1 ? textOfVersion1(this, format) : textOfVersion2(this, format);
  }
}

/** @param {string} mode @param {number[]} shares @param {string} to */
function converted(mode, [first, second, third, alpha], to) {
  return new Color(host.convertColour(mode, first, second, third, alpha, to));
}

/** @param {number[]} bytes */
const hex = (bytes) => `#${bytes.map((byte) => byte.toString(16).padStart(2, "0")).join("")}`;
/** @param {Color} colour */
const roundedBytes = (colour) => colour._in("rgb").map((share) => Math.round(clamp(share) * 255));

/** @param {Color} colour @param {string} [format] */
function textOfVersion2(colour, format) {
  const alpha = colour._array[3];
  const count = alpha < 1 ? 4 : 3;
  if (format === "#rrggbb") return hex(roundedBytes(colour).slice(0, 3));
  if (format === "hex") return hex(roundedBytes(colour).slice(0, count));
  if (!format && colour._text) return colour._text === "#" ? hex(colour.levels.slice(0, count)) : colour._text;
  const name = /^(rgb|hsb|hsl)a?$/.test(format ?? "") ? String(format) : colour.mode in NOTATIONS && colour.mode !== "hsb" ? colour.mode : "rgb";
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
  if (/^#rgba?$/.test(format)) return `#${bytes.slice(0, format.length - 1).map((byte) => Math.round(byte / 17).toString(16)).join("")}`;
  if (format === "rgb") return `rgb(${bytes.slice(0, 3).join(", ")})`;
  const [, mode, hasAlpha, inPercent] = /^(rgb(?=a?%)|hsb|hsl)(a?)(%?)$/.exec(format) ?? [];
  if (!mode) return `rgba(${bytes.slice(0, 3)},${alpha})`;
  const ranges = [...host.colourRanges(world.sketch._id, mode).slice(0, 3), 1];
  const parts = colour._in(mode).map((share, place) => (inPercent ? `${(100 * share).toPrecision(3)}%` : share * ranges[place]));
  return `${mode}${hasAlpha}(${parts.slice(0, hasAlpha ? 4 : 3).join(", ")})`;
}

/** WCAG's. @param {number[]} rgb */
function luminance(rgb) {
  const [red, green, blue] = rgb.map((share) => (share <= 0.04045 ? share / 12.92 : Math.pow((share + 0.055) / 1.055, 2.4)));
  return 0.2126 * red + 0.7152 * green + 0.0722 * blue;
}

/** APCA's lightness contrast, with the constants of its version 0.0.98G. @param {number[]} paper @param {number[]} ink */
function perceivedContrast(paper, ink) {
  const [behind, text] = [paper, ink].map((rgb) => {
    const light = [0.2126729, 0.7151522, 0.072175].reduce((sum, weight, place) => sum + weight * Math.pow(rgb[place], 2.4), 0);
    return light + Math.pow(Math.max(0.022 - light, 0), 1.414);
  });
  const [forPaper, forInk] = behind > text ? [0.56, 0.57] : [0.65, 0.62];
  const contrast = 1.14 * (Math.pow(behind, forPaper) - Math.pow(text, forInk));
  return Math.abs(contrast) < 0.1 ? 0 : 100 * (contrast - 0.027 * Math.sign(contrast));
}

/** One part of a colour, in the range that a canvas has for `rangeMode`. @type {(owner: any, value: unknown, mode: string, place: number, rangeMode?: string) => number} */
function partOf(owner, value, mode, place, rangeMode = mode) {
  return methods.color.call(owner, value)._in(mode)[place] * host.colourRanges(owner._id, rangeMode)[place];
}

/** A hue or a saturation is HSB's only for a colour that was made in HSB. @type {(owner: any, value: unknown, place: number) => number} */
function wheelPartOf(owner, value, place) {
  const colour = methods.color.call(owner, value);
  const rangeMode = (world.isVersion1 ? colour.mode : owner.colorMode()) === "hsb" ? "hsb" : "hsl";
  return partOf(owner, colour, colour.mode === "hsb" ? "hsb" : "hsl", place, rangeMode);
}

/** @type {Record<string, (this: any, ...values: any[]) => any>} */
export const methods = {
  color(...values) {
    const [first] = values;
    if (first instanceof Color) return first;
    const colour = new Color(host.readColour(this._id, ...values));
    // "#" stands for its bytes in hexadecimal.
    colour._text = typeof first === "string" ? first : colour.mode === "rgb" ? "#" : undefined;
    return colour;
  },
  red(value) {
    return partOf(this, value, "rgb", 0);
  },
  green(value) {
    return partOf(this, value, "rgb", 1);
  },
  blue(value) {
    return partOf(this, value, "rgb", 2);
  },
  alpha(value) {
    const colour = methods.color.call(this, value);
    return partOf(this, colour, colour.mode, 3);
  },
  hue(value) {
    return wheelPartOf(this, value, 0);
  },
  saturation(value) {
    return wheelPartOf(this, value, 1);
  },
  brightness(value) {
    return partOf(this, value, "hsb", 2);
  },
  lightness(value) {
    return partOf(this, value, "hsl", 2);
  },
  lerpColor(first, second, amount) {
    if (first === undefined || second === undefined) fail("`lerpColor` needs two colours", "make each with color()");
    const mode = this.colorMode();
    const [from, to] = [first, second].map((value) => [...methods.color.call(this, value)._in(mode)]);
    const hue = HUE_PLACES[mode];
    // The hue takes the shorter way round.
    if (hue !== undefined) to[hue] += Math.round(from[hue] - to[hue]);
    const share = world.isVersion1 ? clamp(amount) : amount;
    const mixed = from.map((part, place) => share * (to[place] - part) + part);
    if (hue !== undefined) mixed[hue] -= Math.floor(mixed[hue]);
    return converted(mode, mixed.map(clamp), mode);
  },
  paletteLerp(stops, amount) {
    const next = stops.findIndex((/** @type {any[]} */ stop) => amount < stop[1]);
    if (next <= 0) return methods.color.call(this, stops.at(next)[0]);
    const [[from, start], [to, end]] = stops.slice(next - 1);
    return methods.lerpColor.call(this, from, to, (amount - start) / (end - start));
  },
};

export const classes = { Color };
