// p5.Color, and the functions that make colours, read them and mix them.
import { fail } from "./errors.js";
import { host, world } from "./host.js";
import { load } from "./topics.js";

/** Where the modes that go round a wheel keep their hue. @type {Record<string, number>} */
const HUE_PLACES = { hsb: 0, hsl: 0, hwb: 0, lch: 2, oklch: 2 };

const clamp = (/** @type {number} */ share) => Math.min(Math.max(share, 0), 1) || 0;

export class Color {
  /** @param {import("./natives.d.ts").ColourParts} parts */
  constructor(parts) {
    this.mode = parts[0];
    /** Its mode's three parts and its alpha, each from 0 to 1. */
    this._array = [parts[1], parts[2], parts[3], parts[4]];
    /** What is painted, if a canvas would paint it. @type {number | null} */
    this._bytes = parts[5];
    /** The text that it was made from, which is also how p5 2 prints it. @type {string | undefined} */
    this._text = undefined;
  }

  get levels() {
    return [0, 8, 16, 24].map((shift) => (Number(this._bytes) >> shift) & 255);
  }

  /** @param {string} mode */
  _in(mode) {
    return mode === this.mode ? this._array : converted(this.mode, this._array, mode)._array;
  }

  /** @param {number} place @param {number} value @param {string} mode */
  _set(place, value, mode) {
    const shares = [...this._in(mode)];
    // p5 2 takes RGB's range for alpha too, whatever the mode.
    shares[place] = clamp(value / host.colourRanges(world.sketch._id, world.isVersion1 ? mode : "rgb")[place]);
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
    return load("contrast.js").contrast(this._in("rgb"), other._in("rgb"), method);
  }

  /** @param {string} [format] */
  toString(format) {
    return load("colour-text.js").textOf(this, format);
  }
}

/** @param {string} mode @param {number[]} shares @param {string} to */
function converted(mode, [first, second, third, alpha], to) {
  return new Color(host.convertColour(mode, first, second, third, alpha, to));
}

/**
 * One part of a colour, in the range that a canvas has for `rangeMode`.
 * @type {(owner: any, value: unknown, mode: string, place: number, rangeMode?: string) => number}
 */
function partOf(owner, value, mode, place, rangeMode = mode) {
  return methods.color.call(owner, value)._in(mode)[place] * host.colourRanges(owner._id, rangeMode)[place];
}

/**
 * A hue or a saturation is HSB's only for a colour that was made in HSB.
 * @type {(owner: any, value: unknown, place: number) => number}
 */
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
    // p5 2 hands the text on to the canvas, which knows no HSB.
    if (typeof first === "string" && colour.mode === "hsb" && !world.isVersion1) colour._bytes = null;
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
    if (hue !== undefined && Math.abs(from[hue] - to[hue]) > 0.5) to[hue] += Math.sign(from[hue] - to[hue]);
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
