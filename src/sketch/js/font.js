// p5.Font, choosing a font, and the text settings that go by name.
import { refuse } from "./errors.js";
import { host, world } from "./host.js";
import { loaded } from "./loading.js";

/** @typedef {{ x: number, y: number }} Point */

/** The straight pieces that a curve of a letter is measured along. */
const PIECES = 16;
/** By how many numbers a step has. @type {Record<number, string>} */
const COMMANDS = { 0: "Z", 2: "L", 4: "Q", 6: "C" };

/** @type {Map<string, Font>} */
const fonts = new Map();

class Font {
  /** @param {string} name */
  constructor(name) {
    this.name = name;
    this.face = { family: name };
    fonts.set(name, this);
  }

  /**
   * Measures with this font, and with p5 1's size if one is given.
   * @type {<T>(size: unknown, measure: (sketch: any) => T) => T}
   */
  _with(size, measure) {
    const { sketch } = world;
    sketch.push();
    methods.textFont.call(sketch, this, size);
    const measured = measure(sketch);
    sketch.pop();
    return measured;
  }

  /** @type {(text: unknown, x: number, y: number, ...rest: any[]) => any[][]} */
  textToPaths(text, x, y, ...rest) {
    const { size, box } = placeOf(rest);
    /** @type {number[][]} */
    const steps = this._with(size, (sketch) => host.textOutlines(sketch._id, text, x, y, ...box));
    return steps.map((step, number) => [
      number === 0 || steps[number - 1].length === 0 ? "M" : COMMANDS[step.length],
      ...step,
    ]);
  }

  /** @type {(text: unknown, x: number, y: number, ...rest: any[]) => Point[][]} */
  textToContours(text, x, y, ...rest) {
    const { sampleFactor = 0.1, simplifyThreshold = 0 } = rest.find((value) => typeof value === "object") ?? {};
    const contours = flattened(this.textToPaths(text, x, y, ...rest));
    return contours.map((corners) => simplified(sampled(corners, sampleFactor), simplifyThreshold));
  }

  /** @type {(text: unknown, x: number, y: number, ...rest: any[]) => Point[]} */
  textToPoints(text, x, y, ...rest) {
    return this.textToContours(text, x, y, ...rest).flat();
  }

  /** @type {(text: unknown, x?: number, y?: number, ...rest: any[]) => unknown} */
  textBounds(text, x = 0, y = 0, ...rest) {
    const { size, box } = placeOf(rest);
    return this._with(size, (sketch) => sketch.textBounds(text, x, y, ...box));
  }

  /** @type {(text: unknown, x?: number, y?: number, ...rest: any[]) => unknown} */
  fontBounds(text, x = 0, y = 0, ...rest) {
    return this._with(undefined, (sketch) => sketch.fontBounds(text, x, y, ...placeOf(rest).box));
  }

  textToModel() {
    refuse("textToModel", "only p5's 2D drawing is supported, not WebGL");
  }
}

/** After a text's position, p5 1 takes its size, and p5 2 the box to wrap it in. @param {unknown[]} rest */
function placeOf(rest) {
  const numbers = rest.filter((value) => typeof value === "number");
  return world.isVersion1 ? { size: numbers[0], box: [] } : { size: undefined, box: numbers };
}

/** The corners of each contour, with its first again at its end. @param {any[][]} commands */
function flattened(commands) {
  /** @type {Point[][]} */
  const contours = [];
  for (const [command, ...numbers] of commands) {
    if (command === "M") contours.push([]);
    const corners = contours[contours.length - 1];
    const points = numbers.flatMap((x, place) => (place % 2 ? [] : [{ x, y: numbers[place + 1] }]));
    const curve = [corners[corners.length - 1], ...points];
    if (command === "Z") corners.push(corners[0]);
    else if (points.length === 1) corners.push(points[0]);
    else for (let piece = 1; piece <= PIECES; piece++) corners.push(along(curve, piece / PIECES));
  }
  return contours;
}

/** A point of the Bézier with these control points. @param {Point[]} points @param {number} t @returns {Point} */
function along(points, t) {
  if (points.length === 1) return points[0];
  return along(
    points
      .slice(1)
      .map((to, place) => ({
        x: points[place].x + t * (to.x - points[place].x),
        y: points[place].y + t * (to.y - points[place].y),
      })),
    t,
  );
}

/**
 * Evenly spaced points from a contour's start to its end, each with its direction.
 * @param {Point[]} corners
 * @param {number} perPixel
 */
function sampled(corners, perPixel) {
  const pieces = corners
    .slice(1)
    .map((to, place) => ({
      from: corners[place],
      to,
      length: Math.hypot(to.x - corners[place].x, to.y - corners[place].y),
    }));
  const long = pieces.filter((piece) => piece.length > 0);
  const total = long.reduce((sum, piece) => sum + piece.length, 0);
  const count = total > 0 ? Math.max(Math.ceil(total * perPixel), 1) : 0;
  let passed = 0;
  let number = 0;
  return Array.from({ length: count }, (_, sample) => {
    const distance = (total * sample) / Math.max(count - 1, 1);
    while (number + 1 < long.length && passed + long[number].length < distance) passed += long[number++].length;
    const { from, to, length } = long[number];
    const radians = Math.atan2(to.y - from.y, to.x - from.x);
    const angle = world.inDegrees || world.isVersion1 ? (radians * 180) / Math.PI : radians;
    return { ...along([from, to], (distance - passed) / length), angle, alpha: angle };
  });
}

/**
 * Without the points at which a contour turns by less than `least` radians.
 * @param {Point[]} points
 * @param {number} least
 */
function simplified(points, least) {
  const kept = points.slice(0, 1);
  for (let place = 1; place < points.length; place++) {
    const [before, here, after] = [kept[kept.length - 1], points[place], points[place + 1]];
    const turn =
      after && Math.atan2(after.y - here.y, after.x - here.x) - Math.atan2(here.y - before.y, here.x - before.x);
    if (!after || Math.acos(Math.cos(turn)) >= least) kept.push(here);
  }
  return kept;
}

/** @typedef {(owner: any, ...value: any[]) => unknown} Setting sets something, or without a value gives it */

/** A setting that may only be what it starts as. @type {(name: string, ...usual: string[]) => Setting} */
const fixed =
  (name, ...usual) =>
  (_, value = usual[0]) =>
    usual.includes(value) ? usual[0] : refuse(name, `it can only be "${usual[0]}"`);

/** What `textProperty` and `drawingContext` know. @type {Record<string, Setting>} */
export const TEXT_SETTINGS = {
  textFont: (owner, ...value) => owner.textFont(...value),
  textSize: (owner, ...value) => owner.textSize(...value),
  textLeading: (owner, ...value) => owner.textLeading(...value),
  textWrap: (owner, ...value) => owner.textWrap(...value),
  textAlign: (owner, side) =>
    side ? owner.textAlign({ start: "left", end: "right" }[String(side)] ?? side) : owner.textAlign().horizontal,
  textBaseline(owner, height) {
    if (!height) return owner.textAlign().vertical.replace("center", "middle");
    return owner.textAlign(
      undefined,
      { middle: "center", hanging: "top", ideographic: "bottom" }[String(height)] ?? height,
    );
  },
  fontStyle: (owner, ...value) => owner.textStyle(...value),
  fontWeight: (owner, ...value) =>
    owner.textWeight(...value.map((weight) => ({ normal: 400, bold: 700 })[String(weight)] ?? weight)),
  letterSpacing: (owner, ...value) => host.letterSpacing(owner._id, ...value),
  wordSpacing: (owner, ...value) => host.wordSpacing(owner._id, ...value),
  font(owner, css) {
    if (!css)
      return `${owner.textStyle().replace("normal", "")} ${owner.textSize()}px ${host.fontName(owner._id)}`.trim();
    const [, style, size, family] = /^(.*?)([\d.]+(?:px|pt|r?em))(?:\/\S+)?\s+(.+)$/.exec(css) ?? [];
    if (!family) return undefined;
    owner.textStyle(/italic|oblique/.test(style) ? "italic" : "normal");
    if (/bold|[6-9]00/.test(style)) owner.textWeight(700);
    return owner.textFont(family, size);
  },
  direction: (owner, ...value) => host.textDirection(owner._id, ...value),
  fontKerning: fixed("fontKerning", "auto", "normal"),
  fontStretch: fixed("fontStretch", "normal"),
  fontVariant: fixed("fontVariant", "normal"),
  fontVariantCaps: fixed("fontVariantCaps", "normal"),
  lineHeight: fixed("lineHeight", "normal"),
  textRendering: () => "auto",
};

/** @type {Record<string, (this: any, ...values: any[]) => any>} */
export const methods = {
  textFont(font, size) {
    if (font === undefined) {
      const name = host.fontName(this._id);
      return fonts.get(name) ?? name;
    }
    if (font instanceof Promise) refuse("textFont", "this font is still a promise, so write `await loadFont(...)`");
    if (typeof font === "string" && /\d(px|pt|em)\b/.test(font)) return TEXT_SETTINGS.font(this, font);
    host.fontName(this._id, font.name ?? font);
    return size === undefined ? this : this.textSize(size);
  },
  textProperty(name, ...value) {
    if (!Object.hasOwn(TEXT_SETTINGS, name)) refuse(`textProperty("${name}")`, "there is no such setting of text");
    return TEXT_SETTINGS[name](this, ...value);
  },
  textProperties(properties) {
    if (!properties)
      return Object.fromEntries(Object.entries(TEXT_SETTINGS).map(([name, setting]) => [name, setting(this)]));
    for (const name in properties) methods.textProperty.call(this, name, properties[name]);
    return this;
  },
  textDirection(...direction) {
    return TEXT_SETTINGS.direction(this, ...direction);
  },
};

export const functions = {
  /** @param {string} path @param {unknown[]} rest */
  loadFont: (path, ...rest) =>
    loaded(() => new Font(host.readFont(path, typeof rest[0] === "string" ? rest[0] : undefined)), rest),
};

export const classes = { Font };
